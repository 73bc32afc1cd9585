engine_tests += {
  'cache': files('test-cache.c'),
  'measures': files('test-measures.c'),
  'run': files('test-run.c'),
  'sets': files('test-sets.c'),
  'shares': files('test-shares.c'),
  'tidying': files('test-tidying.c'),
  'wording': files('test-wording.c'),
}

test('row-maps', python,
  args: [
    files('../../postgres_server.py'),
    executable('test-row-maps', 'test-row-maps.c', '../memory-format.c', dependencies: sandbox_dep),
  ],
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 600)
