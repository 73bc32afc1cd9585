app_sources += files(
  'cw-output-columns.c',
  'cw-parameters.c',
  'cw-table-rows.c',
)
