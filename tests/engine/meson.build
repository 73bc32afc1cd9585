sandbox_dep = declare_dependency(
  link_with: static_library('sandbox', 'sandbox.c', dependencies: engine_dep),
  include_directories: '.',
  dependencies: engine_dep,
)

# Each folder adds its tests: a name, and the sources.
engine_tests = {}
subdir('files')
subdir('output')
subdir('run')
subdir('match')
subdir('value')
subdir('suggest')
subdir('project')
subdir('workbook')
subdir('database')
subdir('values')

foreach name, sources : engine_tests
  test(name, executable('test-' + name, sources, dependencies: sandbox_dep),
    env: test_env, protocol: 'tap', suite: 'engine', timeout: 600)
endforeach
