/* A pattern that finds a part of a cell gives the whole cell its new value, and the rest is lost.
 */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/patterns/cw-regex.h"
#include "plan/cw-fixes.h"
#include "project/cw-graph.h"
#include "project/edits/cw-edited-file.h"
#include "project/rules/cw-rule-edits.h"
#include "run/surprises/cw-surprises-private.h"

static char *
anchor (const char *pattern)
{
  if (strchr (pattern, '|') != NULL || strstr (pattern, "\\Q") != NULL)
    return g_strdup_printf ("^(?:%s)$", pattern);
  gboolean ends = g_str_has_suffix (pattern, "$") && !g_str_has_suffix (pattern, "\\$");
  return g_strconcat (*pattern == '^' ? "" : "^", pattern, ends ? "" : "$", NULL);
}

/* By its text, since the rules may have moved since the note was made. */
static void
anchor_rules (CwNode *node, CwField *field, gconstpointer pattern)
{
  g_autofree char *anchored = anchor (pattern);
  for (guint row = 0; row < cw_field_get_rules (field)->n_rows; row++)
    if (cw_text_equal (cw_manual_rules_get_cell (cw_field_get_rules (field), row, CW_USAGE_REGEX),
                       cw_text (pattern)))
      {
        g_autoptr (CwTable) rules =
            cw_manual_rules_with_cell (cw_field_get_rules (field), row, CW_USAGE_REGEX, anchored);
        cw_field_set_rules (field, rules);
      }
}

typedef struct
{
  CwRuleTable *rules;
  CwTable *anchored; /* the whole table, with the one pattern changed */
} TableEdit;

static void
table_edit_free (gpointer data)
{
  TableEdit *edit = data;
  cw_rule_table_unref (edit->rules);
  cw_table_unref (edit->anchored);
  g_free (edit);
}

/* As any edit of a connected table, it reaches the file only when the user saves that. */
static void
anchor_in_table (CwNode *node, CwField *field, gconstpointer data)
{
  const TableEdit *edit = data;
  const CwRuleTable *rules = edit->rules;
  const CwFieldOptions *options = cw_field_get_options (field);
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (node)));
  int port = (int) (rules->corrections ? options->corrections : options->table) - 1;
  CwNode *source = port >= 0 && port < cw_node_count_tables (node)
                       ? cw_project_get_source (project, node, port)
                       : NULL;
  if (!cw_node_check_editable (source, NULL))
    return;
  g_autoptr (GArray) keys =
      cw_usages_list_row_keys (rules->usages, rules->whole->schema->n_columns);
  cw_table_edits_record (
      cw_project_ensure_table_edits (project, CW_READ_NODE (source)), rules->whole, edit->anchored,
      keys, &(CwEditPlace){ (char *) cw_node_get_id (node), options->name, rules->corrections });
}

static void
offer_table_edit (GError *note, const CwRules *rules, gint32 rule, const char *anchored)
{
  static const CwChangeType type = { anchor_in_table, table_edit_free, .narrows = TRUE };
  CwRuleTable *source = (CwRuleTable *) rules->source;
  guint row = source->own_rows != NULL
                  ? (guint) g_array_index (source->own_rows, CwOwnRow, rule).row
                  : (guint) rule;
  TableEdit edit = { cw_rule_table_ref (source),
                     cw_table_with_cell (source->whole, row,
                                         rules->columns[CW_USAGE_REGEX].numbers[0],
                                         cw_text (anchored)) };
  cw_problem_add_change (note, _ ("Anchor the Pattern"), &type, g_memdup2 (&edit, sizeof edit));
}

static gboolean
cuts (CwText cell, gsize at, gboolean (*is_of_run) (gunichar))
{
  return at > 0 && at < cell.len &&
         is_of_run (g_utf8_get_char (g_utf8_prev_char (cell.data + at))) &&
         is_of_run (g_utf8_get_char (cell.data + at));
}

/* What one rule's pattern has found so far. */
typedef struct
{
  CwRegex *regex; /* (nullable) */
  gboolean fits_whole_cells;
  int partial; /* the first row of the preview of which it found only a part, or -1 */
  CwText found;
} Finds;

static void
finds_free (gpointer data)
{
  g_clear_pointer (&((Finds *) data)->regex, cw_regex_free);
  g_free (data);
}

/* Most patterns are meant to find a part. The doubtful ones build their new value from it, and cut
 * a word or fit other cells whole; or else they cut a number, and are tied to neither end. */
static gboolean
try_cell (const CwRulesAtWork *at, gint32 rule, Finds *finds, guint row, CwText cell)
{
  CwCapture match;
  gint64 steps;
  if (finds->regex == NULL || cw_regex_search (finds->regex, cell, 0, &match, 1, &steps,
                                               at->cancellable) != CW_SEARCH_FOUND)
    return FALSE;
  CwText pattern = cw_rules_get (at->rules, rule, CW_USAGE_REGEX);
  gboolean varies = at->rules->varies[rule];
  gboolean (*is_of_run) (gunichar) = varies ? g_unichar_isalnum : g_unichar_isdigit;
  gboolean is_cut = cuts (cell, match.start, is_of_run) || cuts (cell, match.end, is_of_run);
  if (match.start == 0 && (gsize) match.end == cell.len)
    finds->fits_whole_cells = TRUE;
  else if (finds->partial < 0 || is_cut)
    {
      finds->partial = (int) row;
      finds->found = (CwText){ cell.data + match.start, match.end - match.start };
    }
  if (!varies)
    return is_cut && pattern.data[0] != '^' && pattern.data[pattern.len - 1] != '$';
  return is_cut || (finds->partial >= 0 && finds->fits_whole_cells);
}

static void
add_note (const CwRulesAtWork *at, gint32 rule, const Finds *finds, GPtrArray *notes)
{
  static const CwChangeType type = { anchor_rules, g_free, .narrows = TRUE };
  const CwPreview *preview = at->preview;
  g_autofree char *name = cw_rule_table_name_row (at->rules->source, rule);
  g_autofree char *cell =
      cw_text_excerpt (cw_table_get (preview->input, finds->partial, at->field->input_column));
  g_autofree char *result =
      cw_text_excerpt (cw_table_get (preview->output, finds->partial, at->field->output_column));
  g_autofree char *found = cw_text_excerpt (finds->found);
  GError *note = cw_problems_add (
      notes, CW_ERROR_NOTE, "regex",
      /* Translators: a rule such as "Rule 3", a cell, its new value, and a part of the cell. */
      _ ("%s turns “%s” into “%s”: its pattern finds only “%s”, but replaces the whole cell."),
      name, cell, result, found);
  g_autofree char *pattern = cw_text_dup (cw_rules_get (at->rules, rule, CW_USAGE_REGEX));
  if (at->rules->source->manual)
    cw_problem_add_change (note, _ ("Anchor the Pattern"), &type, g_steal_pointer (&pattern));
  else
    {
      g_autofree char *anchored = anchor (pattern);
      g_autofree char *advice =
          g_strdup_printf (_ ("To find only whole cells, write it as %s"), anchored);
      cw_error_append (note, advice);
      offer_table_edit (note, at->rules, rule, anchored);
    }
}

void
cw_note_partial_pattern (const CwRulesAtWork *at, GPtrArray *notes)
{
  const CwRules *rules = at->rules;
  if (rules->options->match != CW_MATCH_VALUE || rules->options->in_place ||
      rules->type != CW_VALUE_TEXT || rules->columns[CW_USAGE_REGEX].n != 1 ||
      rules->new_values == NULL)
    return;
  g_autoptr (GHashTable) by_rule = g_hash_table_new_full (NULL, NULL, NULL, finds_free);
  for (guint row = 0;
       row < at->preview->input->n_rows && !g_cancellable_is_cancelled (at->cancellable); row++)
    {
      CwText cell = { 0 };
      gint32 rule = cw_rules_at_work_get_winner (at, row, &cell);
      if (rule == CW_NONE || !cw_rules_has (rules, rule, CW_USAGE_REGEX))
        continue;
      Finds *finds = g_hash_table_lookup (by_rule, GINT_TO_POINTER (rule));
      if (finds == NULL)
        {
          g_autofree char *source = cw_text_dup (cw_rules_get (rules, rule, CW_USAGE_REGEX)),
                          *refusal = NULL;
          finds = g_new (Finds, 1);
          *finds = (Finds){ cw_regex_new (source, (rules->key_flags & CW_SAME_FOLD) != 0, &refusal),
                            .partial = -1 };
          g_hash_table_insert (by_rule, GINT_TO_POINTER (rule), finds);
        }
      if (try_cell (at, rule, finds, row, cell))
        {
          add_note (at, rule, finds, notes);
          return;
        }
    }
}
