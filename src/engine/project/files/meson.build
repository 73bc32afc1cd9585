engine_sources += files(
  'cw-json.c',
  'cw-key-reader.c',
  'cw-project-load.c',
  'cw-project-save.c',
  'cw-rule-file.c',
  'cw-shared-table-columns.c',
  'cw-shared-table-merge.c',
  'cw-shared-table-rows.c',
  'cw-shared-table.c',
  'cw-table-kind.c',
)
