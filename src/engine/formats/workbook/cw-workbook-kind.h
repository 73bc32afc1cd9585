#pragma once

#include <glib.h>

/* What a file under a workbook's name really is. */
typedef enum
{
  CW_WORKBOOK_UNKNOWN, /* text, perhaps */
  CW_WORKBOOK_ARCHIVE, /* .xlsx or .ods */
  CW_WORKBOOK_RECORDS, /* .xls of any version, or else a newer workbook that is encrypted */
  CW_WORKBOOK_HTML,
  CW_WORKBOOK_XML,
} CwWorkbookKind;

/* By the first bytes of the file at @fd. */
CwWorkbookKind cw_workbook_kind_find (int fd);
