engine_sources += files(
  'cw-address.c',
  'cw-audience.c',
  'cw-encoding-samples.c',
  'cw-encoding.c',
  'cw-file-identity.c',
  'cw-file-set.c',
  'cw-file-stamp.c',
  'cw-input.c',
  'cw-output-file.c',
  'cw-shutdown.c',
  'cw-text-output.c',
)
