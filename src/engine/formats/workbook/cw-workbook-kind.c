#include "formats/workbook/cw-workbook-kind.h"

#include <unistd.h>

#include "formats/workbook/xls/cw-compound-file.h"

/* Websites often export a page, or XML, under the name of an Excel workbook. */
static CwWorkbookKind
find_markup (char *start, gsize len)
{
  /* Without its marks and zeros, UTF-16 is as plain as UTF-8 here. */
  gsize n_kept = 0;
  for (gsize i = 0; i < len; i++)
    if (g_ascii_isgraph (start[i]))
      start[n_kept++] = g_ascii_tolower (start[i]);
  start[n_kept] = '\0';

  if (g_str_has_prefix (start, "mime-version:"))
    return CW_WORKBOOK_HTML;
  if (*start != '<')
    return CW_WORKBOOK_UNKNOWN;
  if (strstr (start, "<html") != NULL || strstr (start, "<!doctypehtml") != NULL)
    return CW_WORKBOOK_HTML;
  if (g_str_has_prefix (start, "<?xml") || g_str_has_prefix (start, "<workbookxmlns"))
    return CW_WORKBOOK_XML;
  return strstr (start, "<table") != NULL || strstr (start, "<style") != NULL ? CW_WORKBOOK_HTML
                                                                              : CW_WORKBOOK_UNKNOWN;
}

/* The record that starts a workbook without a container: its type in any version, and its size. */
static gboolean
is_first_record (const guchar *start)
{
  return start[0] == 9 && (start[1] & ~0xe) == 0 && start[2] >= 4 && start[2] <= 20 &&
         start[3] == 0 && start[2] % 2 == 0;
}

CwWorkbookKind
cw_workbook_kind_find (int fd)
{
  char start[4096] = "";
  gssize len = pread (fd, start, sizeof start - 1, 0);
  if (g_str_has_prefix (start, "PK\3\4") || g_str_has_prefix (start, "PK\5\6"))
    return CW_WORKBOOK_ARCHIVE;
  if (g_str_has_prefix (start, CW_COMPOUND_FILE_MAGIC) || is_first_record ((guchar *) start))
    return CW_WORKBOOK_RECORDS;
  return find_markup (start, MAX (len, 0));
}
