widget_tests += {
  'canvas': files('test-canvas.c'),
  'document': files('test-document.c'),
}
program_tests += {
  'desktop': files('test_desktop.py'),
  'documents': files('test_documents.py'),
}
