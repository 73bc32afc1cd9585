engine_sources += files(
  'cw-baseline.c',
  'cw-html.c',
  'cw-summary-amounts.c',
  'cw-summary-field.c',
  'cw-summary.c',
)
