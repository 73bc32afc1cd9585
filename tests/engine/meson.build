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
subdir('setup')

# g_test_rand_*() would otherwise draw other cases on every run.
seed = '--seed=R02S0123456789abcdef0123456789abcdef'

no_avx2_env = test_env
no_avx2_env.set('CROSSWALK_NO_AVX2', '1')

foreach name, sources : engine_tests
  program = executable('test-' + name, sources, dependencies: sandbox_dep)
  test(name, program, args: seed, env: test_env, protocol: 'tap', suite: 'engine', timeout: 600)
  test(name + '-no-avx2', program,
    args: seed, env: no_avx2_env, protocol: 'tap', suite: 'no-avx2', timeout: 600)
endforeach
