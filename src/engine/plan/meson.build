engine_sources += files(
  '../run/cw-run-outputs.c',
  'cw-cache.c',
  'cw-check.c',
  'cw-demand.c',
  'cw-plan-field.c',
  'cw-plan-read.c',
  'cw-plan-replace.c',
  'cw-plan-table.c',
  'cw-plan-write.c',
  'cw-plan.c',
  'cw-step.c',
  'cw-target.c',
)
