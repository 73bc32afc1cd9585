engine_sources += files(
  'cw-condition-advice.c',
  'cw-rule-edits.c',
  'cw-rule-import.c',
  'cw-rule-move.c',
  'cw-rule-spread.c',
)
