engine_sources += files(
  'cw-examples.c',
  'cw-measure-advice.c',
  'cw-monitor.c',
  'cw-name-columns.c',
  'cw-phrases.c',
  'cw-renamed-columns.c',
  'cw-rule-order.c',
  'cw-suggester.c',
  'cw-table-names.c',
  'cw-test-advice.c',
  'cw-type-advice.c',
  'cw-usage-advice.c',
  'cw-value-groups.c',
  'cw-value-names.c',
  'cw-value-rule.c',
)
subdir('similar')
