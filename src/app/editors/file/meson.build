app_sources += files(
  'cw-column-types.c',
  'cw-file-choices.c',
  'cw-file-editor.c',
  'cw-file-jobs.c',
  'cw-file-place.c',
  'cw-file-view.c',
  'cw-read-editor.c',
  'cw-ruler.c',
  'cw-server-dialog.c',
  'cw-widths-pane.c',
  'cw-write-editor.c',
)
app_resources += gnome.compile_resources('file-editors-resources', 'file-editors.gresource.xml', c_name: 'cw_file_editors')
