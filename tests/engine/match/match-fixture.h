/* A field with its tables, and a way to run cells through it. */

#pragma once

#include "cw-error.h"
#include "match/cw-recoder.h"

#define DEFAULT_OPTIONS .trim = TRUE, .whole_words = TRUE, .new_type = CW_VALUE_UNSET

/* Lines of cells between bars (¦ stands for a bar inside one) under a header of usage types. A
 * cell in quotes counts as quoted. */
static inline CwRuleTable *
parse_rules (const char *text, gboolean manual, CwNotation notation)
{
  static const char *const usage_names[] = { "note",        "value",    "regex", "low",
                                             "high",        "wildcard", "when",  "valid_from",
                                             "valid_until", "same_as",  "share", "replace",
                                             "info",        "key",      "field" };
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) header = g_strsplit (lines[0], "|", -1);
  guint width = g_strv_length (header);
  g_autoptr (CwSchema) schema = cw_schema_new ("table.csv", notation);
  g_autofree CwUsage *usages = g_new0 (CwUsage, width);
  g_autofree CwColumn **columns = g_new (CwColumn *, width);

  for (guint i = 0; i < width; i++)
    {
      while (!g_str_equal (usage_names[usages[i]], header[i]))
        usages[i]++;
      cw_schema_add (schema, header[i], NULL, CW_VALUE_TEXT);
      columns[i] = cw_column_new ();
    }
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, "|", -1);
      for (guint i = 0; i < width; i++)
        {
          g_autoptr (GString) cell = g_string_new (i < g_strv_length (cells) ? cells[i] : "");
          g_string_replace (cell, "¦", "|", 0);
          gboolean quoted = cell->str[0] == '"';
          cw_column_append (columns[i], (CwText){ cell->str + quoted, cell->len - 2 * quoted },
                            quoted);
        }
    }

  g_autoptr (CwTable) table = cw_table_new (schema, columns, NULL);
  CwRuleTable *rules = cw_rule_table_new (table, usages);
  rules->manual = manual;
  return rules;
}

typedef struct
{
  const char *manual, *table; /* as parse_rules() reads them */
  CwValueType type;
  CwFieldOptions options;
  CwNotation notation, table_notation; /* plain unless given */
} Field;

static inline CwNotation
notation_or_plain (CwNotation notation)
{
  return notation.decimal != 0 ? notation : CW_NOTATION_PLAIN;
}

static inline CwRecoder *
make_recoder (const Field *field, GError **error)
{
  CwNotation notation = notation_or_plain (field->notation);
  g_autoptr (CwMatcher) manual = NULL;
  g_autoptr (CwMatcher) external = NULL;

  for (gboolean own = FALSE; own <= TRUE; own++)
    {
      const char *text = own ? field->manual : field->table;
      if (text == NULL)
        continue;
      g_autoptr (CwRuleTable) rules = parse_rules (
          text, own, own ? CW_NOTATION_PLAIN : notation_or_plain (field->table_notation));
      CwMatcher *matcher =
          cw_matcher_new (rules, &field->options, field->type, &notation, NULL, error);
      if (matcher == NULL)
        return NULL;
      *(own ? &manual : &external) = matcher;
    }
  return cw_recoder_new (manual, NULL, external, &field->options, field->type, &notation, error);
}

typedef struct
{
  CwRecoding recoding;
  CwArena arena;
  GError *error;
} Outcome;

/* Each text is followed by bytes that would change the result if they were taken for its own. */
static inline CwText *
copy_cells (CwArena *arena, const char *const *texts, guint n)
{
  CwText *cells = g_new (CwText, n);
  for (guint i = 0; i < n; i++)
    {
      cells[i] = cw_arena_copy (arena, cw_text (texts != NULL ? texts[i] : NULL));
      cw_arena_copy (arena, cw_text (i % 2 == 0 ? "a1 b" : "\u0301 "));
    }
  return cells;
}

static inline Outcome *
run_cells (CwRecoder *recoder, const char *const *cells, const char *const *days, guint n,
           GCancellable *cancellable)
{
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (recoder);
  Outcome *outcome = g_new0 (Outcome, 1);
  outcome->recoding = (CwRecoding){ .n = n,
                                    .cells = copy_cells (&outcome->arena, cells, n),
                                    .days = copy_cells (&outcome->arena, days, n),
                                    .values = g_new (CwText, n),
                                    .rules = g_new (gint32, n),
                                    .more_hits = g_array_new (FALSE, FALSE, sizeof (guint32)),
                                    .arena = &outcome->arena };
  gboolean done = cw_recoder_run (state, &outcome->recoding, cancellable, &outcome->error);
  g_assert_cmpint (done, ==, outcome->error == NULL);
  return outcome;
}

static inline void
outcome_free (Outcome *outcome)
{
  g_free ((gpointer) outcome->recoding.cells);
  g_free ((gpointer) outcome->recoding.days);
  g_free (outcome->recoding.values);
  g_free (outcome->recoding.rules);
  g_array_unref (outcome->recoding.more_hits);
  cw_arena_clear (&outcome->arena);
  g_clear_error (&outcome->error);
  g_free (outcome);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outcome, outcome_free)
