engine_sources += files(
  'cw-automaton.c',
  'cw-contains.c',
  'cw-keywords.c',
  'cw-word-cutter.c',
)
