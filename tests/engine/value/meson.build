engine_tests += {
  'amounts': files('test-amounts.c'),
  'bands': files('test-bands.c'),
  'contains': files('test-contains.c'),
  'fits': files('test-fits.c'),
  'fixes': files('test-fixes.c'),
  'hard-cells': files('test-hard-cells.c'),
  'regex': files('test-regex.c'),
  'times': files('test-times.c'),
  'type-advice': files('test-type-advice.c'),
  'value': files('test-value.c'),
}
