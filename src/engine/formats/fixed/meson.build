engine_sources += files('cw-fixed-format.c', 'cw-fixed-hint.c', 'cw-fixed-line.c')
