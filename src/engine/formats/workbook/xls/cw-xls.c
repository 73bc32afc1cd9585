/* What an .xls workbook says of itself, ahead of its sheets. */

#include "config.h"

#include "formats/workbook/xls/cw-xls.h"

#include <glib/gi18n-lib.h>

#include "formats/workbook/xls/cw-compound-file.h"

#define MAX_FILE_BYTES (512 * CW_MIB)
#define VERSION_OF_EXCEL_97 0x600
#define KIND_WORKBOOK 5
#define IS_THIS_BOOK 0x401

typedef struct
{
  CwText name;
  guint32 offset;
  gboolean hidden;
  gboolean is_worksheet;
  int sheet; /* among those with a grid, or -1 */
} Listed;

typedef struct
{
  CwXls *xls;
  GArray *listed;      /* (element-type Listed) */
  GHashTable *formats; /* the workbook's own: id → CwNumberFormat */
  GArray *ids;         /* (element-type guint32): of each style's format */
  guint n_books;       /* that formulas may name */
  guint own_book;      /* among them */
} Reader;

gboolean
cw_xls_fail_damaged (const CwXls *xls, const char *sheet, GError **error)
{
  return cw_package_fail_damaged (xls->book.package, sheet,
                                  _ ("its records are cut short or overwritten"), error);
}

gboolean
cw_xls_fail_older (const CwXls *xls, GError **error)
{
  return cw_fail (
      error, CW_ERROR_FILE, "path",
      _ ("%s is in the format of Excel 95 or older. Open it in a spreadsheet program, and save it as .xlsx."),
      xls->book.package->name);
}

/* Programs misstate the count both ways, so it only tells a fault from padding. */
static void
read_strings (CwXls *xls, CwBiff *biff)
{
  cw_biff_skip (biff, 4);
  guint32 count = cw_biff_read (biff, 4);
  while (!biff->overrun && cw_biff_has_more (biff))
    {
      CwText text = cw_biff_read_text (biff, 2, &xls->arena);
      if (!biff->overrun)
        g_array_append_val (xls->strings, text);
    }
  biff->overrun &= xls->strings->len < count;
}

static void
read_format (Reader *reader, CwBiff *biff)
{
  guint id = cw_biff_read (biff, 2);
  g_autofree char *code = cw_text_dup (cw_biff_read_text (biff, 2, &reader->xls->arena));
  CwNumberFormat format = cw_number_format_parse (code);
  biff->overrun = FALSE; /* some programs miscount the characters of a code */

  /* The first is General, by whatever word the program's language has for that. */
  if (id > 0)
    g_hash_table_insert (reader->formats, GUINT_TO_POINTER (id),
                         g_memdup2 (&format, sizeof format));
}

/* The sheets are counted as they are listed, until add_sheets() knows which have a grid. */
static void
read_links (Reader *reader, CwBiff biff)
{
  for (guint n = cw_biff_read (&biff, 2); n > 0 && cw_biff_has_more (&biff); n--)
    {
      guint book = cw_biff_read (&biff, 2), first = cw_biff_read (&biff, 2),
            last = cw_biff_read (&biff, 2);
      int sheet = book == reader->own_book && first == last ? (int) first : -1;
      g_array_append_val (reader->xls->links, sheet);
    }
}

static void
read_record (Reader *reader, CwBiff *biff)
{
  CwXls *xls = reader->xls;
  if (biff->type == CW_BIFF_SST)
    read_strings (xls, biff);
  else if (biff->type == CW_BIFF_FORMAT)
    read_format (reader, biff);
  else if (biff->type == CW_BIFF_DATE1904)
    xls->book.from_1904 = cw_biff_read (biff, 2) != 0;
  else if (biff->type == CW_BIFF_RECALCID)
    xls->was_calculated = TRUE;
  else if (biff->type == CW_BIFF_SUPBOOK)
    {
      if (biff->end - biff->at == 4 && cw_biff_read (biff, 4) >> 16 == IS_THIS_BOOK)
        reader->own_book = reader->n_books;
      reader->n_books++;
    }
  else if (biff->type == CW_BIFF_EXTERNSHEET)
    read_links (reader, *biff);
  else if (biff->type == CW_BIFF_NAME)
    g_array_append_vals (xls->names, biff, 1);
  else if (biff->type == CW_BIFF_XF)
    {
      cw_biff_skip (biff, 2);
      guint32 id = cw_biff_read (biff, 2);
      g_array_append_val (reader->ids, id);
    }
  else if (biff->type == CW_BIFF_BOUNDSHEET)
    {
      Listed sheet = { .offset = cw_biff_read (biff, 4), .sheet = -1 };
      sheet.hidden = (cw_biff_read (biff, 1) & 3) != 0;
      sheet.is_worksheet = cw_biff_read (biff, 1) == 0;
      sheet.name = cw_biff_read_text (biff, 1, &xls->arena);
      g_array_append_val (reader->listed, sheet);
    }
}

static int
compare_offsets_cb (gconstpointer a, gconstpointer b)
{
  guint32 first = *(const guint32 *) a, second = *(const guint32 *) b;
  return (first > second) - (first < second);
}

/* A sheet may reach as far as the next in the file, so that a damaged one takes no cells of it. */
static gboolean
add_sheets (CwXls *xls, GArray *listed, GError **error)
{
  gsize size;
  const guint8 *records = g_bytes_get_data (xls->records, &size);
  g_autofree guint32 *offsets = g_new (guint32, listed->len + 1);
  for (guint i = 0; i <= listed->len; i++)
    offsets[i] = i < listed->len ? MIN (g_array_index (listed, Listed, i).offset, size) : size;
  qsort (offsets, listed->len, sizeof *offsets, compare_offsets_cb);

  for (guint i = 0; i < listed->len; i++)
    {
      Listed *entry = &g_array_index (listed, Listed, i);
      if (!entry->is_worksheet)
        continue;
      const guint32 *offset =
          bsearch (&entry->offset, offsets, listed->len, sizeof *offsets, compare_offsets_cb);
      if (offset == NULL || offset[1] == *offset || (offset > offsets && offset[-1] == *offset))
        return cw_xls_fail_damaged (xls, NULL, error);
      CwBiff start = cw_biff_before (records + offset[0], records + offset[1]);
      CwSheet sheet = { .hidden = entry->hidden };
      if (!cw_xls_sheet_survey (start, &sheet.has_cells))
        continue;
      entry->sheet = (int) xls->starts->len;
      sheet.name = cw_text_dup (entry->name);
      g_array_append_val (xls->book.sheets, sheet);
      g_array_append_val (xls->starts, start);
    }
  for (guint i = 0; i < xls->links->len; i++)
    {
      int *link = &g_array_index (xls->links, int, i);
      *link = (guint) *link < listed->len ? g_array_index (listed, Listed, *link).sheet : -1;
    }
  return TRUE;
}

static gboolean
read_globals (CwXls *xls, GCancellable *cancellable, GError **error)
{
  gsize size;
  const guint8 *records = g_bytes_get_data (xls->records, &size);
  if (size == 0)
    return cw_xls_fail_damaged (xls, NULL, error);
  CwBiff biff = cw_biff_before (records, records + size);

  /* Each version has its own high byte in the type of the first record. */
  if (!cw_biff_next (&biff) || (biff.type & 0xff) != (CW_BIFF_BOF & 0xff))
    return cw_xls_fail_damaged (xls, NULL, error);
  if (biff.type != CW_BIFF_BOF || cw_biff_read (&biff, 2) < VERSION_OF_EXCEL_97 ||
      cw_biff_read (&biff, 2) != KIND_WORKBOOK)
    return cw_xls_fail_older (xls, error);

  g_autoptr (GArray) listed = g_array_new (FALSE, FALSE, sizeof (Listed));
  g_autoptr (GHashTable) formats = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  Reader reader = { xls, listed, formats, ids, .own_book = G_MAXUINT };
  while (biff.type != CW_BIFF_EOF)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (biff.overrun || !cw_biff_next (&biff))
        return cw_xls_fail_damaged (xls, NULL, error);
      if (biff.type == CW_BIFF_FILEPASS)
        return cw_package_fail_encrypted (xls->book.package, error);
      read_record (&reader, &biff);
      if (listed->len > CW_MAX_SHEETS)
        return cw_package_fail_damaged (xls->book.package, NULL,
                                        _ ("it has too many sheets, or one with too long a name"),
                                        error);
    }
  xls->styles = cw_number_formats_find (ids, formats);
  return listed->len > 0 ? add_sheets (xls, listed, error) : cw_xls_fail_damaged (xls, NULL, error);
}

static void
clear_cb (CwWorkbook *book)
{
  CwXls *xls = (CwXls *) book;
  g_clear_pointer (&xls->records, g_bytes_unref);
  g_clear_pointer (&xls->styles, g_array_unref);
  g_array_unref (xls->starts);
  g_array_unref (xls->strings);
  g_array_unref (xls->links);
  g_array_unref (xls->names);
  cw_arena_clear (&xls->arena);
}

CwWorkbook *
cw_xls_open (CwPackage *package, GCancellable *cancellable, GError **error)
{
  static const CwWorkbookClass class = {
    clear_cb, cw_xls_sheet_open,
    N_ ("Choose .xlsx, since LibreOffice may leave results out of an .xls file.")
  };
  g_autoptr (CwWorkbook) book = cw_workbook_alloc (&class, sizeof (CwXls), package);
  CwXls *xls = (CwXls *) book;
  xls->starts = g_array_new (FALSE, FALSE, sizeof (CwBiff));
  xls->strings = g_array_new (FALSE, FALSE, sizeof (CwText));
  xls->links = g_array_new (FALSE, FALSE, sizeof (int));
  xls->names = g_array_new (FALSE, FALSE, sizeof (CwBiff));
  if ((guint64) package->opened.size > MAX_FILE_BYTES)
    cw_fail (error, CW_ERROR_LIMIT, "path",
             _ ("%s is past the limit of 512 MiB for an .xls workbook. Save it as .xlsx."),
             package->name);
  else
    xls->records = cw_compound_file_read_workbook (package, cancellable, error);
  return xls->records != NULL && read_globals (xls, cancellable, error) ? g_steal_pointer (&book)
                                                                        : NULL;
}
