/* The registry: the first format that takes a path gets it. */

#include "formats/cw-format-list.h"
#include "formats/folder/cw-folder.h"

const CwFormatClass *const cw_format_list[] = {
  &cw_postgres_format, &cw_sqlite_format, &cw_folder_format, &cw_csv_format, &cw_ccr_format,
  &cw_xlsx_format,     &cw_xls_format,    &cw_ods_format,    NULL,
};
