widget_tests += {
  'first-steps': files('test-first-steps.c'),
  'replace-amounts': files('test-replace-amounts.c'),
  'replace-conditions': files('test-replace-conditions.c'),
  'replace-editor': files('test-replace-editor.c'),
  'replace-lookups': files('test-replace-lookups.c'),
  'replace-sets': files('test-replace-sets.c'),
  'replace-offers': files('test-replace-offers.c'),
  'room': files('test-room.c'),
  'table-editor': files('test-table-editor.c'),
  'usage-advice': files('test-usage-advice.c'),
  'warnings-filter': files('test-warnings-filter.c'),
  'wide-tables': files('test-wide-tables.c'),
}
program_tests += {
  'examples': files('test_examples.py'),
  'sets': files('test_sets.py'),
  'unsaved-project': files('test_unsaved_project.py'),
  'mending': files('test_shared_table.py'),
  'standard-tables': files('test_standard_tables.py'),
}
