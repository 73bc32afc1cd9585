engine_tests += {
  'value-list': files('test-value-list.c'),
}
