engine_tests += {
  'cache-keys': files('test-cache-keys.c'),
  'condition-properties': files('test-condition-properties.c'),
  'conditions': files('test-conditions.c'),
  'lookup-properties': files('test-lookup-properties.c', 'plain-lookup.c', 'plain-match.c', 'plain-words.c'),
  'lookups': files('test-lookups.c'),
  'match': files('test-match.c'),
  'match-properties': files('test-match-properties.c', 'plain-match.c', 'plain-words.c'),
}

test('lookup-memory', python, args: [files('test_memory.py'), crosswalk_cli],
  env: test_env, suite: 'engine', timeout: 300)
