engine_tests += {
  'cases': files('../memory-format.c', '../test-cases.c'),
  'csv-parse': files('test-csv-parse.c'),
  'doubts': files('test-doubts.c'),
  'files': files('example.c', 'test-files.c'),
  'fixed-width': files('test-fixed-width.c'),
  'folders': files('test-folders.c'),
  'json-tables': files('test-json-tables.c'),
  'lines': files('example.c', 'test-lines.c'),
  'statistics': files('test-statistics.c'),
  'streaming': files('test-streaming.c'),
}
