engine_sources += files(
  'cw-decisions.c',
  'cw-field-counts.c',
  'cw-list-groups.c',
  'cw-proposals.c',
  'cw-ranking.c',
  'cw-read-list.c',
  'cw-record-spans.c',
  'cw-suggestions.c',
  'cw-trial.c',
  'cw-value-list.c',
  'cw-value-novelty.c',
)
