app_sources += files('cw-locate.c', 'cw-open.c')
