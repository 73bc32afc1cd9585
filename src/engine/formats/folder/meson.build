engine_sources += files('cw-folder.c')
