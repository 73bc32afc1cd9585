engine_sources += files(
  'cw-stat-dictionary.c',
  'cw-stat-file.c',
  'cw-stat-format.c',
  'cw-stat-rows.c',
  'cw-stat-value.c',
)
