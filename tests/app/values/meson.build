widget_tests += {
  'cell-editor': files('test-cell-editor.c'),
  'choices': files('test-choices.c'),
  'grid': files('test-grid.c'),
  'preview-pane': files('test-preview-pane.c'),
  'values-page': files('test-values-page.c'),
}
program_tests += {
  'workbench': files('test_workbench.py'),
}

test('window-and-commands', xvfb_run,
  args: [
    '-a',
    executable('test-window-and-commands', 'test-window-and-commands.c', dependencies: widget_test_dep),
    crosswalk_cli,
  ],
  env: widget_env, protocol: 'tap', suite: 'app', timeout: 600)
