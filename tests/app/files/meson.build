widget_tests += {
  'file-editors': files('test-file-editors.c'),
}
program_tests += {
}
