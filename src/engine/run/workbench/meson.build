engine_sources += files(
  'cw-baseline-columns.c',
  'cw-baseline-file.c',
  'cw-baseline.c',
  'cw-html.c',
  'cw-summary-amounts.c',
  'cw-summary-field.c',
  'cw-summary-list.c',
  'cw-summary-news.c',
  'cw-summary.c',
)
