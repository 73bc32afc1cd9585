subdir('delimited')
subdir('workbook')
