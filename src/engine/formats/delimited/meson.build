engine_sources += files(
  'cw-batch.c',
  'cw-blocks.c',
  'cw-ccr.c',
  'cw-csv-cell.c',
  'cw-csv-parse.c',
  'cw-csv-scan.c',
  'cw-csv-split.c',
  'cw-row-format.c',
  'cw-row-rewrite.c',
  'cw-sample.c',
  'cw-sniff.c',
  'cw-source-rows.c',
)
