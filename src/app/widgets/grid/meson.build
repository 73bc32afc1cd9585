app_sources += files(
  'cw-grid-accessible.c',
  'cw-grid-draw.c',
  'cw-grid-input.c',
  'cw-grid-layout.c',
  'cw-grid.c',
)
