engine_sources += files(
  'cw-explain.c',
  'cw-matcher.c',
  'cw-new-values.c',
  'cw-notes.c',
  'cw-recoder-run.c',
  'cw-recoder.c',
  'cw-registry.c',
  'cw-rule-table.c',
  'cw-rules.c',
)
subdir('index')
subdir('cells')
subdir('lookup')
subdir('value')
subdir('patterns')
subdir('words')
subdir('range')
