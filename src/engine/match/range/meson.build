engine_sources += files(
  'cw-range-index.c',
  'cw-range-list.c',
  'cw-ranges.c',
  'cw-row-range.c',
  'cw-text-bounds.c',
  'cw-wildcards.c',
)
