app_sources += files(
  'cw-code-row.c',
  'cw-conditions-offer.c',
  'cw-context-ports.c',
  'cw-external-page.c',
  'cw-offer-bar.c',
  'cw-split-offer.c',
  'cw-standard-dialog.c',
  'cw-surprise-finder.c',
  'cw-table-area.c',
  'cw-usage-list.c',
)
