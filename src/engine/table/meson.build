engine_sources += files(
  'cw-arena.c',
  'cw-origin.c',
  'cw-row-places.c',
  'cw-schema.c',
  'cw-table.c',
  'cw-text-key.c',
  'cw-value-counts.c',
  'cw-value-date.c',
  'cw-value.c',
)
