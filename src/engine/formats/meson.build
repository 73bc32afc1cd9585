subdir('database')
subdir('delimited')
subdir('workbook')
