subdir('engine')
subdir('cli')
subdir('api')
subdir('spark')
if get_option('gui')
  subdir('app')
endif
