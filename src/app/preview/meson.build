app_sources += files(
  'cw-cell-change.c',
  'cw-cell-editor.c',
  'cw-comparison.c',
  'cw-preview-bar.c',
  'cw-preview-pane.c',
  'cw-previewer.c',
  'cw-record-rule.c',
  'cw-rules-in-force.c',
  'cw-value-counter.c',
  'cw-why-bar.c',
)
app_resources += gnome.compile_resources('preview-resources', 'preview.gresource.xml', c_name: 'cw_preview')
