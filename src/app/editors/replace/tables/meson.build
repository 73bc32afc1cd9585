app_sources += files(
  'cw-external-page.c',
  'cw-row-filter.c',
  'cw-table-area.c',
  'cw-usage-list.c',
)
