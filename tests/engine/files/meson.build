engine_tests += {
  'csv-parse': files('test-csv-parse.c'),
  'files': files('test-files.c'),
  'streaming': files('test-streaming.c'),
}
