app_sources += files(
  'cw-data-mark.c',
  'cw-kept-results.c',
  'cw-preflight.c',
  'cw-run-controller.c',
  'cw-run-memory.c',
)
