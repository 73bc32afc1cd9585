engine_tests += {
  'import': files('test-import.c'),
  'output-names': files('test-output-names.c'),
  'standard-tables': files('test-standard-tables.c'),
}
