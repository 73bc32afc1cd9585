#include "config.h"

#include "io/cw-short-rows.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-record-shape.h"

void
cw_short_rows_advise (GError *error)
{
  g_autofree char *advice = g_strdup_printf (
      _ ("Complete the row or, if rows may leave out their last empty cells, set “%s” to “%s”."),
      cw_key_label ("short_rows"), cw_key_value_label ("short_rows", "pad"));
  cw_error_append (error, advice);
  cw_error_add_fix (error, _ ("End in Empty Cells"), "short_rows", NULL, "pad");
}

/* Where other rows are as short, and one ends in the same text, the last is whole. */
static gboolean
ends_as_others_do (const CwRows *rows, GPtrArray *records)
{
  guint last = records->len - 1, n_cells = rows->class->count_cells (rows, rows->n - 1);
  gboolean as_short = FALSE, same_text = FALSE;
  for (guint i = 0; i < last; i++)
    {
      as_short |= rows->class->count_cells (rows, rows->n - records->len + i) == n_cells;
      same_text |= g_str_equal (((GStrv) records->pdata[i])[n_cells - 1],
                                ((GStrv) records->pdata[last])[n_cells - 1]);
    }
  return as_short && same_text;
}

void
cw_short_rows_check_end (const CwSource *source, CwRows *rows)
{
  guint width = source->schema->n_columns, n = MIN (rows->n, CW_LAST_ROWS_TOGETHER);
  g_autoptr (GPtrArray) records = cw_rows_copy_records (rows, width, rows->n - n, n);
  g_autoptr (GPtrArray) neighbours = cw_records_take_neighbours (records, width, 0, n - 1);
  if (ends_as_others_do (rows, records) ||
      cw_record_may_be_note (records->pdata[n - 1], neighbours) ||
      cw_record_judge_total (records->pdata[n - 1], neighbours) != CW_TOTAL_NONE)
    return;
  guint64 line = cw_rows_get_line (rows, rows->n - 1);
  g_autofree char *place = cw_origin_describe (&source->origin, line, -1);
  cw_fail (&rows->error, CW_ERROR_FILE, "short_rows",
           _ ("%s: the file ends in the middle of this row, so it may be cut off."), place);
  cw_short_rows_advise (rows->error);
  cw_error_get_place (rows->error)->line = line;
}
