engine_sources += files(
  'cw-exact-index.c',
  'cw-exact.c',
  'cw-value-match.c',
)
