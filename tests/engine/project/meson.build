engine_tests += {
  'column-moves': files('test-column-moves.c'),
  'graph': files('test-graph.c'),
  'history': files('test-history.c'),
  'key-labels': files('test-key-labels.c'),
  'node-format': files('test-node-format.c'),
  'project-file': files('test-project-file.c'),
  'row-merges': files('test-row-merges.c'),
  'rule-edits': files('test-rule-edits.c'),
  'rule-file': files('test-rule-file.c'),
  'table-edits': files('test-table-edits.c'),
}
