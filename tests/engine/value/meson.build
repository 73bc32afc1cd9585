engine_tests += {
  'contains': files('test-contains.c'),
  'hard-cells': files('test-hard-cells.c'),
  'type-advice': files('test-type-advice.c'),
  'value': files('test-value.c'),
}
