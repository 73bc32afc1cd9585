engine_sources += files(
  'cw-cell-rows.c',
  'cw-formats.c',
  'cw-header.c',
  'cw-lines-advice.c',
  'cw-margins.c',
  'cw-record-shape.c',
  'cw-rows.c',
  'cw-sieve.c',
  'cw-sink.c',
  'cw-source-load.c',
  'cw-source-part.c',
  'cw-source.c',
  'cw-table-writer.c',
)
subdir('bytes')
