engine_sources += files(
  'cw-rule-edits.c',
  'cw-rule-import.c',
  'cw-rule-move.c',
)
