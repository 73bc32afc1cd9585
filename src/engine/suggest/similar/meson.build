engine_sources += files(
  'cw-likeness.c',
  'cw-name-index.c',
  'cw-name-variants.c',
  'cw-names.c',
  'cw-number-map.c',
  'cw-small-words.c',
  'cw-rare-names.c',
  'cw-spelling.c',
  'cw-word-pairs.c',
  'cw-word-roles.c',
)
