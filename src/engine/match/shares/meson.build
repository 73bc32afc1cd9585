engine_sources += files('cw-questions.c', 'cw-shares.c')
