engine_tests += {
  'run': files('test-run.c'),
}
