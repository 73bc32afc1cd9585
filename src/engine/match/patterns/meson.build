engine_sources += files(
  'cw-composed.c',
  'cw-outline.c',
  'cw-pattern-memo.c',
  'cw-pattern.c',
  'cw-patterns.c',
  'cw-regex.c',
  'cw-template.c',
)
