app_sources += files(
  'cw-alert.c',
  'cw-chooser.c',
  'cw-column-search.c',
  'cw-lazy-list.c',
  'cw-menu.c',
  'cw-message.c',
  'cw-pane-width.c',
  'cw-position-list.c',
  'cw-row-filter.c',
  'cw-scrollable.c',
  'cw-search-row.c',
  'cw-short-name.c',
  'cw-task.c',
  'cw-visible-text.c',
  'cw-widget-util.c',
)
subdir('grid')
