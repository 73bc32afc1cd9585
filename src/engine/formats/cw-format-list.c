/* The registry: the first format that takes a path gets it. */

#include "formats/delimited/cw-delimited.h"

const CwFormatClass *const cw_format_list[] = {
  &cw_delimited_format,
  NULL,
};
