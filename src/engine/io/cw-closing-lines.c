#include "config.h"

#include "io/cw-closing-lines.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-line-starts.h"
#include "io/cw-record-shape.h"
#include "io/cw-total-words.h"

static void
add_line (CwRows *rows, const CwClosingLine *line)
{
  if (rows->closing_lines == NULL)
    rows->closing_lines = cw_closing_lines_new ();
  cw_closing_lines_put (rows->closing_lines, line, line->row);
}

void
cw_rows_try_subtotal (CwRows *rows, guint row, guint width)
{
  g_auto (CwArena) arena = { 0 };
  CwText label = { "", 0 };
  guint column = 0;
  while (column < width && cw_text_is_blank (label))
    rows->class->get_column (rows, column++, row, 1, &label, NULL, &arena);
  CwTotalLabel kind = cw_total_label (label);
  if (kind == CW_TOTAL_IN_A_NAME && column == 1 && cw_total_word_length (label) == 0 &&
      cw_text_match_start (label, cw_text ("gesamt")) < 0)
    kind = CW_TOTAL_WORD;

  /* In statistics "Total" is a category, whose rows are as full as any. */
  gboolean plain = kind > CW_TOTAL_WORD || column > 1, sums = FALSE;
  for (; kind >= CW_TOTAL_WORD && column < width; column++)
    {
      CwText cell;
      rows->class->get_column (rows, column, row, 1, &cell, NULL, &arena);
      if (cw_text_is_blank (cell))
        plain |= !sums;
      else if (cw_text_is_amount (cell))
        sums = TRUE;
      else if (kind == CW_TOTAL_WORD)
        return;
    }
  if (!plain || !sums)
    return;
  g_autofree char *quote = cw_text_excerpt (label);
  add_line (rows, &(CwClosingLine){ row, quote });
}

void
cw_closing_line_offer_footer (const CwClosingLine *line, GError *problem)
{
  const char *starts = line->footer_starts;
  g_autofree char *advice =
      starts != NULL ? g_strdup_printf (_ ("If it is no record, set “%s” to %u and “%s” to “%s”."),
                                        cw_key_label ("footer"), line->footer,
                                        cw_key_label ("footer_starts"), starts)
                     : g_strdup_printf (_ ("If it is no record, set “%s” to %u."),
                                        cw_key_label ("footer"), line->footer);
  cw_error_append (problem, advice);
  g_autofree char *number = g_strdup_printf ("%u", line->footer);
  cw_error_add_fix (problem, _ ("Set Aside"), "footer", NULL, number);
  cw_error_add_fix (problem, NULL, "footer_starts", NULL, starts != NULL ? starts : "");
}

void
cw_closing_line_advise (const CwClosingLine *line, GError *problem)
{
  if (line->footer > 0)
    cw_closing_line_offer_footer (line, problem);
  else
    cw_error_append (problem, _ ("If it is no record, remove it from the file."));

  const char *key = line->trusted_start != NULL ? "footer_starts" : "footer";
  const char *value = line->trusted_start != NULL ? line->trusted_start : "0";
  g_autofree char *record =
      g_strdup_printf (_ ("If it is a record, set “%s” to %s."), cw_key_label (key), value);
  cw_error_append (problem, record);
  cw_error_add_fix (problem, _ ("Keep as Data"), key, NULL, value);
}

/* Lists the row that the format calls totals, and returns it; else G_MAXUINT. */
static guint
list_declared_row (CwRows *rows, const CwSource *source)
{
  if (source->totals_line == 0)
    return G_MAXUINT;
  g_autofree guint64 *lines = g_new (guint64, rows->n + 1);
  rows->class->get_lines (rows, rows->n, lines);
  for (guint row = 0; row < rows->n; row++)
    if (lines[row] == source->totals_line)
      {
        g_autoptr (GPtrArray) records =
            cw_rows_copy_records (rows, source->schema->n_columns, row, 1);
        g_autofree char *quote = cw_record_quote (records->pdata[0]);
        add_line (rows, &(CwClosingLine){ row, quote });
        return row;
      }
  return G_MAXUINT;
}

static void
warn (const CwRows *rows, const CwSource *source, const CwClosingLine *closing, GPtrArray *remarks)
{
  guint64 line = cw_rows_get_line (rows, closing->row);
  g_autofree char *place = cw_origin_describe (&source->origin, line, -1);
  GError *warning = cw_problems_add (
      remarks, CW_ERROR_WARNING, "footer",
      _ ("%s: “%s” looks like a total or a closing line, and was taken as a record."), place,
      closing->quote);
  cw_closing_line_advise (closing, warning);
  cw_error_get_place (warning)->line = line;
}

/* Lists those of the first @n @records, which start at row @top, that add up a group above them. */
static void
list_group_totals (CwRows *rows, GPtrArray *records, guint width, guint top, guint n,
                   const char *trusted_start)
{
  for (guint i = 0; i < n; i++)
    {
      g_autoptr (GPtrArray) neighbours =
          cw_records_take_neighbours (records, width, i - MIN (i, CW_N_NEIGHBOURS), i);
      if (!cw_record_ends_group (records->pdata[i], neighbours))
        continue;
      g_autofree char *quote = cw_record_quote (records->pdata[i]);
      add_line (rows, &(CwClosingLine){ top + i, quote, .trusted_start = trusted_start });
    }
}

void
cw_rows_settle_closing_lines (CwRows *rows, const CwSource *source, guint n_set_aside,
                              const char *trusted_start, GPtrArray *remarks)
{
  guint declared = list_declared_row (rows, source);
  for (guint i = 0; rows->closing_lines != NULL && i < rows->closing_lines->len; i++)
    g_array_index (rows->closing_lines, CwClosingLine, i).trusted_start = trusted_start;
  if (!rows->last || rows->error != NULL || !source->may_have_totals)
    return;

  guint width = source->schema->n_columns, n = MIN (rows->n, CW_LAST_ROWS_TOGETHER),
        top = rows->n - n;
  g_autoptr (GPtrArray) records = cw_rows_copy_records (rows, width, top, n);
  guint first = n - cw_records_find_footer (records, width, MAX (n, 1) - 1, &(gboolean){ FALSE });
  if (declared >= top)
    first = MIN (first, declared - top);
  list_group_totals (rows, records, width, top, first, trusted_start);
  if (first == n)
    return;

  g_autoptr (GPtrArray) neighbours =
      cw_records_take_neighbours (records, width, first - MIN (first, CW_N_NEIGHBOURS), first);
  g_autofree char *start = cw_line_propose_start (records->pdata[first]);
  gboolean past_total = FALSE;
  for (guint i = first; i < n; i++)
    {
      const char *const *cells = records->pdata[i];
      g_autofree char *quote = cw_record_quote (cells);
      CwClosingLine line = { top + i, quote, n - first + n_set_aside, start, trusted_start };
      past_total |=
          line.row == declared || cw_record_judge_total (cells, neighbours) != CW_TOTAL_NONE;
      if (i == first && (past_total || n_set_aside == 0))
        warn (rows, source, &line, remarks);
      gboolean is_short =
          rows->class->count_cells != NULL && rows->class->count_cells (rows, line.row) < width;
      if (past_total || (is_short ? cw_record_may_be_note : cw_record_is_note) (cells, neighbours))
        add_line (rows, &line);
    }
}
