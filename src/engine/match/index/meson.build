engine_sources += files(
  'cw-automaton.c',
  'cw-literals.c',
  'cw-scale.c',
  'cw-sort.c',
  'cw-spans.c',
  'cw-timelines.c',
)
