/* Finding the header among a file's first rows, whatever its format. */

#include "config.h"

#include "io/cw-header.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"
#include "table/cw-schema.h"

typedef struct
{
  GArray *rows;
  const char *const *wanted;
  const char *name;
  int named; /* the first row that holds every wanted name, or -1 */
} Search;

static void
row_clear (gpointer row)
{
  g_ptr_array_unref (((CwSampleRow *) row)->cells);
}

GArray *
cw_sample_new (void)
{
  GArray *sample = g_array_new (FALSE, FALSE, sizeof (CwSampleRow));
  g_array_set_clear_func (sample, row_clear);
  return sample;
}

void
cw_sample_add (GArray *sample, guint line, gsize offset, const CwText *cells, guint n_cells)
{
  CwSampleRow row = { offset, line, n_cells };
  for (guint i = 0; i < n_cells; i++)
    if (!cw_text_is_blank (cells[i]))
      {
        row.filled++;
        row.extent = i + 1;
      }
  if (row.filled == 0)
    return;
  row.cells = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < MIN (n_cells, CW_MAX_COLUMNS); i++)
    g_ptr_array_add (row.cells, cw_text_dup (cells[i]));
  g_array_append_val (sample, row);
}

static const CwSampleRow *
row_at (const Search *search, guint index)
{
  return &g_array_index (search->rows, CwSampleRow, index);
}

/* Sums the places of the wanted names in @row, so that two rows can be compared; -1 where one of
 * them is missing. */
static gint64
place_names (const char *const *wanted, const CwSampleRow *row)
{
  g_autofree char *first = cw_loose_name (wanted[0]);
  gboolean likely = FALSE;
  for (guint i = 0; i < row->cells->len && !likely; i++)
    {
      g_autofree char *cell = cw_loose_name (row->cells->pdata[i]);
      likely = g_str_has_prefix (first, cell) &&
               (strlen (first) == strlen (cell) || g_str_has_suffix (first, ")"));
    }
  if (!likely)
    return -1;

  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; i < row->cells->len; i++)
    cw_schema_add (schema, row->cells->pdata[i], NULL, CW_VALUE_TEXT);
  gint64 sum = 0;
  for (guint i = 0; wanted[i] != NULL; i++)
    {
      int column = cw_schema_find (schema, wanted[i]);
      if (column < 0)
        return -1;
      sum += (gint64) column * (i + 1);
    }
  return sum;
}

guint
cw_sample_get_width (GArray *sample)
{
  guint width = 0;
  for (guint i = 0; i < sample->len; i++)
    width = MAX (width, g_array_index (sample, CwSampleRow, i).width);
  return width;
}

int
cw_sample_find_names (GArray *sample, const CwReadOptions *options, const char *const *wanted)
{
  if (wanted == NULL || wanted[0] == NULL || sample->len == 0)
    return -1;
  if (!options->header)
    {
      for (guint i = 0; wanted[i] != NULL; i++)
        if (g_ascii_strtoull (wanted[i], NULL, 10) > cw_sample_get_width (sample))
          return -1;
      return 0;
    }
  for (guint i = 0; i < (options->skip >= 0 ? 1 : sample->len); i++)
    if (place_names (wanted, &g_array_index (sample, CwSampleRow, i)) >= 0)
      return i;
  return -1;
}

static gboolean
unclear_header (const Search *search, const CwSampleRow *one, const CwSampleRow *other,
                GError **error)
{
  return cw_fail (
      error, CW_ERROR_FILE, "skip",
      _ ("The header of %s could be line %u or line %u. Set “%s” to the number of lines above the header: %u or %u."),
      search->name, one->line + 1, other->line + 1, cw_key_label ("skip"), one->line, other->line);
}

static gboolean
same_cells (const CwSampleRow *a, const CwSampleRow *b)
{
  for (guint i = 0; a->width == b->width && i < a->cells->len; i++)
    if (!g_str_equal (a->cells->pdata[i], b->cells->pdata[i]))
      return FALSE;
  return a->width == b->width;
}

/* A later row with the wanted names is a second header, unless it is plainly a row of data whose
 * cell happens to repeat the name of its column. */
static gboolean
check_no_second_header (const Search *search, GError **error)
{
  const CwSampleRow *header = row_at (search, search->named);
  gint64 places = place_names (search->wanted, header);
  for (guint i = search->named + 1; i < search->rows->len; i++)
    {
      const CwSampleRow *row = row_at (search, i);
      gint64 other = place_names (search->wanted, row);
      if (other >= 0 && (other != places || row->filled > header->filled ||
                         (header->width > 1 && same_cells (row, header))))
        return unclear_header (search, header, row, error);
    }
  return TRUE;
}

static guint
count_numbers (const CwSampleRow *row)
{
  guint n = 0;
  for (guint i = 0; i < row->cells->len; i++)
    n += cw_text_is_mostly_digits (cw_text (row->cells->pdata[i]));
  return n;
}

/* Names over rows of numbers, of which only the last name is missing. */
static gboolean
names_numbers (const Search *search, guint index)
{
  const CwSampleRow *row = row_at (search, index);
  if (index + 1 == search->rows->len || row->filled < 2 || row->filled + 1 != row->width ||
      row->extent != row->filled || count_numbers (row) > 0)
    return FALSE;
  const CwSampleRow *next = row_at (search, index + 1);
  return next->width == row->width && 2 * count_numbers (next) > next->filled;
}

/* The first row that reaches as far as most rows below it, and is more than half as full. */
static guint
find_full_row (const Search *search)
{
  guint n = search->rows->len;
  for (guint i = 0; i < n; i++)
    {
      const CwSampleRow *row = row_at (search, i);
      guint n_fuller = 0;
      gboolean lone_title = FALSE;
      for (guint below = i + 1; below < n; below++)
        {
          const CwSampleRow *other = row_at (search, below);
          n_fuller += other->extent > row->extent || other->filled > 2 * row->filled;
          lone_title |= row->extent == 1 && other->extent > 1;
        }
      if ((!lone_title && 2 * n_fuller < MAX (n - i - 1, 1)) || names_numbers (search, i))
        return i;
    }
  return 0;
}

gboolean
cw_sample_find_header (GArray *sample, const char *name, const CwReadOptions *options,
                       const char *const *wanted, guint *header, GError **error)
{
  if (sample->len == 0)
    return cw_fail (
        error, CW_ERROR_FILE, options->skip > 0 ? "skip" : "path",
        _ ("%s has no table: there is no text where its first lines should be. Choose another file, or change “%s”."),
        name, cw_key_label ("skip"));
  *header = 0;
  if (!options->header || options->skip >= 0)
    return TRUE;

  Search search = { sample, wanted, name, cw_sample_find_names (sample, options, wanted) };
  *header = search.named >= 0 ? (guint) search.named : find_full_row (&search);
  for (guint i = 0; i < *header; i++)
    if (row_at (&search, i)->filled >= row_at (&search, *header)->filled)
      return unclear_header (&search, row_at (&search, i), row_at (&search, *header), error);
  return search.named < 0 || check_no_second_header (&search, error);
}

void
cw_remark_on_titles (const char *name, guint n_lines, GPtrArray *problems)
{
  cw_problems_add (problems, CW_ERROR_NOTE, "skip",
                   g_dngettext (GETTEXT_PACKAGE, "%s: %u line above the header was passed over.",
                                "%s: %u lines above the header were passed over.", n_lines),
                   name, n_lines);
}
