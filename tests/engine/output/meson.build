engine_tests += {
  'audience': files('test-audience.c'),
  'inputs': files('test-inputs.c'),
  'live-formulas': files('test-live-formulas.c', '../files/example.c'),
  'output': files('test-output.c'),
}
