engine_sources += files(
  'cw-changes.c',
  'cw-commit.c',
  'cw-field-coverage.c',
  'cw-pass.c',
  'cw-pipeline.c',
  'cw-preview.c',
  'cw-report-json.c',
  'cw-report.c',
  'cw-run-outputs.c',
  'cw-run-records.c',
  'cw-run-request.c',
  'cw-run.c',
  'cw-totals.c',
)
subdir('values')
subdir('workbench')
