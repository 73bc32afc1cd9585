data_dir = meson.project_source_root() / 'data'

validators = {
  'man-pages': [files('check-man-pages'), data_dir / 'crosswalk.1', data_dir / 'crosswalk-cli.1'],
  'completion': [files('check-completion'), data_dir / 'crosswalk-cli.bash'],
}

if get_option('gui')
  validators += {
    'desktop-file': ['desktop-file-validate', desktop_file],
    'metainfo': ['appstreamcli', 'validate', '--no-net', '--explain', metainfo_file],
    'schema': ['glib-compile-schemas', '--strict', '--dry-run', data_dir],
    'mime-type': [files('check-mime-type'), mime_file, data_dir / 'examples', desktop_file],
  }
endif

# Through env, so that a validator that is not installed fails its test and not the build.
foreach name, command : validators
  test(name, find_program('env'), args: command, env: test_env, suite: 'data')
endforeach
