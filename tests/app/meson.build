xvfb_run = find_program('xvfb-run')

widget_env = test_env
widget_env.set('GDK_BACKEND', 'x11')
widget_env.set('GSK_RENDERER', 'cairo')
widget_env.set('GSETTINGS_BACKEND', 'memory')
widget_env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')
widget_env.set('GTK_A11Y', 'test')
# Mesa leaks from a driver that it then unloads, which no suppression can name.
widget_env.set('GDK_DEBUG', 'gl-disable')
widget_env.set('LSAN_OPTIONS', 'suppressions=' + meson.current_source_dir() / 'leaks.supp', 'print_suppressions=0', separator: ':')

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
  env = widget_env
  if name == 'document'
    # Its suppression needs whole stacks, which is too slow for the tests that draw.
    env.append('LSAN_OPTIONS', 'fast_unwind_on_malloc=0', separator: ':')
  endif
  test(name, xvfb_run,
    args: ['-a', executable('test-' + name, sources, dependencies: widget_test_dep)],
    depends: compiled_schemas, env: env, protocol: 'tap', suite: 'app', timeout: 600)
endforeach

# The linker hands the test these calls, which would lead out of its folder or depend on timing.
wrapped = []
foreach function : ['cw_agree_to_server', 'cw_choose_file_async', 'cw_choose_folder_async',
                    'cw_choose_target_async', 'cw_server_dialog_present', 'gtk_show_uri',
                    'cw_write_queue_push', 'g_file_monitor', 'g_task_run_in_thread']
  wrapped += '-Wl,--wrap=' + function
endforeach
random_env = widget_env
random_env.set('CROSSWALK_DATADIR', meson.project_source_root() / 'data')
# It reaches much of GTK that leaks. The other tests look for our own leaks.
random_env.append('LSAN_OPTIONS', 'detect_leaks=0', separator: ':')
random_input = executable('test-random-input', 'window/lockstep.c', 'window/test-random-input.c',
                          dependencies: widget_test_dep, link_args: wrapped)
# Only the sanitizer shows what it is after. See docs/development.md.
if get_option('b_sanitize').contains('address')
  test('random-input', xvfb_run, args: ['-a', random_input], depends: compiled_schemas,
    env: random_env, protocol: 'tap', suite: 'app', timeout: 600, priority: 1)
endif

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
