app_sources += files(
  'cw-comparison.c',
  'cw-preview-bar.c',
  'cw-preview-pane.c',
  'cw-previewer.c',
  'cw-record-rule.c',
  'cw-value-counter.c',
  'cw-why-bar.c',
)
app_resources += gnome.compile_resources('preview-resources', 'preview.gresource.xml', c_name: 'cw_preview')
