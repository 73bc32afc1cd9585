cli_tests = ['cli']
if get_option('b_sanitize').contains('thread')
  message('Signals are not tested: ThreadSanitizer holds them back while a thread waits for a lock.')
else
  cli_tests += 'signals'
endif

foreach name : cli_tests
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: sandbox_dep),
    args: crosswalk_cli, env: test_env, protocol: 'tap', suite: 'cli', timeout: 600)
endforeach
