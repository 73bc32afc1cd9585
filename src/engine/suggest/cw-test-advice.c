#include "config.h"

#include "suggest/cw-test-advice.h"

#include <glib/gi18n-lib.h>

#include "match/conditions/cw-when.h"
#include "suggest/cw-value-rule.h"
#include "table/cw-value-range.h"

#define MOST_ALTERNATIVES 6

/* Where @mark first stands in @text without a ~ before it, or else the end. */
static gsize
find_mark (CwText text, const char *mark)
{
  gsize i = 0;
  while (i < text.len && !cw_text_has_prefix ((CwText){ text.data + i, text.len - i }, mark))
    i += text.data[i] == '~' ? 2 : 1;
  return MIN (i, text.len);
}

static CwText
skip (CwText text, gsize n)
{
  n = MIN (n, text.len);
  return (CwText){ text.data + n, text.len - n };
}

static char *
dup_literal (CwText text)
{
  g_autoptr (GString) literal = g_string_new (NULL);
  for (gsize i = 0; i < text.len; i++)
    {
      i += text.data[i] == '~' && i + 1 < text.len;
      g_string_append_c (literal, text.data[i]);
    }
  return cw_text_excerpt (cw_text (literal->str));
}

static char *
describe_range (CwText low, CwText high, gboolean excluded)
{
  g_autofree char *from = dup_literal (low), *to = dup_literal (high);
  if (low.len == 0)
    return g_strdup_printf (excluded ? C_ ("test", "below %s") : C_ ("test", "up to %s"), to);
  if (high.len == 0)
    return g_strdup_printf (excluded ? C_ ("test", "above %s") : C_ ("test", "at least %s"), from);
  return g_strdup_printf (C_ ("test", "from %s to %s"), from, to);
}

static char *
describe_text (CwText test)
{
  gboolean open_start = test.data[0] == '*';
  CwText rest = skip (test, open_start), middle = { rest.data, find_mark (rest, "*") };
  gboolean open_end = middle.len < rest.len, open_middle = middle.len + 1 < rest.len;
  g_autofree char *text = dup_literal (open_middle ? test : middle);
  if (rest.len == 0)
    return g_strdup (C_ ("test", "anything"));
  if (open_middle)
    return g_strdup_printf (C_ ("test", "fits “%s”"), text);
  if (open_start)
    return g_strdup_printf (open_end ? C_ ("test", "contains “%s”") : C_ ("test", "ends with “%s”"),
                            text);
  return g_strdup_printf (open_end ? C_ ("test", "starts with “%s”") : C_ ("test", "is “%s”"),
                          text);
}

static char *
describe_alternative (CwText test, CwValueType type)
{
  CwText none = cw_text ("");
  CwRange range;
  if (cw_text_has_prefix (test, "<") || cw_text_has_prefix (test, ">"))
    {
      gboolean excluded = !cw_text_has_prefix (skip (test, 1), "=");
      CwText bound = cw_text_trim (skip (test, excluded ? 1 : 2));
      return test.data[0] == '<' ? describe_range (none, bound, excluded)
                                 : describe_range (bound, none, excluded);
    }
  gboolean equals = cw_text_has_prefix (test, "=");
  test = skip (test, equals);
  if (test.len == 0)
    return g_strdup (C_ ("test", "is empty"));
  gsize dots = find_mark (test, "..");
  if (type != CW_VALUE_TEXT && cw_range_parse (test, type, &CW_NOTATION_PLAIN, &range))
    return describe_range (range.low.text, range.high.text, FALSE);
  if (!equals && dots > 0 && dots + 2 < test.len)
    return describe_range ((CwText){ test.data, dots }, skip (test, dots + 2), FALSE);
  return describe_text (test);
}

char *
cw_test_describe (CwText test, CwValueType type)
{
  test = cw_text_trim (test);
  gboolean negated = cw_text_has_prefix (test, "<>");
  if (test.len == 0)
    return g_strdup (C_ ("test", "anything"));
  test = skip (test, negated ? 2 : 0);
  if (test.len == 0)
    return g_strdup (C_ ("test", "is not empty"));
  if (negated && !cw_test_has_marks (test) && test.data[0] != '=' && type == CW_VALUE_TEXT)
    {
      g_autofree char *text = dup_literal (test);
      return g_strdup_printf (C_ ("test", "is not “%s”"), text);
    }

  g_autofree char *all = NULL;
  guint n = 0;
  for (gboolean more = TRUE; more && n <= MOST_ALTERNATIVES; n++)
    {
      gsize end = find_mark (test, "|");
      g_autofree char *before = g_steal_pointer (&all);
      g_autofree char *one =
          n < MOST_ALTERNATIVES
              ? describe_alternative (cw_text_trim ((CwText){ test.data, end }), type)
              : g_strdup ("…");
      all = n > 0 ? g_strdup_printf (C_ ("test", "%s or %s"), before, one) : g_strdup (one);
      more = end < test.len;
      test = skip (test, end + 1);
    }
  /* Translators: the opposite of a test's meaning, as in: not: contains “uber” */
  return negated ? g_strdup_printf (C_ ("test", "not: %s"), all) : g_steal_pointer (&all);
}

void
cw_test_append_value (GString *test, CwText cell, CwValueType type, const CwNotation *notation)
{
  g_autofree char *value = cw_spell_for_rule (cell, type, notation);
  if (*value == '\0')
    g_string_append_c (test, '=');
  for (const char *c = value; *c != '\0'; c++)
    {
      if (strchr (c == value ? "~*|<>=" : "~*|", *c) != NULL ||
          (*c == '.' && c > value && c[-1] == '.'))
        g_string_append_c (test, '~');
      g_string_append_c (test, *c);
    }
}

gsize
cw_test_find_last_alternative (const char *test)
{
  CwText rest = skip (cw_text (test), g_str_has_prefix (test, "<>") ? 2 : 0);
  while (find_mark (rest, "|") < rest.len)
    rest = skip (rest, find_mark (rest, "|") + 1);
  return rest.data - test;
}

/* Numbers, dates and times become the range that they span. */
static gboolean
append_span (GString *test, const CwTable *data, const guint *rows, guint n_rows, guint column)
{
  CwValueType type = data->schema->columns[column].type;
  const CwNotation *notation = &data->schema->notation;
  CwValue least = CW_VALUE_MOST, most = CW_VALUE_LEAST, value;
  CwText low = cw_text (""), high = low;
  for (guint i = 0; i < n_rows; i++)
    {
      CwText cell = cw_text_trim (cw_table_get (data, rows[i], column));
      if (type == CW_VALUE_TEXT || type == CW_VALUE_BOOLEAN ||
          !cw_value_parse (cell, type, notation, &value))
        return FALSE;
      low = value < least ? cell : low;
      high = value > most ? cell : high;
      least = MIN (least, value);
      most = MAX (most, value);
    }
  cw_test_append_value (test, low, type, notation);
  if (least < most)
    cw_test_append_value (g_string_append (test, ".."), high, type, notation);
  return TRUE;
}

static void
append_values (GString *test, const CwTable *data, const guint *rows, guint n_rows, guint column)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < n_rows; i++)
    {
      CwText cell = cw_table_get (data, rows[i], column);
      if (g_hash_table_add (seen, cw_text_dup (cell)))
        cw_test_append_value (g_string_append (test, i > 0 ? "|" : ""), cell,
                              data->schema->columns[column].type, &data->schema->notation);
    }
}

static gboolean
always_tests (const CwTable *rules, guint row, const char *when)
{
  return cw_text_equal (cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_WHEN)),
                        cw_text (when)) &&
         cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_VALID_FROM)).len == 0 &&
         cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_VALID_UNTIL)).len == 0;
}

CwTable *
cw_manual_rules_add_for_records (const CwTable *rules, const CwTable *data, const guint *rows,
                                 guint n_rows, const GArray *columns, const GPtrArray *names,
                                 guint *place)
{
  g_autoptr (GString) when = g_string_new (NULL);
  for (guint i = 0; i < columns->len; i++)
    {
      guint column = g_array_index (columns, guint, i);
      g_autoptr (GString) test = g_string_new (NULL);
      if (!append_span (test, data, rows, n_rows, column))
        append_values (test, data, rows, n_rows, column);
      cw_when_append (when, names->pdata[i], cw_text (test->str));
    }

  const char *cells[CW_MANUAL_N_COLUMNS] = { [CW_MANUAL_COLUMN (CW_USAGE_WHEN)] = when->str };
  g_autoptr (CwTable) rule = cw_table_new_from_strings (cw_manual_schema (), cells, 1);
  *place = MIN (*place, rules->n_rows);
  while (*place > 0 && cw_table_get (rules, *place - 1, CW_MANUAL_COLUMN (CW_USAGE_WHEN)).len == 0)
    --*place;
  /* A second click may ask for the rule that the first has made. A dated one is of another time. */
  if (*place > 0 && always_tests (rules, *place - 1, when->str))
    {
      --*place;
      return cw_table_ref ((CwTable *) rules);
    }
  return cw_table_splice (rules, *place, 0, rule);
}

gboolean
cw_test_has_marks (CwText cell)
{
  gsize dots = find_mark (cell, "..");
  return cw_text_has_prefix (cell, "<") || cw_text_has_prefix (cell, ">") ||
         find_mark (cell, "*") < cell.len || find_mark (cell, "|") < cell.len ||
         (dots > 0 && dots + 2 < cell.len && cell.data[dots + 2] != '.');
}
