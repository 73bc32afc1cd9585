engine_sources += files(
  'cw-source-load.c',
  'cw-source.c',
)
subdir('bytes')
