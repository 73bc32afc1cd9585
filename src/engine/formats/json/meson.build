engine_sources += files(
  'cw-json-columns.c',
  'cw-json-format.c',
  'cw-json-layout.c',
  'cw-json-scanner.c',
)
