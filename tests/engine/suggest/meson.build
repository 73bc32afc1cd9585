engine_tests += {
  'advice': files('test-advice.c'),
  'candidates': files('test-candidates.c'),
  'value-groups': files('test-value-groups.c'),
  'phrases': files('test-phrases.c'),
  'renamed-columns': files('test-renamed-columns.c'),
  'shared-table': files('test-shared-table.c'),
  'summary': files('test-summary.c'),
  'value-rule': files('test-value-rule.c'),
}
