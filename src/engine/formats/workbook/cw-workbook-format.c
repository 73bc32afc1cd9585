#include "config.h"

#include "formats/workbook/cw-workbook-format.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-open.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/write/cw-workbook-sinks.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-file-identity.h"

static gboolean
is_named (const char *path, const char *extension)
{
  return !cw_path_is_gzip (path) && cw_path_has_extension (path, extension);
}

/* Many programs save text under a workbook's name, and that is read as the text it is. */
static gboolean
starts_like_workbook (const char *path)
{
  char magic[4];
  gboolean whole = cw_file_read_magic (path, magic, sizeof magic);
  return whole && (memcmp (magic, "PK\3\4", 4) == 0 || memcmp (magic, "PK\5\6", 4) == 0 ||
                   memcmp (magic, "\xd0\xcf\x11\xe0", 4) == 0);
}

static gboolean
reads_cb (const char *path, const CwReadOptions *options)
{
  if (options->format != CW_FORMAT_AUTO)
    return options->format == CW_FORMAT_XLSX || options->format == CW_FORMAT_ODS;
  return (is_named (path, ".xlsx") || is_named (path, ".xlsm") || is_named (path, ".ods")) &&
         starts_like_workbook (path);
}

static GStrv
list_tables_cb (const char *path, const CwReadOptions *options, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (CwWorkbook) book = cw_workbook_open (path, cancellable, error);
  return book != NULL ? cw_workbook_list_sheets (book) : NULL;
}

static gboolean
writes_cb (const char *path, const CwWriteOptions *options)
{
  if (options->format != CW_FORMAT_AUTO)
    return options->format == CW_FORMAT_XLSX || options->format == CW_FORMAT_ODS;
  return cw_path_has_extension (path, ".xlsx") || cw_path_has_extension (path, ".xlsm");
}

static CwSink *
new_sink_cb (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
             GError **error)
{
  if (options->format == CW_FORMAT_ODS || cw_path_is_gzip (path))
    {
      cw_fail (
          error, CW_ERROR_PROJECT, options->format == CW_FORMAT_ODS ? "format" : "path",
          _ ("A workbook is written only as .xlsx or .xlsm, which LibreOffice opens too. Change “%s”."),
          cw_key_label (options->format == CW_FORMAT_ODS ? "format" : "path"));
      return NULL;
    }
  return cw_patch_sink_takes (path, layout) ? cw_patch_sink_new (path, options, layout, error)
                                            : cw_new_workbook_sink_new (path, layout, error);
}

const CwFormatClass cw_workbook_format = {
  .reads = reads_cb,
  .open = cw_workbook_source_open,
  .list_tables = list_tables_cb,
  .writes = writes_cb,
  .new_sink = new_sink_cb,
};
