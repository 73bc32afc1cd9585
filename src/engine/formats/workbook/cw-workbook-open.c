#include "config.h"

#include "formats/workbook/cw-workbook-open.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-kind.h"
#include "formats/workbook/ods/cw-ods.h"
#include "formats/workbook/xls/cw-xls.h"
#include "formats/workbook/xlsx/cw-xlsx.h"

#define MOST_NAMES 40

CwWorkbook *
cw_workbook_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPackage) package = cw_package_open_file (path, error);
  if (package == NULL)
    return NULL;

  CwWorkbookKind kind = cw_workbook_kind_find (package->fd);
  if (kind == CW_WORKBOOK_RECORDS)
    return cw_xls_open (g_steal_pointer (&package), cancellable, error);
  if (kind == CW_WORKBOOK_HTML || kind == CW_WORKBOOK_XML)
    {
      /* Translators: the second is "HTML" or "XML". */
      cw_fail (
          error, CW_ERROR_FILE, "path",
          _ ("%s is no workbook, but %s. Open it in a spreadsheet program, and save it as .xlsx."),
          package->name, kind == CW_WORKBOOK_HTML ? "HTML" : "XML");
      return NULL;
    }
  if (!cw_package_open_archive (package, error))
    return NULL;
  gboolean is_ods = cw_package_find (package, CW_ODS_CONTENT) >= 0 ||
                    cw_package_find (package, CW_ODS_ENCRYPTED) >= 0;
  return (is_ods ? cw_ods_open : cw_xlsx_open) (g_steal_pointer (&package), cancellable, error);
}

GStrv
cw_workbook_list_sheets (const CwWorkbook *book)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (int hidden = FALSE; hidden <= TRUE; hidden++)
    for (guint i = 0; i < book->sheets->len; i++)
      {
        const CwSheet *sheet = cw_workbook_get_sheet (book, i);
        if (sheet->has_cells && sheet->hidden == hidden)
          g_strv_builder_add (names, sheet->name);
      }
  return g_strv_builder_end (names);
}

static char *
join_names (const CwWorkbook *book)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < MIN (book->sheets->len, MOST_NAMES); i++)
    g_string_append_printf (names, "%s“%s”", i > 0 ? ", " : "",
                            cw_workbook_get_sheet (book, i)->name);
  if (book->sheets->len > MOST_NAMES)
    cw_counts_append_more (names, book->sheets->len - MOST_NAMES);
  return g_string_free (names, FALSE);
}

int
cw_workbook_choose_sheet (const CwWorkbook *book, const char *name, GError **error)
{
  gboolean named = name != NULL && *name != '\0';
  int found = named ? cw_workbook_find_sheet (book, name) : -1;
  for (guint i = 0; !named && found < 0 && i < book->sheets->len; i++)
    if (cw_workbook_get_sheet (book, i)->has_cells && !cw_workbook_get_sheet (book, i)->hidden)
      found = (int) i;
  if (found >= 0)
    return found;

  g_autofree char *names = join_names (book);
  if (named)
    cw_fail (error, CW_ERROR_FILE, "sheet", _ ("%s has no sheet “%s”. Set “%s” to one of %s."),
             book->package->name, name, cw_key_label ("sheet"), names);
  else
    cw_fail (
        error, CW_ERROR_FILE, "sheet",
        _ ("%s has no visible sheet with cells. Choose another file, or set “%s” to one of %s."),
        book->package->name, cw_key_label ("sheet"), names);
  return -1;
}

void
cw_workbook_remark_on_choice (const CwWorkbook *book, guint sheet, GPtrArray *problems)
{
  g_auto (GStrv) choices = cw_workbook_list_sheets (book);
  if (g_strv_length (choices) < 2)
    return;
  g_autofree char *names = join_names (book);
  cw_problems_add (problems, CW_ERROR_NOTE, "sheet",
                   _ ("%s: the sheet “%s” was read. For another, set “%s” to one of %s."),
                   book->package->name, cw_workbook_get_sheet (book, sheet)->name,
                   cw_key_label ("sheet"), names);
}
