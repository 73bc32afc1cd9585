#include "config.h"

#include "io/cw-edge-rows.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-closing-lines.h"
#include "io/cw-line-starts.h"
#include "io/cw-record-shape.h"
#include "io/cw-short-rows.h"

#define NEAR_AN_END 3
#define FEWEST_CCR_CELLS 6

struct CwEdgeRows
{
  gboolean finds_totals;     /* no key says that all rows are records */
  const char *trusted_start; /* (nullable): as in CwClosingLine */
  const char *set_aside_by;  /* (nullable): the last key to set a record aside */
  GPtrArray *labels;         /* (element-type GStrv): under the header, until a row follows */
  GPtrArray *remarks;        /* (element-type GError) */
};

CwEdgeRows *
cw_edge_rows_new (const CwReadOptions *options)
{
  CwEdgeRows *edges = g_new0 (CwEdgeRows, 1);
  edges->finds_totals = options->footer != 0 && !cw_line_start_is_trusted (options->footer_starts);
  g_autofree char *trusted =
      g_strconcat (options->footer_starts != NULL ? options->footer_starts : "", "*", NULL);
  if (edges->finds_totals && cw_read_options_get_footer (options) > 0)
    edges->trusted_start = g_intern_string (trusted);
  edges->labels = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  edges->remarks = cw_problems_new ();
  return edges;
}

void
cw_edge_rows_free (CwEdgeRows *edges)
{
  g_ptr_array_unref (edges->labels);
  g_ptr_array_unref (edges->remarks);
  g_free (edges);
}

void
cw_edge_rows_reset (CwEdgeRows *edges)
{
  g_ptr_array_set_size (edges->labels, 0);
  g_ptr_array_set_size (edges->remarks, 0);
  edges->set_aside_by = NULL;
}

static void
remark_on_set_aside (CwEdgeRows *edges, const char *name, const char *key, GPtrArray *records)
{
  edges->set_aside_by = key;
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < MIN (records->len, NEAR_AN_END); i++)
    {
      g_autofree char *quote = cw_record_quote (records->pdata[i]);
      g_string_append_printf (list, "%s“%s”", i > 0 ? "; " : "", quote);
    }
  if (records->len > NEAR_AN_END)
    g_string_append (list, "; …");

  /* Translators: a file's name, a setting's name, and the lines in quotes. */
  cw_problems_add (edges->remarks, CW_ERROR_NOTE, key, _ ("%s: “%s” set aside %s."), name,
                   cw_key_label (key), list->str);
}

/* What one of the two keys has set aside. */
typedef struct
{
  const char *key, *starts_key;
  const char *starts;    /* (nullable) */
  GPtrArray *records;    /* (element-type GStrv) */
  GPtrArray *neighbours; /* (element-type GStrv) */
} Edge;

static gboolean
has_expected_start (const Edge *edge)
{
  return edge->starts != NULL &&
         cw_line_match_start (edge->records->pdata[0], edge->starts) == CW_START_FITS;
}

/* Returns: (transfer full): a start that fits the first of those lines and, if it can, no neighbour
 */
static char *
propose_start (const Edge *edge)
{
  const char *const *first = edge->records->pdata[0];
  g_autofree char *start =
      edge->starts != NULL ? g_strdup (edge->starts) : cw_line_propose_start (first);
  for (guint i = 0; start != NULL && edge->starts == NULL && i < edge->neighbours->len; i++)
    if (cw_line_match_start (edge->neighbours->pdata[i], start) != CW_START_DIFFERS)
      g_clear_pointer (&start, g_free);
  if (start == NULL)
    return g_strdup ("*");
  return g_strconcat (start, cw_line_match_start (first, start) == CW_START_FITS ? "" : "*", NULL);
}

/* A start that leaves the footer's record @index alone, and still finds the totals of other files.
 * Where it is the wrong word, those files stop in their turn, and offer their own.
 * Returns: (transfer full) (nullable) */
static char *
propose_total_start (const Edge *edge, guint index)
{
  const char *const *next = index + 1 < edge->records->len ? edge->records->pdata[index + 1] : NULL;
  g_autofree char *start =
      next != NULL && cw_record_judge_total (next, edge->neighbours) != CW_TOTAL_NONE
          ? cw_line_propose_start (next)
          /* Translators: the word that a line of totals usually starts with */
          : g_strdup (C_ ("footer", "Total"));
  return edge->starts == NULL && start != NULL &&
                 cw_line_match_start (edge->records->pdata[index], start) == CW_START_DIFFERS
             ? g_steal_pointer (&start)
             : NULL;
}

/* The edge's record @index looks like any other, and @n_fewer would leave it one. So would the
 * (nullable) @usual_start. */
static void
refuse_edge (const Edge *edge, guint index, guint n_fewer, const char *usual_start,
             const char *name, GError **error)
{
  g_autofree char *quote = cw_record_quote (edge->records->pdata[index]);
  g_autofree char *start = propose_start (edge);
  g_autofree char *fewer = g_strdup_printf ("%u", n_fewer);
  const char *starts_label = cw_key_label (edge->starts_key);
  g_clear_error (error);
  cw_fail (
      error, CW_ERROR_FILE, edge->key,
      edge->starts == NULL
          ? _ ("%1$s: “%2$s” would set aside “%3$s”, which looks like an ordinary record. If it is one, lower that number or set “%4$s” to the usual start. If not, set that to “%5$s”.")
          : _ ("%1$s: “%2$s” would set aside “%3$s”, which looks like an ordinary record. If it is one, lower that number. If it is none, set “%4$s” to “%5$s”."),
      name, cw_key_label (edge->key), quote, starts_label, start);
  cw_error_add_fix (*error, _ ("Keep as Data"), usual_start != NULL ? edge->starts_key : edge->key,
                    NULL, usual_start != NULL ? usual_start : fewer);
  cw_error_add_fix (*error, _ ("Set Aside"), edge->starts_key, NULL, start);
}

/* A CC Record is not compared, since its cells are not the columns. */
static gboolean
is_cc_record (const char *const *cells)
{
  return g_strv_length ((GStrv) cells) >= FEWEST_CCR_CELLS &&
         cw_text_is_mostly_digits (cw_text (cells[0]));
}

static void
watch_start (CwEdgeRows *edges, const CwSource *source, CwRows *rows)
{
  g_autoptr (GPtrArray) neighbours =
      cw_rows_copy_records (rows, source->schema->n_columns, 0, MIN (rows->n, 1));
  Edge edge = { "under_header", "under_header_starts", source->options.under_header_starts,
                edges->labels, neighbours };
  guint n = has_expected_start (&edge) ? edge.records->len : 0;
  while (n < edge.records->len &&
         (source->may_have_totals ? cw_record_is_labels (edge.records->pdata[n], neighbours)
                                  : !is_cc_record (edge.records->pdata[n])))
    n++;
  if (n < edge.records->len)
    refuse_edge (&edge, n, n, NULL, source->origin.name, &rows->error);
  else
    remark_on_set_aside (edges, source->origin.name, edge.key, edge.records);
  g_ptr_array_set_size (edges->labels, 0);
}

gboolean
cw_edge_rows_fault_precedes (const CwRows *rows)
{
  const CwPlace *place = cw_error_get_place (rows->error);
  return place != NULL && g_strcmp0 (place->setting, "under_header") == 0;
}

/* The last line of the footer that looks like a record, or -1. What follows the total of all, such
 * as an average, is none. */
static int
find_record_in_footer (const Edge *edge, const CwSource *source, guint declared)
{
  int found = -1;
  for (guint i = 0; i < MIN (edge->records->len, declared); i++)
    {
      const char *const *cells = edge->records->pdata[i];
      CwTotalLabel total = cw_record_judge_total (cells, edge->neighbours);
      if (total != CW_TOTAL_NONE && total != CW_TOTAL_PART)
        break;
      if (source->may_have_totals ? cw_record_judge (cells, edge->neighbours) <= CW_SHAPE_ODD
                                  : is_cc_record (cells))
        found = i;
    }
  return found;
}

static void
watch_footer (CwEdgeRows *edges, const CwSource *source, CwRows *rows, GPtrArray *footer,
              guint declared)
{
  guint n = MIN (rows->n, CW_N_NEIGHBOURS);
  g_autoptr (GPtrArray) neighbours =
      cw_rows_copy_records (rows, source->schema->n_columns, rows->n - n, n);
  Edge edge = { "footer", "footer_starts", source->options.footer_starts, footer, neighbours };
  int record = has_expected_start (&edge) ? -1 : find_record_in_footer (&edge, source, declared);
  if (record < 0)
    {
      remark_on_set_aside (edges, source->origin.name, edge.key, footer);
      return;
    }
  g_autofree char *usual = propose_total_start (&edge, record);
  refuse_edge (&edge, record, footer->len - record - 1, usual, source->origin.name, &rows->error);
}

void
cw_edge_rows_watch (CwEdgeRows *edges, const CwSource *source, CwRows *rows)
{
  g_autoptr (GPtrArray) footer = g_ptr_array_new ();
  guint declared_in_footer = G_MAXUINT;
  for (guint i = 0; rows->asides != NULL && i < rows->asides->len; i++)
    {
      const CwAside *aside = &g_array_index (rows->asides, CwAside, i);
      if (aside->kind == CW_ASIDE_UNDER_HEADER)
        g_ptr_array_add (edges->labels, g_strdupv (aside->cells));
      if (aside->kind == CW_ASIDE_FOOTER && aside->line > 0 && aside->line == source->totals_line)
        declared_in_footer = footer->len;
      if (aside->kind == CW_ASIDE_FOOTER)
        g_ptr_array_add (footer, aside->cells);
    }
  if (edges->labels->len > 0 && (rows->n > 0 || (rows->last && rows->error == NULL)))
    watch_start (edges, source, rows);
  if (rows->error == NULL && footer->len > 0)
    watch_footer (edges, source, rows, footer, declared_in_footer);
  if (rows->error == NULL && rows->ends_short)
    cw_short_rows_check_end (source, rows);

  if (edges->finds_totals)
    cw_rows_settle_closing_lines (rows, source, footer->len, edges->trusted_start, edges->remarks);
  else
    g_clear_pointer (&rows->closing_lines, g_array_unref);
  if (rows->last && source->n_rows == 0 && edges->set_aside_by != NULL)
    cw_problems_add (
        edges->remarks, CW_ERROR_WARNING, edges->set_aside_by,
        _ ("%s: “%s” leaves no record to recode. If the file has some, lower that number."),
        source->origin.name, cw_key_label (edges->set_aside_by));
}

void
cw_edge_rows_remark (const CwEdgeRows *edges, GPtrArray *problems)
{
  for (guint i = 0; i < edges->remarks->len; i++)
    g_ptr_array_add (problems, g_error_copy (edges->remarks->pdata[i]));
}

char *
cw_edge_rows_advise_comment (void)
{
  return g_strdup_printf (_ ("If lines that start with # are comments, set “%s” to #."),
                          cw_key_label ("comment"));
}

void
cw_edge_rows_advise (GError *error, CwText start, guint64 n_before, guint64 n_after)
{
  g_autofree char *advice = NULL;
  if (cw_text_has_prefix (start, "#"))
    advice = cw_edge_rows_advise_comment ();
  else if (n_after < NEAR_AN_END && n_after < n_before)
    advice =
        g_strdup_printf (_ ("If the last lines are totals or footnotes, set “%s” to their number."),
                         cw_key_label ("footer"));
  else if (n_before < NEAR_AN_END)
    advice = g_strdup_printf (
        _ ("If the lines below the header are labels or units, set “%s” to their number."),
        cw_key_label ("under_header"));
  if (advice != NULL)
    cw_error_append (error, advice);
}

void
cw_edge_rows_advise_on_row (GError *error, const CwSource *source, const CwRows *rows, guint row)
{
  g_auto (CwArena) arena = { 0 };
  CwText start;
  rows->class->get_column (rows, 0, row, 1, &start, NULL, &arena);
  guint n_after = rows->n - 1 - row;
  cw_edge_rows_advise (error, start, source->n_rows - 1 - n_after,
                       rows->last ? n_after : G_MAXUINT64);
}
