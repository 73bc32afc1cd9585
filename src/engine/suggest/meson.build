engine_sources += files(
  'cw-near-index.c',
  'cw-rule-order.c',
  'cw-type-advice.c',
  'cw-usage-advice.c',
  'cw-value-rule.c',
)
