widget_tests += {
  'file-editors': files('test-file-editors.c'),
}
program_tests += {
  'databases': files('test_tables.py'),
}
