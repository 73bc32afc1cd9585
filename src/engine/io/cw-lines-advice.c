/* The records at a file's ends are compared with the ones next to them. A file with an error is
 * read again with a long footer and under_header, so that nothing at its ends is one. */

#include "io/cw-lines-advice.h"

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-line-starts.h"
#include "io/cw-record-shape.h"
#include "io/cw-source-part.h"

#define MOST_UNDER_HEADER 2
#define MOST_FOOTER 8
#define N_AT_AN_END (MOST_FOOTER + CW_N_NEIGHBOURS)
#define MOST_BYTES_READ (256 * CW_MIB)

typedef struct
{
  guint width;
  char delimiter;
  GPtrArray *head, *tail; /* (element-type GStrv): the first and the last records */
  gboolean whole;
  guint n_comments;
  guint n_like_records; /* among those comments */
  char *first_comment;
  GError *error;
} Survey;

static void
survey_clear (Survey *survey)
{
  g_clear_pointer (&survey->head, g_ptr_array_unref);
  g_clear_pointer (&survey->tail, g_ptr_array_unref);
  g_clear_error (&survey->error);
  g_free (survey->first_comment);
  *survey = (Survey){ 0 };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)

static void
add_record (Survey *survey, GStrv cells)
{
  /* Short rows are padded, as when they are read. */
  guint n = g_strv_length (cells);
  GStrv record = g_new0 (char *, MAX (n, survey->width) + 1);
  for (guint i = 0; i < MAX (n, survey->width); i++)
    record[i] = g_strdup (i < n ? cells[i] : "");
  if (survey->head->len < N_AT_AN_END)
    g_ptr_array_add (survey->head, g_strdupv (record));
  if (survey->tail->len == N_AT_AN_END)
    g_ptr_array_remove_index (survey->tail, 0);
  g_ptr_array_add (survey->tail, record);
}

static void
add_comment (Survey *survey, const CwAside *aside)
{
  guint n_cells = g_strv_length (aside->cells);
  for (const char *c = aside->raw; c != NULL && *c != '\0'; c++)
    n_cells += *c == survey->delimiter && c[1] != ' ' && c[1] != *c && c[1] != '\r' && c[1] != '\n';
  survey->n_like_records +=
      survey->width > 1 ? n_cells >= survey->width : !g_str_has_prefix (aside->cells[0], "# ");
  if (survey->n_comments++ == 0)
    survey->first_comment = cw_record_quote ((const char *const *) aside->cells);
}

static void
add_asides (Survey *survey, GArray *asides, CwAsideKind kind)
{
  for (guint i = 0; asides != NULL && i < asides->len; i++)
    {
      const CwAside *aside = &g_array_index (asides, CwAside, i);
      if (aside->kind == kind && kind == CW_ASIDE_COMMENT)
        add_comment (survey, aside);
      else if (aside->kind == kind)
        add_record (survey, aside->cells);
    }
}

static void
add_rows (Survey *survey, const CwRows *rows, guint first, guint n)
{
  g_autoptr (GPtrArray) records = cw_rows_copy_records (rows, survey->width, first, n);
  for (guint i = 0; i < n; i++)
    add_record (survey, records->pdata[i]);
}

static void
read_ends (Survey *survey, CwSource *source, GCancellable *cancellable)
{
  survey->width = source->schema->n_columns;
  survey->delimiter = source->dialect.delimiter;
  add_asides (survey, source->preamble, CW_ASIDE_COMMENT);
  g_autoptr (CwRows) rows = cw_source_new_rows (source);
  CwReading reading = { 0 };
  gboolean going = cw_source_begin (source, &reading, cancellable, &survey->error);
  while (going && cw_source_read (source, rows, CW_BLOCK_BYTES, cancellable))
    {
      cw_source_parse (source, rows);
      going = cw_source_settle (source, rows, &survey->error);
      guint n_first = MIN (rows->n, N_AT_AN_END - survey->head->len);
      guint n_last = MIN (rows->n - n_first, N_AT_AN_END);
      add_asides (survey, rows->asides, CW_ASIDE_COMMENT);
      add_asides (survey, rows->asides, CW_ASIDE_UNDER_HEADER);
      add_rows (survey, rows, 0, n_first);
      add_rows (survey, rows, rows->n - n_last, n_last);
      add_asides (survey, rows->asides, CW_ASIDE_FOOTER);
      survey->whole = going && rows->last;
      going &= source->size <= MOST_BYTES_READ;
    }
  cw_source_end (source);
}

static void
take_survey (Survey *survey, const char *path, const CwReadOptions *options,
             GCancellable *cancellable)
{
  survey_clear (survey);
  survey->head = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  survey->tail = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (CwSource) source = cw_source_open (path, options, &(CwSourceNeeds){ .enough_rows = 1 },
                                                cancellable, &survey->error);
  g_auto (CwSourcePart) part = { 0 };
  if (source != NULL && cw_source_open_part (source, 0, &part, cancellable, &survey->error) &&
      part.source->may_have_totals)
    read_ends (survey, part.source, cancellable);
}

static CwLinesProposal
propose_lines (guint n, gboolean sure, const char *const *first)
{
  return (CwLinesProposal){ n, sure, cw_record_quote (first), cw_line_propose_start (first) };
}

static CwLinesProposal
propose_footer (const Survey *survey)
{
  GPtrArray *tail = survey->tail;
  gboolean sure = FALSE;
  guint most = MIN (MOST_FOOTER, MAX (tail->len, 2) - 2);
  guint n = survey->whole ? cw_records_find_footer (tail, survey->width, most, &sure) : 0;
  return n > 0 ? propose_lines (n, sure, tail->pdata[tail->len - n]) : (CwLinesProposal){ 0 };
}

/* "n/a" and its like stand for a missing number, and repeat from column to column. */
static gboolean
repeats_a_cell (const char *const *cells)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (; *cells != NULL; cells++)
    if (**cells != '\0' && !g_hash_table_add (seen, (gpointer) *cells))
      return TRUE;
  return FALSE;
}

static CwLinesProposal
propose_under_header (const Survey *survey, guint n_footer)
{
  GPtrArray *head = survey->head;
  guint end = head->len < N_AT_AN_END ? head->len - n_footer : MOST_UNDER_HEADER + CW_N_NEIGHBOURS;
  for (guint n = MIN (MOST_UNDER_HEADER, MAX (end, 2) - 2); n > 0; n--)
    {
      g_autoptr (GPtrArray) neighbours = cw_records_take_neighbours (head, survey->width, n, end);
      int least = G_MAXINT;
      for (guint i = 0; i < n; i++)
        least = MIN (least, cw_record_count_labels (head->pdata[i], neighbours));
      if (least > 0)
        return propose_lines (n, least > 1 && !repeats_a_cell (head->pdata[0]), head->pdata[0]);
    }
  return (CwLinesProposal){ 0 };
}

static gboolean
failed_at_quote (const Survey *survey)
{
  const CwPlace *place = cw_error_get_place (survey->error);
  return place != NULL && g_strcmp0 (place->setting, "quotes") == 0;
}

static gboolean
reads_with_backslash (const char *path, const CwReadOptions *trial, GCancellable *cancellable)
{
  g_auto (Survey) survey = { 0 };
  CwReadOptions escaped = *trial;
  escaped.escape = CW_ESCAPE_BACKSLASH;
  take_survey (&survey, path, &escaped, cancellable);
  return !failed_at_quote (&survey);
}

CwLinesAdvice *
cw_advise_on_lines (const char *path, const CwReadOptions *options, GCancellable *cancellable)
{
  CwLinesAdvice *advice = g_new0 (CwLinesAdvice, 1);
  CwReadOptions trial = *options;
  trial.comment = "#";
  trial.under_header = trial.footer = 0;
  trial.under_header_starts = trial.footer_starts = "*";
  trial.short_rows = CW_SHORT_ROWS_PAD;
  trial.escape = CW_ESCAPE_QUOTE;

  /* First without a footer or under_header, which would let a bad quote in a short file pass. */
  g_auto (Survey) survey = { 0 };
  take_survey (&survey, path, &trial, cancellable);
  advice->backslash = failed_at_quote (&survey) && reads_with_backslash (path, &trial, cancellable);
  trial.escape = advice->backslash ? CW_ESCAPE_BACKSLASH : CW_ESCAPE_QUOTE;
  trial.under_header = MOST_UNDER_HEADER;
  trial.footer = MOST_FOOTER;
  if (survey.error != NULL)
    take_survey (&survey, path, &trial, cancellable);
  if (survey.n_comments > survey.n_like_records)
    advice->comment = (CwLinesProposal){ survey.n_comments, survey.n_like_records == 0,
                                         g_strdup (survey.first_comment) };
  else if (survey.n_comments > 0 || survey.error != NULL)
    {
      trial.comment = NULL;
      take_survey (&survey, path, &trial, cancellable);
    }
  advice->footer = propose_footer (&survey);
  advice->under_header = propose_under_header (&survey, advice->footer.n);
  return advice;
}

void
cw_lines_advice_free (CwLinesAdvice *advice)
{
  g_free (advice->under_header.example);
  g_free (advice->under_header.starts);
  g_free (advice->footer.example);
  g_free (advice->footer.starts);
  g_free (advice->comment.example);
  g_free (advice);
}
