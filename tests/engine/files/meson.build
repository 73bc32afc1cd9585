engine_tests += {
  'cases': files('../memory-format.c', '../test-cases.c'),
  'csv-parse': files('test-csv-parse.c'),
  'files': files('test-files.c'),
  'streaming': files('test-streaming.c'),
}
