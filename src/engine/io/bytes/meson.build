engine_sources += files(
  'cw-address.c',
  'cw-encoding-samples.c',
  'cw-encoding.c',
  'cw-file-identity.c',
  'cw-input.c',
  'cw-output-file.c',
  'cw-text-output.c',
)
