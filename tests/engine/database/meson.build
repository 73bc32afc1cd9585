test('servers', python,
  args: [
    files('../../postgres_server.py'),
    executable('test-servers', 'test-servers.c', dependencies: sandbox_dep),
  ],
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 600)

test('databases', python, args: files('test_databases.py'), depends: crosswalk_cli,
  env: {
    'CROSSWALK_CLI': crosswalk_cli.full_path(),
    'G_DEBUG': 'fatal-criticals',
    'LC_ALL': 'C.UTF-8',
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.project_source_root() / 'tests',
  },
  suite: 'formats', timeout: 600)
