app_sources += files(
  'cw-application.c',
  'cw-examples.c',
  'cw-run-bar.c',
  'cw-welcome.c',
  'cw-window-open.c',
  'cw-window-save.c',
  'cw-window-undo.c',
  'cw-window.c',
)
app_resources += gnome.compile_resources('window-resources', 'window.gresource.xml',
  c_name: 'cw_window',
)
