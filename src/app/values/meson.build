app_sources += files(
  'cw-choice-panel.c',
  'cw-decider.c',
  'cw-group-review.c',
  'cw-grouping.c',
  'cw-listing-display.c',
  'cw-listing.c',
  'cw-pick-list.c',
  'cw-review.c',
  'cw-selected-rows.c',
  'cw-selected-values.c',
  'cw-split-layout.c',
  'cw-value-review.c',
  'cw-value-row.c',
  'cw-values-footer.c',
  'cw-values-page.c',
)
app_resources += gnome.compile_resources('values-resources', 'values.gresource.xml', c_name: 'cw_values')
