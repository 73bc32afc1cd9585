app_sources += files(
  '../widgets/cw-row-filter.c',
  'cw-editor.c',
  'cw-labels.c',
  'cw-settings.c',
)
subdir('replace')
subdir('file')
