engine_tests += {
  'value': files('test-value.c'),
}
