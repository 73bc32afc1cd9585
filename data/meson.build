install_subdir('examples', install_dir: pkgdatadir, exclude_files: [
  'bank/transactions-recoded.csv',
  'codes/orders-recoded.csv',
  'costs/costs-recoded.csv',
  'hosts/usage-recoded.ccr',
  'shares/firms-recoded.csv',
  'survey/answers-recoded.csv',
  'words/suppliers-recoded.csv',
])
install_man('crosswalk-cli.1')
install_data('crosswalk-cli.bash',
  rename: 'crosswalk-cli',
  install_dir: datadir / 'bash-completion' / 'completions',
)

if not get_option('gui')
  subdir_done()
endif

po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')
compiled_schemas = gnome.compile_schemas(
  build_by_default: true,
  depend_files: app_id + '.gschema.xml',
)

icon_dir = datadir / 'icons' / 'hicolor'
install_data('icons' / app_id + '.svg', install_dir: icon_dir / 'scalable' / 'apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic' / 'apps')
install_man('crosswalk.1')

# What the window needs to run uninstalled.
uninstalled_env = {
  'CROSSWALK_DATADIR': meson.current_source_dir(),
  'GSETTINGS_SCHEMA_DIR': meson.current_build_dir(),
}
meson.add_devenv(uninstalled_env)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
