engine_sources += files(
  'cw-beaten-rows.c',
  'cw-conditions-explain.c',
  'cw-conditions.c',
  'cw-test-index.c',
  'cw-test-parse.c',
  'cw-test.c',
  'cw-when.c',
)
