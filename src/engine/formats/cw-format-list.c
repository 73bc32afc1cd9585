/* The registry: the first format that takes a path gets it. */

#include "formats/delimited/cw-delimited.h"
#include "formats/workbook/cw-workbook-format.h"

const CwFormatClass *const cw_format_list[] = {
  &cw_workbook_format,
  &cw_delimited_format,
  NULL,
};
