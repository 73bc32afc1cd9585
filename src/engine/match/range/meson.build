engine_sources += files(
  'cw-ranges.c',
  'cw-wildcards.c',
)
