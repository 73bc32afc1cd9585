#include "config.h"

#include "formats/delimited/cw-sniff.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/delimited/cw-csv-parse.h"
#include "io/cw-header.h"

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
      _ ("“%s” cannot separate cells. Set “%s” to one ASCII character other than a quote or a line break."),
      setting, cw_key_label ("delimiter"));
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
add_record (GArray *rows, guint line, gsize offset, const CwBatch *batch, CwArena *arena)
{
  const CwRecord *record = &batch->records[0];
  g_autofree CwText *cells = g_new (CwText, record->n_cells);
  for (guint cell = 0; cell < record->n_cells; cell++)
    cells[cell] = cw_raw_value (cw_batch_raw (batch, record, cell), batch->syntax, arena);
  cw_sample_add (rows, line, offset, cells, record->n_cells);
}

/* The rows among the first lines of @text from @offset on, as @syntax would read them, without
 * the blank ones. A title may hold anything, so a malformed line is a row of one cell.
 * Returns: (transfer full) (element-type CwSampleRow) */
static GArray *
sample_rows (CwText text, gboolean whole_file, gsize offset, guint line, CwCsvSyntax syntax)
{
  GArray *rows = cw_sample_new ();
  g_auto (CwBatch) batch = { .syntax = syntax };
  g_auto (CwArena) arena = { 0 };

  for (guint last_line = line + CW_SAMPLE_LINES; offset < text.len && line < last_line;)
    {
      const char *start = text.data + offset;
      gsize rest = text.len - offset, len = cw_csv_first_record (start, rest, syntax);
      if (len == rest && !whole_file && rows->len > 0)
        break;
      if (cw_csv_is_comment (start, len, syntax))
        {
          line++;
          last_line++;
          offset += len;
          continue;
        }
      cw_batch_set_text (&batch, start, len);
      cw_csv_parse (&batch);

      if (batch.n_records > 0)
        add_record (rows, line, offset, &batch, &arena);
      else
        {
          CwSampleRow malformed = { offset, line, 1, 1, 1, g_ptr_array_new () };
          g_array_append_val (rows, malformed);
          len = cw_csv_first_record (start, rest, (CwCsvSyntax){ 0 });
        }
      line += batch.n_records > 0 ? batch.n_lines : 1;
      offset += len;
    }
  return rows;
}

static void
add_reading (Sniffer *sniffer, CwText head, gboolean whole_file, const CwLayout *layout,
             char delimiter)
{
  Reading *reading = &sniffer->readings[sniffer->n_readings++];
  reading->delimiter = delimiter;
  reading->rows = sample_rows (head, whole_file, layout->offset, layout->skip,
                               cw_csv_syntax_for (sniffer->options, delimiter));
  reading->named = cw_sample_find_names (reading->rows, sniffer->options, sniffer->wanted);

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
  const Reading *best = &sniffer->readings[0], *tied = NULL;
  for (const Reading *reading = best + 1; reading < sniffer->readings + sniffer->n_readings;
       reading++)
    {
      if (rank (sniffer, reading) == rank (sniffer, best))
        tied = reading;
      else if (rank (sniffer, reading) > rank (sniffer, best))
        {
          best = reading;
          tied = NULL;
        }
    }
  if (tied == NULL)
    return best;
  /* Translators: the last two are such words as "commas" and "tabs". */
  cw_fail (
      error, CW_ERROR_FILE, "delimiter",
      _ ("The cells of %s could be separated by %s or by %s. Set “%s” to the one that the file uses."),
      sniffer->name, delimiter_name (best->delimiter), delimiter_name (tied->delimiter),
      cw_key_label ("delimiter"));
  return NULL;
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
  if (!cw_sample_find_header (reading->rows, name, options, wanted, &layout->n_passed_over, error))
    return FALSE;

  layout->delimiter = reading->delimiter;
  layout->width = cw_sample_get_width (reading->rows);
  if (options->header)
    {
      layout->offset = row_at (reading, layout->n_passed_over)->offset;
      layout->skip = row_at (reading, layout->n_passed_over)->line;
    }
  return TRUE;
}
