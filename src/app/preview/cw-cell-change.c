#include "config.h"

#include "preview/cw-cell-change.h"

#include <glib/gi18n-lib.h>

#include "match/cw-match-kind.h"
#include "match/lookup/cw-list-items.h"
#include "preview/cw-record-rule.h"
#include "preview/cw-rules-in-force.h"
#include "suggest/cw-suggester.h"
#include "suggest/cw-value-rule.h"
#include "widgets/cw-alert.h"

/* Texts are tried on the main thread, and a pattern can be slow on a long one. */
#define LONGEST_TRIED 1000
#define MOST_ITEMS 200

static gboolean
tests_records (const CwCellChange *change)
{
  return cw_field_get_options (change->field)->match == CW_MATCH_CONDITIONS;
}

/* What all unmatched cells are given is no start for a rule, but a tidied cell is. */
static gboolean
has_own_result (const CwCellChange *change, gint32 rule)
{
  return rule >= 0 || cw_field_get_options (change->field)->other == CW_OTHER_KEEP;
}

static CwCellValue
try_text (CwCellChange *change, CwTrial *trial, CwText text)
{
  CwCellValue tried = { text, text, CW_RULE_OTHER };

  if (trial != NULL && text.len <= LONGEST_TRIED)
    tried.rule = cw_trial_run (trial, text, change->preview->input, change->row, change->day_column,
                               &tried.result);
  if (!has_own_result (change, tried.rule))
    tried.result = text;
  return tried;
}

static void
list_values (CwCellChange *change, const CwFieldPreview *previewed)
{
  const CwFieldOptions *options = cw_field_get_options (change->field);
  const CwTable *input = change->preview->input;
  CwText cell = change->column < input->schema->n_columns
                    ? cw_table_get (input, change->row, change->column)
                    : cw_text ("");
  CwCellValue whole = { cell, cell,
                        previewed != NULL ? previewed->rules[change->row] : CW_RULE_OTHER };

  if (cw_text (options->separator).len > 0 && !tests_records (change) &&
      cw_match_has_setting (options, input->schema->columns[change->column].type, "separator"))
    for (CwListCursor cursor = cw_list_cursor (cell);
         !cursor.done && change->values->len < MOST_ITEMS;)
      {
        CwText text =
            cw_list_cursor_next (&cursor, cw_text (options->separator), options->trim).text;
        CwCellValue item = try_text (change, change->rules, text);

        if (text.len > 0)
          g_array_append_val (change->values, item);
      }
  if (previewed != NULL && has_own_result (change, whole.rule))
    whole.result = cw_table_get (change->preview->output, change->row, previewed->output_column);
  if (change->values->len == 0)
    g_array_append_val (change->values, whole);
}

/* Returns: (nullable): why no rule can be made */
static const char *
find_obstacle (const CwCellChange *change)
{
  const CwCellValue *first = &g_array_index (change->values, CwCellValue, 0);
  g_autofree char *part =
      change->recoder != NULL ? cw_recoder_explain_part (change->recoder, first->rule) : NULL;

  if (part != NULL)
    return _ ("This record is split into several rows. Click “Show Rule” to change its parts.");
  if (tests_records (change))
    return change->recoder == NULL || cw_recoder_get_n_keys (change->recoder) == 0
               ? _ ("This field has conditions. Open its rules, and choose there what to test.")
               : NULL;
  if (!cw_value_can_have_rule (first->value, cw_field_get_options (change->field)))
    return _ (
        "Under this field’s match, an empty cell can have no rule. It gets what unmatched cells do.");
  return NULL;
}

CwCellChange *
cw_cell_change_new (CwPreviewer *previewer, const CwComparedColumn *column, guint row,
                    const char **obstacle)
{
  CwNode *node = cw_previewer_get_node (previewer);
  CwPreview *preview = cw_previewer_get_preview (previewer);
  const CwFieldPreview *previewed = column->field;

  *obstacle =
      _ ("Cells are changed in a Replace node. Select or add one, and change the cell there.");
  if (!cw_node_takes_tables (node) || preview->input == NULL)
    return NULL;

  CwSchema *schema = preview->input->schema;
  gboolean is_read = (guint) column->input_column < schema->n_columns;
  CwField *field =
      is_read ? cw_replace_node_ensure_field (CW_REPLACE_NODE (node), schema, column->input_column)
              : cw_node_find_field (node, previewed != NULL ? previewed->stats->field : NULL);
  *obstacle = _ ("This column follows from a field’s result. Change the result instead.");
  if (field == NULL || column->role == CW_ROLE_EXTRA)
    return NULL;

  CwCellChange *change = g_new (CwCellChange, 1);
  *change = (CwCellChange){
    .field = field,
    .name = is_read ? schema->columns[column->input_column].name : previewed->stats->field,
    .values = g_array_new (FALSE, FALSE, sizeof (CwCellValue)),
    .document = g_object_ref (cw_previewer_get_document (previewer)),
    .node = g_object_ref (node),
    .preview = cw_preview_ref (preview),
    .row = row,
    .column = column->input_column,
  };
  if (previewed != NULL)
    {
      change->recoder = previewed->stats->recoder;
      change->day_column = previewed->day_column;
      change->rules = cw_trial_new (change->recoder);
      if (is_read && cw_suggester_suits (change->recoder))
        change->table = cw_trial_new_of_table (change->recoder, cw_field_get_options (field),
                                               schema, change->column);
    }
  list_values (change, previewed);
  if ((*obstacle = find_obstacle (change)) != NULL)
    g_clear_pointer (&change, cw_cell_change_free);
  return change;
}

void
cw_cell_change_free (CwCellChange *change)
{
  g_array_unref (change->values);
  g_clear_pointer (&change->rules, cw_trial_free);
  g_clear_pointer (&change->table, cw_trial_free);
  cw_preview_unref (change->preview);
  g_object_unref (change->node);
  g_object_unref (change->document);
  g_free (change);
}

gboolean
cw_cell_change_look_up (CwCellChange *change, CwText text, CwText *result)
{
  CwCellValue found = try_text (change, text.len > 0 ? change->table : NULL, text);

  *result = found.result;
  return found.rule >= 0;
}

/* Returns: the row of the manual rule that matches @value now, or G_MAXUINT */
static guint
find_manual_rule (const CwCellChange *change, const CwCellValue *value)
{
  guint row = 0;

  return value->rule >= 0 && cw_recoder_locate_rule (change->recoder, value->rule, &row)->manual
             ? row
             : G_MAXUINT;
}

/* Whether the rule at @row differs from the next only in its new value and dates. */
static gboolean
hides_next_rule (const CwTable *rules, guint row)
{
  for (guint i = 0; row + 1 < rules->n_rows && i < CW_MANUAL_N_COLUMNS; i++)
    if (i != CW_MANUAL_COLUMN (CW_USAGE_REPLACE) && i != CW_MANUAL_COLUMN (CW_USAGE_VALID_FROM) &&
        i != CW_MANUAL_COLUMN (CW_USAGE_VALID_UNTIL) &&
        !cw_text_equal (cw_table_get (rules, row, i), cw_table_get (rules, row + 1, i)))
      return FALSE;
  return row + 1 < rules->n_rows;
}

static void
apply_to_record (CwCellChange *change, guint place, CwText text, GtkWidget *widget)
{
  guint winner = place;

  cw_history_end_step (cw_document_get_history (change->document));
  if (!cw_records_add_rule (widget, change->field, change->recoder, change->preview->input,
                            &change->row, 1, &place))
    return;

  /* A winner with the same tests takes the new value itself, and so keeps its dates. */
  const CwTable *added = cw_field_get_rules (change->field);
  g_autoptr (CwTable) kept =
      cw_table_splice (added, place, place == winner && hides_next_rule (added, place), NULL);
  g_autoptr (CwTable) rules =
      cw_table_with_cell (kept, place, CW_MANUAL_COLUMN (CW_USAGE_REPLACE), text);
  cw_field_set_rules (change->field, rules);
  cw_history_end_step (cw_document_get_history (change->document));
}

void
cw_cell_change_apply (CwCellChange *change, const CwCellValue *value, CwText text, gboolean look_up,
                      GtkWidget *widget)
{
  guint n_refused;

  if (value->rule >= 0 && !look_up && cw_text_equal (text, value->result))
    return;
  if (tests_records (change))
    {
      apply_to_record (change, find_manual_rule (change, value), text, widget);
      return;
    }

  CwVerdict verdict = look_up                              ? CW_VERDICT_SAME_AS
                      : cw_text_equal (text, value->value) ? CW_VERDICT_KEEP
                                                           : CW_VERDICT_REPLACE;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwDecisions) decisions =
      cw_decisions_new_for_cell (change->preview->input->schema, change->column, value->value,
                                 verdict, text, change->recoder, value->rule);
  g_autoptr (CwTable) rules =
      cw_decisions_apply (decisions, cw_field_get_rules (change->field),
                          cw_field_get_options (change->field), &n_refused, &error);
  if (rules == NULL)
    cw_alert_error (widget, _ ("Could Not Add the Rules"), error);
  else
    cw_field_take_decisions (change->field, decisions, rules, change->document, widget);
}
