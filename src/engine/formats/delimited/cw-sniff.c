#include "config.h"

#include "formats/delimited/cw-sniff.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-sample.h"
#include "table/cw-schema.h"

/* One way to read the file. */
typedef struct
{
  char delimiter;
  GArray *rows;
  int named;      /* the first row that holds every wanted name, or -1 */
  guint n_steady; /* the rows of the usual width, where there is one */
} Reading;

typedef struct
{
  const char *name;
  const CwReadOptions *options;
  const char *const *wanted; /* NULL for none */
  Reading readings[5];
  guint n_readings;
} Sniffer;

static void
sniffer_clear (Sniffer *sniffer)
{
  for (guint i = 0; i < sniffer->n_readings; i++)
    g_array_unref (sniffer->readings[i].rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sniffer, sniffer_clear)

static const CwSampleRow *
row_at (const Reading *reading, guint index)
{
  return &g_array_index (reading->rows, CwSampleRow, index);
}

gboolean
cw_delimiter_parse (const char *setting, char *delimiter, GError **error)
{
  *delimiter = setting[0];
  if (strlen (setting) <= 1 && setting[0] != '"' && !cw_is_line_end (setting[0]))
    return TRUE;
  return cw_fail (
      error, CW_ERROR_PROJECT, "delimiter",
      _ ("“%s” cannot separate cells. Set “delimiter” to one ASCII character other than a quote or a line break."),
      setting);
}

/* Sums the places of the wanted names in @row, so that two rows can be compared; -1 where one of
 * them is missing. */
static gint64
place_names (const Sniffer *sniffer, const CwSampleRow *row)
{
  g_autofree char *first = cw_loose_name (sniffer->wanted[0]);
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
  for (guint i = 0; sniffer->wanted[i] != NULL; i++)
    {
      int column = cw_schema_find (schema, sniffer->wanted[i]);
      if (column < 0)
        return -1;
      sum += (gint64) column * (i + 1);
    }
  return sum;
}

static guint
widest (const Reading *reading)
{
  guint width = 0;
  for (guint i = 0; i < reading->rows->len; i++)
    width = MAX (width, row_at (reading, i)->width);
  return width;
}

static int
find_named_row (const Sniffer *sniffer, const Reading *reading)
{
  if (sniffer->wanted == NULL || reading->rows->len == 0)
    return -1;
  if (!sniffer->options->header)
    {
      for (guint i = 0; sniffer->wanted[i] != NULL; i++)
        if (g_ascii_strtoull (sniffer->wanted[i], NULL, 10) > widest (reading))
          return -1;
      return 0;
    }
  for (guint i = 0; i < (sniffer->options->skip >= 0 ? 1 : reading->rows->len); i++)
    if (place_names (sniffer, row_at (reading, i)) >= 0)
      return i;
  return -1;
}

/* A width is steady when most rows have it, from the first that does, and the rest is not mostly
 * lines without the delimiter: a list of names in which a few hold a comma is one column. */
static guint
count_steady_rows (const Reading *reading, gboolean titles_allowed)
{
  guint n = reading->rows->len, best = 0;
  for (guint first = 0; first < (titles_allowed ? n : MIN (n, 1)); first++)
    {
      guint width = row_at (reading, first)->width, same = 0, split = 0;
      for (guint i = first; i < n; i++)
        {
          same += row_at (reading, i)->width == width;
          split += row_at (reading, i)->width > 1;
        }
      gboolean steady = first == 0 ? 2 * split > n || 2 * same >= n
                                   : 4 * same > 3 * (n - first) && (same > first || same > 2);
      if (width > 1 && steady)
        best = MAX (best, same);
    }
  return best;
}

static gboolean
is_decimal_mark (const Sniffer *sniffer, char c)
{
  return sniffer->options->decimal != NULL && sniffer->options->decimal[0] == c;
}

static void
add_reading (Sniffer *sniffer, CwText head, gboolean whole_file, const CwLayout *layout,
             char delimiter)
{
  Reading *reading = &sniffer->readings[sniffer->n_readings++];
  reading->delimiter = delimiter;
  reading->rows = cw_sample_rows (head, whole_file, layout->offset, layout->skip,
                                  (CwCsvSyntax){ delimiter, sniffer->options->quotes });
  reading->named = find_named_row (sniffer, reading);

  /* A column of numbers splits steadily at its decimal marks, so only names can speak for those. */
  reading->n_steady =
      is_decimal_mark (sniffer, delimiter)
          ? 0
          : count_steady_rows (reading, sniffer->options->header && sniffer->options->skip < 0);
}

/* The wanted names count for more than a steady width, which only settles ties between them. */
static guint
rank (const Sniffer *sniffer, const Reading *reading)
{
  gboolean named = reading->named >= 0;
  if (reading->delimiter == 0)
    return named && sniffer->options->header ? CW_SAMPLE_LINES + 2 : 1;
  if (named && (sniffer->options->header ? row_at (reading, reading->named)->width > 1
                                         : sniffer->readings[0].named < 0))
    return CW_SAMPLE_LINES + 3 + reading->n_steady;
  return reading->n_steady > 0 ? 1 + reading->n_steady : 0;
}

static const char *
delimiter_name (char delimiter)
{
  switch (delimiter)
    {
    case ',':
      return _ ("commas");
    case ';':
      return _ ("semicolons");
    case '\t':
      return _ ("tabs");
    default:
      return _ ("bars");
    }
}

static const Reading *
choose_reading (const Sniffer *sniffer, GError **error)
{
  const Reading *best = &sniffer->readings[0], *rival = NULL;
  for (const Reading *reading = best + 1; reading < sniffer->readings + sniffer->n_readings;
       reading++)
    {
      if (rank (sniffer, reading) == rank (sniffer, best))
        rival = reading;
      else if (rank (sniffer, reading) > rank (sniffer, best))
        {
          best = reading;
          rival = NULL;
        }
    }
  if (rival == NULL)
    return best;
  /* Translators: the last two are such words as "commas" and "tabs". */
  cw_fail (
      error, CW_ERROR_FILE, "delimiter",
      _ ("The cells of %s could be separated by %s or by %s. Set “delimiter” to the one that the file uses."),
      sniffer->name, delimiter_name (best->delimiter), delimiter_name (rival->delimiter));
  return NULL;
}

static gboolean
unclear_header (const Sniffer *sniffer, const CwSampleRow *one, const CwSampleRow *other,
                GError **error)
{
  return cw_fail (
      error, CW_ERROR_FILE, "skip",
      _ ("The header of %s could be line %u or line %u. Set “skip” to the number of lines above the header: %u or %u."),
      sniffer->name, one->line + 1, other->line + 1, one->line, other->line);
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
check_no_second_header (const Sniffer *sniffer, const Reading *reading, GError **error)
{
  const CwSampleRow *header = row_at (reading, reading->named);
  gint64 places = place_names (sniffer, header);
  for (guint i = reading->named + 1; i < reading->rows->len; i++)
    {
      const CwSampleRow *row = row_at (reading, i);
      gint64 other = place_names (sniffer, row);
      if (other >= 0 && (other != places || row->filled > header->filled ||
                         (header->width > 1 && same_cells (row, header))))
        return unclear_header (sniffer, header, row, error);
    }
  return TRUE;
}

/* The first row that reaches as far as most rows below it, and is more than half as full. */
static guint
find_full_row (const Reading *reading)
{
  guint n = reading->rows->len;
  for (guint i = 0; i < n; i++)
    {
      const CwSampleRow *row = row_at (reading, i);
      guint n_fuller = 0;
      gboolean lone_title = FALSE;
      for (guint below = i + 1; below < n; below++)
        {
          const CwSampleRow *other = row_at (reading, below);
          n_fuller += other->extent > row->extent || other->filled > 2 * row->filled;
          lone_title |= row->extent == 1 && other->extent > 1;
        }
      if (!lone_title && 2 * n_fuller < MAX (n - i - 1, 1))
        return i;
    }
  return 0;
}

static gboolean
find_header (const Sniffer *sniffer, const Reading *reading, guint *header, GError **error)
{
  *header = 0;
  if (!sniffer->options->header || sniffer->options->skip >= 0)
    return TRUE;
  *header = reading->named >= 0 ? (guint) reading->named : find_full_row (reading);
  for (guint i = 0; i < *header; i++)
    if (row_at (reading, i)->filled >= row_at (reading, *header)->filled)
      return unclear_header (sniffer, row_at (reading, i), row_at (reading, *header), error);
  return reading->named < 0 || check_no_second_header (sniffer, reading, error);
}

/* Excel's "sep=;" line. Returns the delimiter that it names, or 0. */
static char
pass_separator_line (CwText head, CwLayout *layout)
{
  gsize len = cw_csv_first_record (head.data, head.len, (CwCsvSyntax){ 0 });
  gsize quoted = len > 0 && head.data[0] == '"';
  const char *line = head.data + quoted;
  if (len < 5 + quoted || g_ascii_strncasecmp (line, "sep=", 4) != 0 || g_ascii_isalnum (line[4]) ||
      line[4] == '"' || cw_is_line_end (line[4]))
    return 0;
  for (const char *rest = line + 5; rest < head.data + len; rest++)
    if (*rest != line[4] && strchr ("\",;\r\n", *rest) == NULL)
      return 0;
  layout->offset = len;
  layout->skip++;
  return line[4];
}

gboolean
cw_sniff (CwText head, gboolean whole_file, const char *name, const CwReadOptions *options,
          const char *const *wanted, CwLayout *layout, GError **error)
{
  g_auto (Sniffer) sniffer = { name, options, wanted != NULL && wanted[0] != NULL ? wanted : NULL };
  *layout = (CwLayout){ .skip = MAX (options->skip, 0) };
  char declared = pass_separator_line (head, layout);
  if (options->delimiter != NULL && !cw_delimiter_parse (options->delimiter, &declared, error))
    return FALSE;

  add_reading (&sniffer, head, whole_file, layout, declared);
  if (options->delimiter == NULL && declared == 0)
    for (const char *candidate = ",;\t|"; *candidate != '\0'; candidate++)
      if ((options->header || !is_decimal_mark (&sniffer, *candidate)) &&
          memchr (head.data, *candidate, head.len) != NULL)
        add_reading (&sniffer, head, whole_file, layout, *candidate);

  const Reading *reading = choose_reading (&sniffer, error);
  if (reading == NULL)
    return FALSE;
  if (reading->rows->len == 0)
    return cw_fail (
        error, CW_ERROR_FILE, options->skip > 0 ? "skip" : "path",
        _ ("%s has no table: there is no text where its first lines should be. Choose another file, or change “skip”."),
        name);
  if (!find_header (&sniffer, reading, &layout->n_passed_over, error))
    return FALSE;

  layout->delimiter = reading->delimiter;
  layout->width = widest (reading);
  if (options->header)
    {
      layout->offset = row_at (reading, layout->n_passed_over)->offset;
      layout->skip = row_at (reading, layout->n_passed_over)->line;
    }
  return TRUE;
}
