app_sources += files(
  'cw-choice-line.c',
  'cw-field-list.c',
  'cw-lost-column.c',
  'cw-method-menu.c',
  'cw-parameters.c',
  'cw-problem-bar.c',
  'cw-replace-context.c',
  'cw-replace-editor.c',
)
subdir('rules')
subdir('tables')
app_resources += gnome.compile_resources('replace-resources', 'replace.gresource.xml',
  c_name: 'cw_replace',
)
