#include "run/cw-changes.h"

#define MOST_DIGITS 20

/* Scripts read these, and the words for a rule's source, so they are the same in every language. */
CwTableWriter *
cw_changes_open (const char *path, gboolean names_files, CwAudience audience, GError **error)
{
  static const char *const names[] = { "node", "row",    "field", "old",
                                       "new",  "source", "rule",  "file" };
  g_autoptr (CwSchema) schema = cw_schema_new ("changes", CW_NOTATION_PLAIN);
  for (guint i = 0; i < G_N_ELEMENTS (names) - (names_files ? 0 : 1); i++)
    {
      gboolean number = g_str_equal (names[i], "row") || g_str_equal (names[i], "rule");
      cw_schema_add (schema, names[i], NULL, number ? CW_VALUE_INTEGER : CW_VALUE_TEXT);
    }
  return cw_table_writer_open (path, schema, audience, error);
}

static CwText
spell (guint64 number, char digits[MOST_DIGITS])
{
  guint first = MOST_DIGITS;
  do
    digits[--first] = '0' + number % 10;
  while ((number /= 10) > 0);
  return (CwText){ digits + first, MOST_DIGITS - first };
}

/* The rows that one step gave, and the next of them that it changed. */
typedef struct
{
  const CwStep *step;
  CwRowMap rows;
  const CwText *before, *after;
  const gint32 *causes;
  guint next;
} Changes;

/* Returns the source's row of the first change from @row on, or G_MAXUINT. */
static guint
find_change (Changes *changes, guint row)
{
  while (row < changes->rows.n && cw_text_equal (changes->before[row], changes->after[row]))
    row++;
  changes->next = row;
  return row < changes->rows.n ? cw_row_map_get (changes->rows, row) : G_MAXUINT;
}

static gboolean
add_change (CwTableWriter *log, const Changes *changes, const char *file, guint64 file_row,
            GError **error)
{
  const CwStep *step = changes->step;
  gint32 cause = changes->causes[changes->next];
  char row_digits[MOST_DIGITS], rule_digits[MOST_DIGITS];
  CwText source = cw_text ("other"), rule = cw_text (NULL);
  if (cause >= 0)
    {
      guint row = 0;
      const CwRuleTable *rules = cw_recoder_locate_rule (step->recoder, cause, &row);
      source = cw_text (rules->manual ? "manual" : cw_table_get_origin (rules->table, row));
      rule = spell (rules->manual ? row + 1 : cw_table_get_line (rules->table, row), rule_digits);
    }
  const CwText cells[] = {
    cw_text (step->node),
    spell (file_row, row_digits),
    cw_text (step->field),
    changes->before[changes->next],
    changes->after[changes->next],
    source,
    rule,
    cw_text (file),
  };
  return cw_table_writer_add (log, cells, error);
}

gboolean
cw_changes_add (CwTableWriter *log, CwExecutor *executor, const char *file, guint64 rows_before,
                GError **error)
{
  guint n_steps = executor->steps->len;
  g_autofree Changes *changes = g_new (Changes, n_steps);
  g_autofree guint *next_rows = g_new (guint, n_steps);
  for (guint i = 0; i < n_steps; i++)
    {
      const CwStep *step = executor->steps->pdata[i];
      changes[i] = (Changes){ step, cw_executor_get_rows (executor, step->rows_out),
                              cw_executor_get_column (executor, step->rows_out, step->input_slot),
                              executor->works[i].columns[0], executor->works[i].causes };
      next_rows[i] = find_change (&changes[i], 0);
    }
  for (guint row = 0; row < executor->n_rows; row++)
    for (guint i = 0; i < n_steps; i++)
      for (; next_rows[i] == row; next_rows[i] = find_change (&changes[i], changes[i].next + 1))
        if (!add_change (log, &changes[i], file, rows_before + row + 1, error))
          return FALSE;
  return TRUE;
}
