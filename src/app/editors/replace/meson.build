app_sources += files(
  'cw-choice-line.c',
  'cw-context-sets.c',
  'cw-field-entries.c',
  'cw-field-list.c',
  'cw-lost-column.c',
  'cw-method-menu.c',
  'cw-new-column.c',
  'cw-recode-result.c',
  'cw-replace-context.c',
  'cw-replace-editor.c',
  'cw-replace-problems.c',
)
subdir('rules')
subdir('settings')
subdir('tables')
app_resources += gnome.compile_resources('replace-resources', 'replace.gresource.xml',
  c_name: 'cw_replace',
)
