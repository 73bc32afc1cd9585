engine_sources += files(
  'cw-range-explain.c',
  'cw-ranges.c',
  'cw-wildcards.c',
)
