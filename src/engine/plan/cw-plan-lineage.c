#include "plan/cw-plan-lineage.h"

#include "match/cw-new-notations.h"
#include "plan/cw-demand.h"

/* Moves *@stream back to the one that has the step. The parts of a measure count as the column that
 * they were divided from, to which it moves *@slot.
 * Returns: (nullable) */
static const CwStep *
find_maker (const CwStream **stream, guint *slot)
{
  for (; (*stream)->input != NULL; *stream = (*stream)->input)
    for (guint i = 0; i < (*stream)->steps->len; i++)
      {
        const CwStep *step = (*stream)->steps->pdata[i];
        guint made = *slot - step->first_made_slot, n_own = step->n_made - step->n_divided;
        if (made < n_own)
          return step;
        if (made < step->n_made)
          *slot = step->read_slots[step->n_read + made - n_own];
      }
  return NULL;
}

static const CwTable *
get_table (const CwStep *step)
{
  return cw_matcher_get_rules (cw_recoder_get_external (step->recoder))->table;
}

/* A field passes on what those before it made.
 * Returns: whether the data's notation can stand for them all */
static gboolean
list_notations (const CwStream *stream, guint slot, GArray *notations)
{
  const CwStep *step = find_maker (&stream, &slot);
  if (step == NULL || slot > step->first_made_slot + step->n_infos)
    return TRUE;
  if (slot > step->first_made_slot)
    {
      g_array_append_val (notations, get_table (step)->schema->notation);
      return FALSE;
    }
  gboolean fits_data = cw_recoder_list_notations (step->recoder, notations);
  return list_notations (stream, step->input_slot, notations) && fits_data;
}

CwLineage *
cw_stream_trace_lineage (const CwStream *stream, guint slot)
{
  const CwStep *step = find_maker (&stream, &slot);
  if (step == NULL)
    return NULL;
  g_autoptr (GArray) notations = g_array_new (FALSE, FALSE, sizeof (CwNotation));
  if (list_notations (stream, slot, notations) && notations->len > 1)
    g_array_set_size (notations, 0);
  if (notations->len == 0)
    g_array_append_val (notations, stream->schema->notation);

  gsize size = notations->len * sizeof (CwNotation);
  CwPort *port = cw_field_find_port (step->options, CW_REPLACE_NODE (stream->node));
  CwLineage *lineage = g_malloc (sizeof *lineage + size);
  *lineage = (CwLineage){ slot == step->first_made_slot, .n_notations = notations->len };
  if (port != NULL)
    {
      lineage->table = cw_port_get_input (port);
      CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (stream->node)));
      lineage->rules = get_table (step);
      lineage->column = cw_recoder_find_output_column (step->recoder, slot - step->first_made_slot);
      lineage->is_read = CW_IS_READ_NODE (cw_project_find_node (project, lineage->table));
    }
  memcpy (lineage->notations, notations->data, size);
  return lineage;
}

int
cw_stream_trace_column (const CwStream *stream, guint slot)
{
  const CwStep *step = find_maker (&stream, &slot);
  if (step == NULL)
    return slot;
  return slot == step->first_made_slot ? step->source_column : -1;
}

gboolean
cw_stream_declares_type (const CwStream *stream, guint slot)
{
  const CwStep *step = find_maker (&stream, &slot);
  return step != NULL && slot == step->first_made_slot &&
         (step->options->new_type != CW_VALUE_UNSET ||
          cw_stream_declares_type (stream, step->input_slot));
}

gboolean
cw_stream_pads (const CwStream *stream, guint slot)
{
  const CwStep *step = find_maker (&stream, &slot);
  return step != NULL && slot == step->first_made_slot &&
         (step->options->pad_zeros > 0 ||
          (step->options->new_type == CW_VALUE_UNSET && cw_stream_pads (stream, step->input_slot)));
}

gboolean
cw_stream_divides (const CwStream *stream, guint slot)
{
  guint whole = slot;
  find_maker (&stream, &whole);
  return whole != slot;
}
