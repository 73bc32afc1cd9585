engine_deps = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('gio-unix-2.0', include_type: 'system'),
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('expat', include_type: 'system'),
  dependency('libzip', include_type: 'system'),
  dependency('libgsf-1', include_type: 'system'),
  dependency('xlsxwriter', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  dependency('icu-i18n', include_type: 'system'),
  dependency('icu-uc', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.37', include_type: 'system'),
  dependency('libpq', include_type: 'system'),
  dependency('threads'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('readstat', has_headers: 'readstat.h'),
  cc.find_library('m'),
]

engine_sources = files('cw-counts.c', 'cw-error.c', 'cw-key-labels.c', 'cw-problem-groups.c')
subdir('table')
subdir('io')
subdir('formats')
subdir('match')
subdir('suggest')
subdir('project')
subdir('plan')
subdir('run')
subdir('setup')

engine_inc = [config_inc, include_directories('.')]
engine_lib = static_library('crosswalk-engine', engine_sources,
  include_directories: engine_inc,
  dependencies: engine_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
engine_dep = declare_dependency(
  link_with: engine_lib,
  include_directories: engine_inc,
  dependencies: engine_deps,
)
