app_sources += files(
  'cw-application.c',
  'cw-coverage.c',
  'cw-examples.c',
  'cw-note-bar.c',
  'cw-run-bar.c',
  'cw-sheet-dialog.c',
  'cw-welcome.c',
  'cw-window-import.c',
  'cw-window-open.c',
  'cw-window-run.c',
  'cw-window-save.c',
  'cw-window-swap.c',
  'cw-window-undo.c',
  'cw-window.c',
)
app_resources += gnome.compile_resources('window-resources', 'window.gresource.xml',
  c_name: 'cw_window',
)
