app_sources += files(
  'cw-file-swap.c',
  'cw-import.c',
  'cw-locate.c',
  'cw-open.c',
  'cw-remark.c',
  'cw-setup-records.c',
  'cw-setup.c',
)
