engine_sources += files(
  'cw-terms.c',
  'cw-tokens.c',
  'cw-words.c',
)
