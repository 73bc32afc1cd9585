app_sources += files(
  'cw-amounts-button.c',
  'cw-output-columns.c',
  'cw-parameters.c',
  'cw-table-rows.c',
)
