engine_tests += {
  'cache': files('test-cache.c'),
  'run': files('test-run.c'),
}
