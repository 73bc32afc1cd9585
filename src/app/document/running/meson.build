app_sources += files(
  'cw-preflight.c',
  'cw-run-controller.c',
  'cw-run-memory.c',
)
