engine_tests += {
  'import': files('test-import.c'),
  'standard-tables': files('test-standard-tables.c'),
}
