widget_tests += {
  'grid': files('test-grid.c'),
  'preview-pane': files('test-preview-pane.c'),
  'values-page': files('test-values-page.c'),
}
program_tests += {
  'workbench': files('test_workbench.py'),
}
