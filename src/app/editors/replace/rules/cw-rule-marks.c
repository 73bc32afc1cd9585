#include "config.h"

#include "editors/replace/rules/cw-rule-marks.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"

/* The preview lags behind typing. While the rows are as many, its marks stay, and do not flicker.
 */
static CwMatcher *
find_matcher (const CwFieldStats *stats, const CwTable *table, CwRuleHome tab)
{
  if (stats == NULL)
    return NULL;
  CwMatcher *matcher = tab == CW_HOME_MANUAL  ? cw_recoder_get_manual (stats->recoder)
                       : tab == CW_HOME_TABLE ? cw_recoder_get_external (stats->recoder)
                                              : cw_recoder_get_corrections (stats->recoder);
  if (matcher == NULL || cw_matcher_get_rules (matcher)->whole->n_rows != table->n_rows)
    return NULL;
  return matcher;
}

CwRuleMarks
cw_rule_marks_find (const CwTable *table, CwRuleHome tab, const CwFieldStats *preview,
                    const CwFieldStats *whole)
{
  CwRuleMarks marks = { .matcher = find_matcher (preview, table, tab) };
  if (marks.matcher == NULL)
    return marks;

  marks.current = cw_matcher_get_rules (marks.matcher)->whole == table;
  marks.notes = cw_matcher_get_notes (marks.matcher, &marks.n_notes);
  const CwMatcher *counted = find_matcher (whole, table, tab);
  marks.whole_file = counted != NULL && cw_matcher_get_rules (counted)->table->n_rows ==
                                            cw_matcher_get_rules (marks.matcher)->table->n_rows;
  const CwFieldStats *stats = marks.whole_file ? whole : preview;
  marks.hits =
      stats->hits + cw_recoder_get_first_rule (stats->recoder, find_matcher (stats, table, tab));
  marks.stats = stats;
  if (stats->hit_amounts != NULL)
    marks.amounts = stats->hit_amounts + (marks.hits - stats->hits);
  return marks;
}

/* The row of the table on show that note @i is about. */
static guint
note_row (const CwRuleMarks *marks, guint i)
{
  return cw_rule_table_get_whole_row (cw_matcher_get_rules (marks->matcher), marks->notes[i].row);
}

/* The first note of @row or of a later one. */
static guint
first_note (const CwRuleMarks *marks, guint row)
{
  guint low = 0, high = marks->n_notes;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      if (note_row (marks, middle) < row)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

CwRuleHealth
cw_rule_marks_get_health (const CwRuleMarks *marks, guint row)
{
  if (marks->error != NULL && cw_error_get_place (marks->error)->rule == row + 1)
    return CW_RULE_BROKEN;
  CwRuleHealth health = CW_RULE_SOUND;
  for (guint i = first_note (marks, row); i < marks->n_notes && note_row (marks, i) == row; i++)
    health = MAX (health, marks->notes[i].dead && !marks->notes[i].is_choice ? CW_RULE_DEAD
                                                                             : CW_RULE_DOUBTFUL);
  return health;
}

char *
cw_rule_marks_describe (const CwRuleMarks *marks, guint row)
{
  CwRuleHealth health = cw_rule_marks_get_health (marks, row);
  if (health == CW_RULE_SOUND)
    return NULL;
  if (health == CW_RULE_BROKEN)
    return g_strdup (marks->error->message);

  GString *text = g_string_new (NULL);
  for (guint i = first_note (marks, row); i < marks->n_notes && note_row (marks, i) == row; i++)
    {
      g_autofree char *sentence = cw_matcher_describe_note (marks->matcher, &marks->notes[i]);
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", sentence);
    }
  return g_string_free (text, FALSE);
}

gboolean
cw_rule_marks_is_foreign (const CwRuleMarks *marks, guint row)
{
  return marks->matcher != NULL &&
         cw_rule_table_find_row (cw_matcher_get_rules (marks->matcher), row) < 0;
}

char *
cw_rule_marks_format_hits (const CwRuleMarks *marks, guint row)
{
  CwRuleHealth health = cw_rule_marks_get_health (marks, row);
  if (health == CW_RULE_BROKEN)
    return g_strdup (C_ ("hits", "Error"));
  if (health == CW_RULE_DEAD)
    /* Translators: in place of the number of hits, for a rule that can never win */
    return g_strdup (C_ ("hits", "Never"));
  if (marks->hits == NULL || cw_rule_marks_is_foreign (marks, row))
    return g_strdup ("");
  return cw_counts_printf (
      "%'" G_GUINT64_FORMAT,
      marks->hits[cw_rule_table_find_row (cw_matcher_get_rules (marks->matcher), row)]);
}

char *
cw_rule_marks_format_amount (const CwRuleMarks *marks, guint row)
{
  int own = marks->amounts != NULL
                ? cw_rule_table_find_row (cw_matcher_get_rules (marks->matcher), row)
                : -1;
  if (own < 0 || marks->hits[own] == 0)
    return NULL;
  return cw_amount_dup_rounded (marks->amounts[own].sum, marks->stats->measures->type);
}

char *
cw_rule_marks_dup_amount_title (const CwRuleMarks *marks)
{
  if (marks->amounts == NULL)
    return NULL;
  return g_strconcat (marks->stats->estimates_parts ? "≈ Σ " : "Σ ", marks->stats->measures->name,
                      NULL);
}

GArray *
cw_rule_marks_list_noted (const CwRuleMarks *marks)
{
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (guint), marks->n_notes);
  for (guint i = 0; i < marks->n_notes; i++)
    if (i == 0 || note_row (marks, i) != note_row (marks, i - 1))
      g_array_append_vals (rows, &(guint){ note_row (marks, i) }, 1);
  return rows;
}

/* Whether note @i is about a further new value for a row that some record has matched. */
static gboolean
is_met_choice (const CwRuleMarks *marks, guint i)
{
  return marks->notes[i].is_choice && marks->hits != NULL &&
         marks->hits[marks->notes[i].other_row] > 0;
}

guint64
cw_rule_marks_count_choices (const CwRuleMarks *marks)
{
  g_autoptr (GHashTable) counted = g_hash_table_new (NULL, NULL);
  guint64 n = 0;
  for (guint i = 0; i < marks->n_notes; i++)
    if (is_met_choice (marks, i) &&
        g_hash_table_add (counted, GUINT_TO_POINTER (marks->notes[i].other_row)))
      n += marks->hits[marks->notes[i].other_row];
  return n;
}

gboolean
cw_rule_marks_is_choice (const CwRuleMarks *marks, guint row)
{
  guint i = first_note (marks, row);
  return i < marks->n_notes && note_row (marks, i) == row && is_met_choice (marks, i);
}
