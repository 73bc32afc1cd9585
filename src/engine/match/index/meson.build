engine_sources += files(
  'cw-literals.c',
  'cw-scale.c',
  'cw-sort.c',
  'cw-spans.c',
  'cw-timelines.c',
)
