engine_sources += files(
  'cw-kinship.c',
  'cw-likeness.c',
  'cw-name-index.c',
  'cw-names.c',
  'cw-number-map.c',
  'cw-spelling.c',
  'cw-word-pairs.c',
  'cw-word-roles.c',
)
