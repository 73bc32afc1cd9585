engine_sources += files(
  'cw-conditions.c',
  'cw-when.c',
)
