engine_sources += files(
  'cw-partial-pattern.c',
  'cw-surprises.c',
  'cw-text-range.c',
)
