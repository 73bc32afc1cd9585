engine_sources += files(
  'cw-outline.c',
  'cw-pattern.c',
  'cw-patterns.c',
  'cw-program.c',
  'cw-template.c',
)
