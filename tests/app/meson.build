xvfb_run = find_program('xvfb-run')

widget_env = test_env
widget_env.set('GDK_BACKEND', 'x11')
widget_env.set('GSK_RENDERER', 'cairo')
widget_env.set('GSETTINGS_BACKEND', 'memory')
widget_env.set('GTK_A11Y', 'test')
# GTK and fontconfig keep much until the process ends.
widget_env.set('LSAN_OPTIONS', 'detect_leaks=0')

widget_test_dep = declare_dependency(
  link_with: static_library('widget-test', 'widget-document.c', 'widget-test.c', dependencies: app_dep),
  include_directories: include_directories('.'),
  dependencies: app_dep,
)

# Each folder adds its tests: a name, and the sources or the script.
widget_tests = {'keys': files('keys-of-files.c', 'test-keys.c'), 'task': files('test-task.c')}
program_tests = {}
subdir('window')
subdir('replace')
subdir('values')
subdir('files')

foreach name, sources : widget_tests
  test(name, xvfb_run,
    args: ['-a', executable('test-' + name, sources, dependencies: widget_test_dep)],
    env: widget_env, protocol: 'tap', suite: 'app', timeout: 600)
endforeach

# These drive the real program, each test on a desktop of its own.
program_env = test_env
program_env.set('CROSSWALK', crosswalk.full_path())
program_env.set('CROSSWALK_CLI', crosswalk_cli.full_path())
program_env.set('CROSSWALK_DATADIR', meson.project_source_root() / 'data')
program_env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')
program_env.set('PYTHONPATH', meson.current_source_dir(), meson.project_source_root() / 'tests')
program_env.set('PYTHONDONTWRITEBYTECODE', '1')

foreach name, script : program_tests
  test('program-' + name, python, args: script,
    depends: [crosswalk, crosswalk_cli, compiled_schemas],
    env: program_env, suite: 'program', timeout: 1200)
endforeach
