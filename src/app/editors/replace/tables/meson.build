app_sources += files(
  'cw-context-ports.c',
  'cw-external-page.c',
  'cw-offer-bar.c',
  'cw-table-area.c',
  'cw-usage-list.c',
)
