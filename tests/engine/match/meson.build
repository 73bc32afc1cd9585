engine_tests += {
  'match': files('test-match.c'),
  'match-properties': files('test-match-properties.c', 'plain-match.c', 'plain-words.c'),
}
