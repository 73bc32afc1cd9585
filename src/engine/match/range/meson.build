engine_sources += files(
  'cw-range-explain.c',
  'cw-range-index.c',
  'cw-range-list.c',
  'cw-ranges.c',
  'cw-text-bounds.c',
  'cw-wildcards.c',
)
