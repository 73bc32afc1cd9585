engine_sources += files(
  'cw-cell-notes.c',
  'cw-cell-reader.c',
  'cw-clock.c',
  'cw-units.c',
)
