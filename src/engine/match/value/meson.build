engine_sources += files(
  'cw-exact.c',
  'cw-value-match.c',
)
