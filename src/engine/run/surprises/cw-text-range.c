/* A range of text compares letter by letter, so web-1 to web-40 holds web-100. Conditions compare
 * the numbers. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/conditions/cw-test.h"
#include "match/conditions/cw-when.h"
#include "plan/cw-fixes.h"
#include "run/surprises/cw-surprises-private.h"
#include "suggest/cw-test-advice.h"

/* More are no longer rules to keep by hand. */
#define MOST_CONVERTED 1000

/* Returns: what stands before the number that ends @text, and with no such number all of it */
static CwText
get_stem (CwText text)
{
  while (text.len > 0 && g_ascii_isdigit (text.data[text.len - 1]))
    text.len--;
  return text;
}

/* Codes such as C15 to C26, or 100 to 199, are meant to hold those that extend them. */
static gboolean
counts_things (CwText low, CwText high)
{
  CwText stem = get_stem (low);
  if (stem.len == 0 || stem.len == low.len || stem.len == high.len ||
      !cw_text_equal (stem, get_stem (high)))
    return FALSE;
  return low.len != high.len || low.len == stem.len + 1 ||
         !g_ascii_isalpha (stem.data[stem.len - 1]);
}

static int
compare_as_read (CwText a, CwText b, CwSameness flags)
{
  g_auto (CwArena) arena = { 0 };
  CwText first = cw_test_order_key (cw_test_text_key (a, flags, &arena), &arena);
  CwText second = cw_test_order_key (cw_test_text_key (b, flags, &arena), &arena);
  int order = memcmp (first.data, second.data, MIN (first.len, second.len));
  return order != 0 ? order : (first.len > second.len) - (first.len < second.len);
}

static gboolean
is_stray (const CwRules *rules, gint32 row, CwText cell)
{
  CwText low = cw_text_trim (cw_rules_get (rules, row, CW_USAGE_LOW));
  CwText high = cw_text_trim (cw_rules_get (rules, row, CW_USAGE_HIGH));
  if (!counts_things (low, high))
    return FALSE;
  /* Only its number counts: web-40a belongs with web-40. */
  gsize len = MIN (get_stem (low).len, cell.len);
  while (len < cell.len && (g_ascii_isdigit (cell.data[len]) || (cell.data[len] & 0xc0) == 0x80))
    len++;
  cell.len = len;
  return compare_as_read (cell, low, rules->key_flags) < 0 ||
         compare_as_read (cell, high, rules->key_flags) > 0;
}

/* The order in which the match "range" tries its rules. Conditions have no order but their own. */
typedef enum
{
  ONE_VALUE,
  RANGE,
  DEFAULT,
  NO_TEST, /* no test means the same */
} Shape;

static void
append_literal (GString *test, CwText text)
{
  cw_test_append_value (test, cw_text_trim (text), CW_VALUE_TEXT, &CW_NOTATION_PLAIN);
}

static Shape
write_test (const CwRules *rules, guint row, GString *test)
{
  CwText value = cw_rules_get (rules, row, CW_USAGE_VALUE),
         low = cw_rules_get (rules, row, CW_USAGE_LOW);
  CwText high = cw_rules_get (rules, row, CW_USAGE_HIGH),
         wildcard = cw_rules_get (rules, row, CW_USAGE_WILDCARD);
  g_string_truncate (test, 0);
  if ((low.len > 0) != (high.len > 0) || (value.len > 0) + (low.len > 0) + (wildcard.len > 0) > 1 ||
      cw_rules_has (rules, row, CW_USAGE_SAME_AS))
    return NO_TEST;
  if (low.len > 0)
    {
      append_literal (test, low);
      append_literal (g_string_append (test, ".."), high);
    }
  else if (value.len > 0)
    append_literal (test, value);
  for (gsize start = 0, end = 0; end < wildcard.len; start = ++end)
    {
      while (end < wildcard.len && wildcard.data[end] != '*')
        end++;
      if (end > start)
        cw_test_append_value (test, (CwText){ wildcard.data + start, end - start }, CW_VALUE_TEXT,
                              &CW_NOTATION_PLAIN);
      g_string_append (test, end < wildcard.len ? "*" : "");
    }
  return value.len > 0 ? ONE_VALUE : test->len > 0 ? RANGE : DEFAULT;
}

/* Returns: (transfer full) (nullable): manual conditions on @field that do what @rules do */
static CwTable *
make_conditions (const CwRules *rules, const char *field)
{
  if (rules->n_tried > MOST_CONVERTED || rules->source->n_keys > 0 ||
      rules->source->own_rows != NULL || rules->periods != NULL || rules->new_values == NULL ||
      rules->columns[CW_USAGE_INFO].n > 0 || rules->columns[CW_USAGE_VALUE].n > 1 ||
      rules->columns[CW_USAGE_SHARE].n > 0)
    return NULL;
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) test = g_string_new (NULL);
  for (Shape shape = ONE_VALUE; shape < NO_TEST; shape++)
    for (guint i = 0; i < rules->n_tried; i++)
      if (write_test (rules, rules->tried[i], test) == shape)
        {
          GString *when = g_string_new (NULL);
          guint first = cells->len;
          cw_when_append (when, field, cw_text (test->str));
          g_ptr_array_set_size (cells, (int) first + CW_MANUAL_N_COLUMNS);
          cells->pdata[first + CW_MANUAL_COLUMN (CW_USAGE_WHEN)] = g_string_free (when, FALSE);
          cells->pdata[first + CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] =
              cw_text_dup (cw_column_get (rules->new_values, rules->tried[i]));
        }
  if (cells->len != rules->n_tried * CW_MANUAL_N_COLUMNS)
    return NULL;
  return cw_table_new_from_strings (cw_manual_schema (), (const char **) cells->pdata,
                                    rules->n_tried);
}

typedef struct
{
  CwTable *conditions;
  CwTable *replaced; /* (nullable): the manual rules that they stand for */
} Conversion;

static void
conversion_free (gpointer data)
{
  Conversion *conversion = data;
  cw_table_unref (conversion->conditions);
  g_clear_pointer (&conversion->replaced, cw_table_unref);
  g_free (conversion);
}

/* No manual rule may be lost: neither one typed since, nor one that the table kept out of use. */
static void
convert (CwNode *node, CwField *field, gconstpointer data)
{
  const Conversion *conversion = data;
  const CwTable *rules = cw_field_get_rules (field);
  if (conversion->replaced != NULL && !cw_table_equal (conversion->replaced, rules))
    return;
  g_autoptr (CwTable) all = cw_table_splice (conversion->conditions, conversion->conditions->n_rows,
                                             0, conversion->replaced == NULL ? rules : NULL);
  g_object_set (field, "rules", all, "match", CW_MATCH_CONDITIONS, "method", CW_METHOD_MANUAL,
                NULL);
}

static void
add_note (const CwRulesAtWork *at, gint32 row, CwText cell, GPtrArray *notes)
{
  static const CwChangeType type = { convert, conversion_free, .narrows = TRUE };
  const CwRules *rules = at->rules;
  const CwFieldStats *stats = at->field->stats;
  g_autofree char *low = cw_rules_show (rules, row, CW_USAGE_LOW),
                  *high = cw_rules_show (rules, row, CW_USAGE_HIGH);
  g_autofree char *shown = cw_text_excerpt (cell);
  GError *note = cw_problems_add (
      notes, CW_ERROR_NOTE, "match",
      _ ("The range from “%s” to “%s” holds “%s”, because it compares letter by letter. Conditions compare the numbers."),
      low, high, shown);

  /* A field's other tables would not work with conditions, and a test names just one column. */
  gboolean manual = rules->source->manual;
  gboolean alone = !at->is_set && cw_recoder_get_n_rules (stats->recoder) == rules->table->n_rows;
  CwTable *conditions = alone && (!manual || rules->n_tried == rules->table->n_rows)
                            ? make_conditions (rules, stats->field)
                            : NULL;
  if (conditions != NULL)
    cw_problem_add_change (
        note, manual ? _ ("Use as Conditions") : _ ("Copy as Conditions"), &type,
        g_memdup2 (&(Conversion){ conditions, manual ? cw_table_ref (rules->source->whole) : NULL },
                   sizeof (Conversion)));
}

void
cw_note_text_range (const CwRulesAtWork *at, GPtrArray *notes)
{
  if (at->rules->options->match != CW_MATCH_RANGE || at->rules->type != CW_VALUE_TEXT)
    return;
  for (guint i = 0; i < at->preview->input->n_rows; i++)
    {
      CwText cell = { 0 };
      gint32 row = cw_rules_at_work_get_winner (at, i, &cell);
      if (row != CW_NONE && is_stray (at->rules, row, cell))
        {
          add_note (at, row, cell, notes);
          return;
        }
    }
}
