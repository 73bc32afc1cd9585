widget_tests += {
  'replace-editor': files('test-replace-editor.c'),
}
program_tests += {
  'examples': files('test_examples.py'),
}
