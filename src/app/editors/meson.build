app_sources += files(
  'cw-editor.c',
  'cw-labels.c',
  'cw-settings.c',
)
subdir('replace')
subdir('file')
