#include "config.h"

#include "formats/cw-format-list.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-kind.h"
#include "formats/workbook/cw-workbook-open.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/write/cw-workbook-sinks.h"
#include "io/bytes/cw-encoding.h"

static GStrv
list_tables_cb (const char *path, const CwReadOptions *options, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (CwWorkbook) book = cw_workbook_open (path, cancellable, error);
  return book != NULL ? cw_workbook_list_sheets (book) : NULL;
}

static CwSink *
new_sink_cb (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
             GError **error)
{
  if (cw_path_is_gzip (path))
    {
      cw_fail (
          error, CW_ERROR_PROJECT, "path",
          _ ("A workbook is written only as .xlsx or .xlsm, which LibreOffice opens too. Change “%s”."),
          cw_key_label ("path"));
      return NULL;
    }
  return cw_patch_sink_takes (path, layout) ? cw_patch_sink_new (path, options, layout, error)
                                            : cw_new_workbook_sink_new (path, layout, error);
}

/* A ZIP archive, an empty one, and the container of a workbook that is old or has a password. */
static const char *const magic[] = { "PK\3\4", "PK\5\6", "\xd0\xcf\x11\xe0", NULL };

const CwFormatClass cw_xlsx_format = {
  .name = "xlsx",
  .label = N_ ("Excel workbook"),
  .suffixes = (const char *const[]){ ".xlsx", ".xlsm", NULL },
  .magic = magic,
  .keys = CW_KEYS_FILE | CW_KEYS_LINES | CW_KEYS_SHEETS,
  .open = cw_workbook_source_open,
  .list_tables = list_tables_cb,
  .new_sink = new_sink_cb,
};

/* Much that is called .xls is something else, and more than a few first bytes tell it from CSV. */
static gboolean
takes_xls_cb (const CwFormatQuery *query)
{
  if (query->name != NULL)
    return g_str_equal (query->name, cw_xls_format.name);
  if (!cw_path_has_extension (query->path, ".xls"))
    return FALSE;
  if (query->purpose != CW_FORMAT_TO_READ)
    return TRUE;

  /* To open a pipe would end the wait of the program that writes to it. */
  g_autoptr (CwPackage) package = g_file_test (query->path, G_FILE_TEST_IS_REGULAR)
                                      ? cw_package_open_file (query->path, NULL)
                                      : NULL;
  return package != NULL && cw_workbook_kind_find (package->fd) != CW_WORKBOOK_UNKNOWN;
}

const CwFormatClass cw_xls_format = {
  .name = "xls",
  .label = N_ ("Excel 97–2003 workbook"),
  .suffixes = (const char *const[]){ ".xls", NULL },
  .result_suffix = ".xlsx",
  .keys = CW_KEYS_FILE | CW_KEYS_LINES | CW_KEYS_SHEETS,
  .takes = takes_xls_cb,
  .open = cw_workbook_source_open,
  .list_tables = list_tables_cb,
};

const CwFormatClass cw_ods_format = {
  .name = "ods",
  .label = N_ ("OpenDocument"),
  .suffixes = (const char *const[]){ ".ods", NULL },
  .magic = magic,
  .result_suffix = ".xlsx",
  .keys = CW_KEYS_FILE | CW_KEYS_LINES | CW_KEYS_SHEETS,
  .open = cw_workbook_source_open,
  .list_tables = list_tables_cb,
};
