#include "config.h"

#include "plan/cw-split-checks.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "match/shares/cw-recoder-shares.h"
#include "plan/cw-fixes.h"

static gboolean
adds_rows (const CwStream *stream)
{
  return stream->input != NULL && stream->rows_out != stream->input->rows_out &&
         cw_recoder_get_most_parts (stream->rows_out->recoder) > 1;
}

static int
find_column (const CwStream *stream, guint slot)
{
  for (guint i = 0; i < stream->schema->n_columns; i++)
    if (stream->slots[i] == slot)
      return (int) i;
  return -1;
}

/* Refuses @stream if @splitting, which is it or an earlier one, takes @slot and repeats it. */
static void
check_slot (CwPlan *plan, CwStream *stream, const CwStream *splitting, guint slot)
{
  int column = find_column (splitting->input, slot);
  if (column < 0 || find_column (splitting, slot) < 0)
    return;
  const CwStep *step = splitting->rows_out;
  const char *name = splitting->input->schema->columns[column].name;
  GError *error = NULL;
  cw_fail (
      &error, CW_ERROR_PROJECT, "measures",
      _ ("“%s” is summed, but the split of “%s” gives all of it to each part, which multiplies it. Add it to “%s” in the node that splits, or take it out of there in the other node."),
      name, step->field, cw_key_label ("measures"));
  cw_problem_offer_summing (error, _ ("Divide by Shares"), step->node, name, FALSE);
  cw_plan_add_problem (plan, error, stream->node, splitting == stream ? step->field : NULL);
  stream->broken = TRUE;
}

void
cw_plan_check_splits (CwPlan *plan, CwStream *stream)
{
  gboolean splits = adds_rows (stream);
  for (const CwStream *earlier = stream->input; earlier->input != NULL && !stream->broken;
       earlier = earlier->input)
    {
      for (guint m = 0; splits && m < earlier->measures->len; m++)
        check_slot (plan, stream, stream,
                    g_array_index (earlier->measures, CwMeasure, m).output_slot);
      for (guint m = 0; m < stream->measures->len && adds_rows (earlier); m++)
        check_slot (plan, stream, earlier,
                    stream->input->slots[g_array_index (stream->measures, CwMeasure, m).column]);
    }

  if (!splits || !cw_recoder_has_equal_shares (stream->rows_out->recoder))
    return;
  GError *note = NULL;
  cw_fail (&note, CW_ERROR_NOTE, "share",
           _ ("No shares are given, so the new values of a split row get equal shares."));
  cw_plan_add_problem (plan, note, stream->node, stream->rows_out->field);
}
