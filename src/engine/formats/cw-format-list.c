/* The registry: the first format that takes a path gets it. */

#include "formats/cw-format-list.h"
#include "formats/folder/cw-folder.h"

const CwFormatClass *const cw_format_list[] = {
  &cw_postgres_format, &cw_sqlite_format, &cw_folder_format, &cw_csv_format,   &cw_ccr_format,
  &cw_xlsx_format,     &cw_xls_format,    &cw_ods_format,    &cw_sav_format,   &cw_dta_format,
  &cw_sas7bdat_format, &cw_json_format,   &cw_jsonl_format,  &cw_fixed_format, NULL,
};
