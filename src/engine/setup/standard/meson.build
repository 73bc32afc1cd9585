iso_codes_prefix = dependency('iso-codes').get_variable(pkgconfig: 'prefix')
configure_file(
  output: 'iso-codes-config.h',
  configuration: {'ISO_CODES_DATADIR': '"@0@"'.format(iso_codes_prefix / 'share')},
)

engine_sources += files(
  'cw-icu-names.c',
  'cw-iso-codes.c',
  'cw-standard-setup.c',
  'cw-standard-table.c',
)
