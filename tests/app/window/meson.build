widget_tests += {
  'canvas': files('test-canvas.c'),
  'document': files('test-document.c'),
  'labels': files('test-labels.c'),
  'fixed-width-window': files('test-fixed-width.c'),
  'gtk-faults': files('test-gtk-faults.c'),
  'running': files('test-running.c'),
  'toasts': files('test-toasts.c'),
  'window': files('test-window.c'),
}
program_tests += {
  'access': files('test_access.py'),
  'desktop': files('test_desktop.py'),
  'documents': files('test_documents.py'),
  'fixes': files('test_fixes.py'),
  'next-month': files('test_next_month.py'),
  'opening': files('test_opening.py'),
  'portal': files('test_portal.py'),
  'window': files('test_window.py'),
}
