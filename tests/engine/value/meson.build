engine_tests += {
  'type-advice': files('test-type-advice.c'),
  'value': files('test-value.c'),
}
