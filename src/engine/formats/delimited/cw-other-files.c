/* Files that are no CSV, called by their right names. */

#include "config.h"

#include "formats/delimited/cw-other-files.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/cw-format-list.h"
#include "io/bytes/cw-encoding.h"

#define END_BYTES ((gsize) 64 * 1024)
#define ZIP "PK\3\4"
#define COMPOUND "\xd0\xcf\x11\xe0"
#define BYTES(literal)                                                                             \
  {                                                                                                \
    literal, sizeof (literal) - 1                                                                  \
  }

static const struct
{
  const char *magic;
  CwText clue; /* near either end, where archives list their members */
  const char *message;
} kinds[] = {
  { ZIP, BYTES ("xl/workbook.bin"),
    N_ ("%s is a binary Excel workbook (.xlsb). Open it in a spreadsheet program, and save it as .xlsx.") },
  { ZIP, BYTES ("xl/workbook"),
    N_ ("%s is an Excel workbook. Give it a name that ends in .xlsx.") },
  { ZIP, BYTES ("opendocument.spreadsheet"),
    N_ ("%s is an OpenDocument workbook. Give it a name that ends in .ods.") },
  { ZIP, BYTES (""),
    N_ ("%s is a ZIP archive, or a document that is no table. Unpack it, and choose the table inside.") },
  { COMPOUND, BYTES ("E\0n\0c\0r\0y\0p\0t\0e\0d\0P"),
    N_ ("%s is a workbook with a password. Save a copy without the password.") },
  { COMPOUND, BYTES (""),
    N_ ("%s is an old Excel workbook, or another Office file of that time. Give a workbook a name that ends in .xls.") },
  { "$FL", BYTES (""), N_ ("%s is an SPSS file. Give it a name that ends in .sav.") },
  { "<stata_dta>", BYTES (""), N_ ("%s is a Stata file. Give it a name that ends in .dta.") },
  { "PAR1", BYTES (""),
    N_ ("%s is a Parquet file. Convert it to CSV, with DuckDB or pandas for example.") },
  { "ARROW1", BYTES (""),
    N_ ("%s is an Arrow (Feather) file. Convert it to CSV, with pandas for example.") },
  { "SQLite format 3", BYTES (""), N_ ("%s is an SQLite database. Choose one of its tables.") },
  { "%PDF-", BYTES (""),
    N_ ("%s is a PDF document. Export the table as CSV from the program that made it.") },
  { "\x1f\x8b", BYTES (""), N_ ("%s is compressed with gzip. Give it a name that ends in .gz.") },
};

/* The file's own bytes, whatever encoding it was said to have. */
static void
read_ends (const char *path, GString *ends)
{
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) && !cw_path_is_gzip (path)
               ? open (path, O_RDONLY | O_CLOEXEC)
               : -1;
  if (fd < 0)
    return;
  g_string_set_size (ends, 2 * END_BYTES);
  gssize head = pread (fd, ends->str, END_BYTES, 0);
  head = MAX (head, 0);
  off_t tail_at = lseek (fd, 0, SEEK_END) - (off_t) END_BYTES;
  gssize tail = pread (fd, ends->str + head, END_BYTES, MAX (tail_at, head));
  g_string_truncate (ends, head + MAX (tail, 0));
  close (fd);
}

void
cw_explain_other_file (const char *path, const char *name, CwText start, GError **error)
{
  g_autoptr (GString) ends = g_string_new_len (start.data, start.len);
  if (!g_str_equal (path, "-"))
    read_ends (path, ends);
  if (g_utf8_validate_len (ends->str, ends->len, NULL))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_prefix (ends->str, kinds[i].magic) &&
        memmem (ends->str, ends->len, kinds[i].clue.data, kinds[i].clue.len) != NULL)
      {
        g_clear_error (error);
        cw_fail (error, CW_ERROR_FILE, "path", _ (kinds[i].message), name);
        return;
      }
}

gboolean
cw_refuse_xml (const char *path, const char *name, const char *start, GError **error)
{
  start += strspn (start, " \t\r\n");
  if (!g_str_has_prefix (start, "<?xml") &&
      !(*start == '<' && cw_path_has_extension (path, ".xml")))
    return FALSE;
  cw_fail (error, CW_ERROR_FILE, "path",
           _ ("%s is XML, which Crosswalk does not read. Convert it to CSV, JSON or .xlsx."), name);
  return TRUE;
}

static const char *
find_suffix (const char *path, const char *const *suffixes)
{
  while (*suffixes != NULL && !cw_path_has_extension (path, *suffixes))
    suffixes++;
  return *suffixes;
}

gboolean
cw_check_text_output (const char *path, const char *format, GError **error)
{
  if (format != NULL)
    return g_str_equal (format, cw_csv_format.name) || g_str_equal (format, cw_ccr_format.name) ||
           cw_fail (
               error, CW_ERROR_PROJECT, "format",
               _ ("Crosswalk reads %s files, but does not write them. Change “%s” to write an .xlsx or a .csv file."),
               format, cw_key_label ("format"));

  static const char *const unknown[] = { ".xlsb", ".parquet", ".xml", NULL };
  const CwFormatClass *named = cw_formats_find_by_suffix (path);
  const char *suffix =
      find_suffix (path, named != NULL && named->new_sink == NULL ? named->suffixes : unknown);
  return suffix == NULL ||
         cw_fail (
             error, CW_ERROR_PROJECT, "path",
             _ ("Crosswalk does not write %s files. End the name in .xlsx or .csv or, for CSV under this name, set “%s” to CSV."),
             suffix, cw_key_label ("format"));
}
