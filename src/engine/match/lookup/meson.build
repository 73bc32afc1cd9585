engine_sources += files(
  'cw-clashes.c',
  'cw-codebook.c',
  'cw-distinction.c',
  'cw-groups.c',
  'cw-lists.c',
  'cw-rivals.c',
  'cw-row-sets.c',
  'cw-same-as.c',
  'cw-search.c',
  'cw-stage-states.c',
  'cw-weight.c',
)
