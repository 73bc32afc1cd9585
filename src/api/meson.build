api_version = '1'
api_name = 'crosswalk-' + api_version

api_headers = files(
  'crosswalk.h',
  'crosswalk-error.h',
  'crosswalk-export.h',
  'crosswalk-project.h',
  'crosswalk-report.h',
)
api_sources = files('crosswalk-error.c', 'crosswalk-project.c', 'crosswalk-report.c')

api_lib = shared_library(api_name, api_sources,
  dependencies: engine_dep,
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  soversion: 0,
  install: true,
)
install_headers(api_headers, subdir: api_name)

import('pkgconfig').generate(api_lib,
  name: 'Crosswalk',
  filebase: api_name,
  description: 'Run Crosswalk projects, which recode the values in tables',
  requires: 'gio-2.0',
  subdirs: api_name,
)

introspection = find_program('g-ir-scanner', required: get_option('introspection')).found()
if introspection
  api_gir = gnome.generate_gir(api_lib,
    sources: api_headers + api_sources,
    namespace: 'Crosswalk',
    nsversion: api_version,
    includes: 'Gio-2.0',
    header: 'crosswalk.h',
    export_packages: api_name,
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif
