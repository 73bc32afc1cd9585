subdir('delimited')
