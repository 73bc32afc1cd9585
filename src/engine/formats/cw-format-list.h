#pragma once

#include "io/cw-formats.h"

extern const CwFormatClass cw_csv_format, cw_ccr_format, cw_postgres_format, cw_sqlite_format;
extern const CwFormatClass cw_sav_format, cw_dta_format, cw_sas7bdat_format;
extern const CwFormatClass cw_json_format, cw_jsonl_format;
extern const CwFormatClass cw_fixed_format;

/* Their lists of tables have the sheets with cells: the visible ones in their order, so that the
 * default is first, and then the hidden. */
extern const CwFormatClass cw_xlsx_format, cw_xls_format, cw_ods_format;
