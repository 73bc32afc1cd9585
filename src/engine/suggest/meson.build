engine_sources += files(
  'cw-monitor.c',
  'cw-phrases.c',
  'cw-renamed-columns.c',
  'cw-rule-order.c',
  'cw-suggester.c',
  'cw-type-advice.c',
  'cw-usage-advice.c',
  'cw-value-groups.c',
  'cw-value-rule.c',
)
subdir('similar')
