engine_sources += files(
  'cw-file-swap.c',
  'cw-import.c',
  'cw-labels.c',
  'cw-output-names.c',
  'cw-setup-records.c',
  'cw-setup-widths.c',
  'cw-setup.c',
)
subdir('standard')
