app_deps = [
  engine_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('libsecret-1', include_type: 'system'),
]

# Each folder adds its sources, and its own resource bundle under /app/crosswalk/Crosswalk/FOLDER.
# A style.css in a bundle is loaded at start-up.
app_sources = []
app_resources = []
subdir('widgets')
subdir('document')
subdir('preview')
subdir('values')
subdir('editors')
subdir('canvas')
subdir('window')

app_inc = include_directories('.')
app_lib = static_library('crosswalk-app', app_sources,
  include_directories: app_inc,
  dependencies: app_deps,
)

# Nothing refers to a bundle by name, so the linker would drop it from the library.
app_resources_lib = static_library('crosswalk-resources', app_resources, 'widgets/cw-style.c',
  include_directories: app_inc,
  dependencies: app_deps,
)
app_dep = declare_dependency(
  link_with: app_lib,
  link_whole: app_resources_lib,
  include_directories: app_inc,
  dependencies: app_deps,
)

crosswalk = executable('crosswalk', 'main.c', dependencies: app_dep, install: true)
