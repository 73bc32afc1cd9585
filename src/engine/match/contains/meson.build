engine_sources += files(
  'cw-contains.c',
  'cw-edges.c',
  'cw-keywords.c',
  'cw-word-cutter.c',
)
