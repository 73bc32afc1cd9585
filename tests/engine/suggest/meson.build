engine_tests += {
  'advice': files('test-advice.c'),
  'value-rule': files('test-value-rule.c'),
}
