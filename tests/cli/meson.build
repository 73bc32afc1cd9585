foreach name : ['cli', 'signals']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: sandbox_dep),
    args: crosswalk_cli, env: test_env, protocol: 'tap', suite: 'cli', timeout: 600)
endforeach
