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

gboolean
cw_changes_add (CwTableWriter *log, const CwChange *change, GError **error)
{
  char row_digits[MOST_DIGITS], rule_digits[MOST_DIGITS];
  CwText source = cw_text ("other"), rule = cw_text (NULL);
  if (change->rule >= 0)
    {
      guint row = 0;
      const CwRuleTable *rules = cw_recoder_locate_rule (change->step->recoder, change->rule, &row);
      source = cw_text (rules->manual ? "manual" : cw_table_get_origin (rules->table, row));
      rule = spell (rules->manual ? row + 1 : cw_table_get_line (rules->table, row), rule_digits);
    }
  const CwText cells[] = {
    cw_text (change->step->node),
    spell (change->row, row_digits),
    cw_text (change->step->field),
    change->before,
    change->after,
    source,
    rule,
    cw_text (change->file),
  };
  return cw_table_writer_add (log, cells, error);
}
