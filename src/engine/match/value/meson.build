engine_sources += files(
  'cw-exact.c',
)
