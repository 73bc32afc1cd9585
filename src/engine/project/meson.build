engine_sources += files(
  'cw-column-map.c',
  'cw-column-moves.c',
  'cw-enums.c',
  'cw-field.c',
  'cw-graph-layout.c',
  'cw-graph.c',
  'cw-history.c',
  'cw-node.c',
  'cw-part.c',
  'cw-paths.c',
  'cw-port.c',
  'cw-project.c',
  'cw-read-node.c',
  'cw-replace-node.c',
  'cw-write-node.c',
)
subdir('files')
