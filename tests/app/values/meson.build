widget_tests += {
  'grid': files('test-grid.c'),
  'preview-pane': files('test-preview-pane.c'),
}
program_tests += {
}
