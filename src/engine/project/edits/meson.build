engine_sources += files(
  'cw-edited-file.c',
  'cw-row-edit-apply.c',
  'cw-row-edit.c',
  'cw-table-copy.c',
  'cw-table-edits.c',
)
