engine_sources += files(
  'cw-census.c',
  'cw-decisions.c',
  'cw-list-groups.c',
  'cw-suggestions.c',
  'cw-value-list.c',
)
