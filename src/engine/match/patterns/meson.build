engine_sources += files(
  'cw-outline.c',
  'cw-pattern.c',
  'cw-patterns.c',
  'cw-program.c',
  'cw-regex.c',
  'cw-subject.c',
  'cw-template.c',
)
