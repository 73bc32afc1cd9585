engine_tests += {
  'workbook-read': files('test-workbook-read.c', 'book-fixture.c'),
  'workbook-fuzz': files('test-workbook-fuzz.c', 'book-fixture.c'),
  'xls-read': files('test-xls-read.c', 'xls-fixture.c'),
  'xls-formulas': files('test-xls-formulas.c', 'xls-fixture.c'),
  'xls-fuzz': files('test-xls-fuzz.c', 'xls-fixture.c'),
}

foreach name : ['write', 'formulas', 'limits', 'layout', 'traces']
  test('workbook-' + name, python, args: [files('test_@0@.py'.format(name)), crosswalk_cli],
    env: test_env, suite: 'formats', timeout: 300)
endforeach
