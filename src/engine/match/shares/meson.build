engine_sources += files('cw-questions.c', 'cw-recoder-shares.c', 'cw-shares.c')
