engine_tests += {
  'output': files('test-output.c'),
}
