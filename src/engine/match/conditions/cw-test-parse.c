/* Reads a test as a spreadsheet's COUNTIFS takes it, with ranges and alternatives added. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/conditions/cw-test.h"
#include "table/cw-value-notation.h"

/* Stands for a wildcard's star while its key is made. Unicode keeps it out of texts. */
#define ANY_TEXT "\xef\xb7\x90"

typedef struct
{
  const CwRules *rules;
  guint row;
  const CwKeyColumn *column;
  CwText whole;
  CwArena *arena;
  CwTest *test;
  gboolean has_star; /* some alternative is anything */
  GError **error;
} Parser;

/* Takes over @why. */
static gboolean
refuse (const Parser *parser, const char *setting, char *why)
{
  g_autofree char *reason = why, *shown = cw_text_excerpt (parser->whole);
  return cw_rules_fail (parser->rules, parser->row, CW_ERROR_RULE, setting, parser->error,
                        /* Translators: a test, a column, and sentences that say why. */
                        _ ("The test “%s” of “%s” cannot be made. %s"), shown, parser->column->name,
                        reason);
}

static CwText
tidy (const Parser *parser, CwText text)
{
  if (!parser->rules->trim && parser->column->type == CW_VALUE_TEXT)
    return text;
  return cw_text_trim (text);
}

static gboolean
take_prefix (const Parser *parser, CwText *text, const char *prefix)
{
  if (!cw_text_has_prefix (*text, prefix))
    return FALSE;
  *text = tidy (parser, (CwText){ text->data + strlen (prefix), text->len - strlen (prefix) });
  return TRUE;
}

/* The first place of @mark that no tilde guards, or the length of @text. */
static gsize
find_mark (CwText text, const char *mark)
{
  gsize at = 0;
  while (at < text.len && !cw_text_has_prefix ((CwText){ text.data + at, text.len - at }, mark))
    at += text.data[at] == '~' ? 2 : 1;
  return MIN (at, text.len);
}

/* Takes out the tildes, and writes @star for each star that had none. */
static CwText
unguard (const Parser *parser, CwText text, const char *star)
{
  char *start = cw_arena_reserve (parser->arena, text.len * strlen (star)), *out = start;
  for (gsize i = 0; i < text.len; i++)
    if (text.data[i] == '*')
      out = mempcpy (out, star, strlen (star));
    else
      *out++ = text.data[text.data[i] == '~' && i + 1 < text.len ? ++i : i];
  return cw_arena_commit (parser->arena, out - start);
}

static CwTestPart *
add_part (const Parser *parser, CwPartKind kind)
{
  CwText none = cw_arena_copy (parser->arena, cw_text (NULL));
  CwTestPart *part = &parser->test->parts[parser->test->n_parts++];
  *part = (CwTestPart){ kind, none, { 0, none }, { 0, none } };
  return part;
}

static void
add_values (const Parser *parser, CwValue from, CwValue until)
{
  CwTestPart *part = add_part (parser, CW_PART_RANGE);
  part->from.value = from;
  part->until.value = until;
}

static gboolean
refuse_order (const Parser *parser)
{
  return refuse (parser, "when", g_strdup (_ ("Its range ends before it starts.")));
}

/* Dates count in nanoseconds here, so that a test can have a time of day. */
static gboolean
refine_date (const Parser *parser, CwBound *bound, gboolean is_high)
{
  CwMoment moment;
  if (!cw_moment_parse (bound->text, &parser->rules->table->schema->notation, &moment))
    return TRUE;
  bound->at = (CwValue) moment.day * CW_NANOSECONDS_IN_DAY + moment.nanoseconds;
  bound->beyond = bound->at + (!moment.has_time ? CW_NANOSECONDS_IN_DAY
                               : is_high        ? moment.resolution
                                                : 1);
  return !moment.has_zone ||
         refuse (parser, "when",
                 g_strdup (_ ("Times compare as they are written. Leave out the time zone.")));
}

static void
add_amount (CwTest *test, const CwBound *bound)
{
  if (bound->text.len == 0 || bound->at == 0)
    return;
  test->has_amount = TRUE;
  cw_units_add_number (&test->units, bound);
}

static gboolean
parse_typed (const Parser *parser, CwText text, gboolean is_value)
{
  const CwNotation *notation = &parser->rules->table->schema->notation;
  CwValueType type = parser->column->type;
  CwRange range;
  if (cw_bound_parse (text, type, notation, &range.low))
    {
      if (type == CW_VALUE_TIME)
        range.low.at %= CW_NANOSECONDS_IN_DAY;
      range.high = range.low;
      range.high.beyond = type == CW_VALUE_TIME ? range.low.at + 1 : range.low.beyond;
    }
  else if (is_value || !cw_range_parse (text, type, notation, &range))
    {
      CwText unread = is_value ? text : range.low.text;
      refuse (parser, "when", cw_rules_explain_value (parser->rules, unread, type));
      if (parser->error != NULL && !parser->rules->source->manual)
        cw_value_add_fixes (*parser->error, unread, type, notation);
      return FALSE;
    }
  if (type == CW_VALUE_DATE &&
      !(refine_date (parser, &range.low, FALSE) && refine_date (parser, &range.high, TRUE)))
    return FALSE;
  if (cw_value_type_is_number (type))
    {
      add_amount (parser->test, &range.low);
      add_amount (parser->test, &range.high);
    }

  CwValue from, until;
  cw_range_get_limits (&range, type, &from, &until);
  if (from > until && type != CW_VALUE_TIME)
    return refuse_order (parser);
  add_values (parser, from, from > until ? CW_VALUE_MOST : until);
  if (from > until)
    add_values (parser, CW_VALUE_LEAST, until);
  return TRUE;
}

/* 1,000 is a number even where no file says what its comma marks. */
static gboolean
is_number_in_some_notation (CwText text)
{
  CwNotation notations[CW_MOST_NOTATIONS];
  CwValue value;
  guint n = cw_notation_list_others (&CW_NOTATION_PLAIN, CW_VALUE_REAL, notations);
  while (n > 0 && !cw_value_parse (text, CW_VALUE_REAL, &notations[n - 1], &value))
    n--;
  return n > 0;
}

/* As text, 1.5 would come before 1.25, and 31.01. after 01.02. */
static gboolean
check_type_is_known (const Parser *parser, CwText bound)
{
  const CwNotation *notation = &parser->rules->table->schema->notation;
  const char *type_key = parser->column->type_key, *nick = NULL, *label = NULL;
  CwMoment moment;
  CwValue value;
  if (type_key == NULL)
    return TRUE;
  if (cw_value_parse (bound, CW_VALUE_REAL, notation, &value) ||
      cw_value_parse (bound, CW_VALUE_REAL, &parser->rules->data_notation, &value) ||
      is_number_in_some_notation (bound))
    nick = "real", label = _ ("Read as Numbers");
  else if (cw_value_parse (bound, CW_VALUE_TIME, notation, &value))
    nick = "time", label = _ ("Read as Times");
  else if (cw_date_parse (cw_text_trim (bound), notation, &moment) != CW_DATE_MALFORMED)
    nick = "date", label = _ ("Read as Dates");
  else
    return TRUE;

  refuse (
      parser, type_key,
      g_strdup_printf (
          _ ("Numbers and dates have another order than text. Say in “%s” what the column holds."),
          cw_key_label (type_key)));
  if (parser->error != NULL)
    {
      cw_error_add_fix (*parser->error, label, "types", parser->column->name, nick);
      cw_error_add_fix (*parser->error, _ ("Keep as Text"), "types", parser->column->name, "text");
    }
  return FALSE;
}

/* Sets @order to the place of @text or, with @after, to the next one. */
static gboolean
parse_text_bound (const Parser *parser, CwText text, gboolean after, CwText *order)
{
  CwText bound = unguard (parser, text, "*");
  CwText key = cw_test_order_key (cw_test_text_key (bound, parser->rules->key_flags, parser->arena),
                                  parser->arena);
  char *room = cw_arena_reserve (parser->arena, key.len + 1);
  *(char *) mempcpy (room, key.data, key.len) = '\1';
  *order = cw_arena_commit (parser->arena, key.len + after);
  if (key.len == 0)
    return refuse (
        parser, "when",
        g_strdup (
            _ ("It has nothing to compare with. Write ~ before a sign that stands for itself.")));
  return check_type_is_known (parser, bound);
}

static void
add_text (Parser *parser, CwText text)
{
  CwTestPart *part = add_part (parser, CW_PART_EQUAL);
  CwText key = cw_test_text_key (text, parser->rules->key_flags, parser->arena);
  char *out = (char *) key.data;
  gsize n_stars = 0;
  for (gsize i = 0; i < key.len; i++)
    if (cw_text_has_prefix ((CwText){ key.data + i, key.len - i }, ANY_TEXT))
      {
        *out++ = '*';
        i += strlen (ANY_TEXT) - 1;
        n_stars++;
      }
    else
      *out++ = key.data[i];
  part->key = (CwText){ key.data, out - key.data };
  part->kind = n_stars > 0 ? CW_PART_WILDCARD : CW_PART_EQUAL;
  parser->has_star |= n_stars > 0 && n_stars == part->key.len;
}

static gboolean
parse_text (Parser *parser, CwText text, gboolean is_value)
{
  gsize dots = find_mark (text, "..");
  if (!is_value && (text.data[0] == '<' || text.data[0] == '>'))
    {
      gboolean below = text.data[0] == '<';
      gboolean or_equal = take_prefix (parser, &text, below ? "<=" : ">=");
      if (!or_equal)
        take_prefix (parser, &text, below ? "<" : ">");
      CwTestPart *part = add_part (parser, CW_PART_RANGE);
      part->until.order = cw_arena_copy (parser->arena, cw_text (CW_ORDER_LAST));
      return parse_text_bound (parser, text, below == or_equal,
                               below ? &part->until.order : &part->from.order);
    }

  /* Three dots are an ellipsis. */
  if (!is_value && dots > 0 && dots + 2 < text.len && text.data[dots + 2] != '.')
    {
      if (find_mark (text, "*") < text.len)
        return refuse (
            parser, "when",
            g_strdup (_ (
                "A range cannot have a wildcard. Write its ends in full, or ~ before a sign that stands for itself.")));
      CwTestPart *part = add_part (parser, CW_PART_RANGE);
      CwText high = { text.data + dots + 2, text.len - dots - 2 };
      return parse_text_bound (parser, (CwText){ text.data, dots }, FALSE, &part->from.order) &&
             parse_text_bound (parser, high, TRUE, &part->until.order) &&
             (cw_test_point_compare (&part->from, &part->until) < 0 || refuse_order (parser));
    }
  add_text (parser, unguard (parser, text, ANY_TEXT));
  return TRUE;
}

static gboolean
parse_alternative (Parser *parser, CwText text)
{
  if (text.len == 0 || cw_text_has_prefix (text, "<>"))
    return refuse (
        parser, "when",
        g_strdup (
            text.len == 0
                ? _ ("One side of a | is empty. Write = for an empty cell, or ~| for the bar itself.")
                : _ ("Write <> once, at the start: <>a|b is neither a nor b.")));

  gboolean is_value = take_prefix (parser, &text, "=");
  if (text.len == 0)
    add_part (parser, CW_PART_EQUAL);
  else if (cw_text_equal (text, cw_text ("*")))
    parser->has_star = TRUE;
  else if (parser->column->type == CW_VALUE_TEXT)
    return parse_text (parser, text, is_value);
  else
    return parse_typed (parser, unguard (parser, text, "*"), is_value);
  return TRUE;
}

/* The cell of a key column has no signs but a lone star. */
static gboolean
parse_key (Parser *parser, CwText text)
{
  if (cw_text_equal (text, cw_text ("*")))
    parser->has_star = TRUE;
  else if (parser->column->type == CW_VALUE_TEXT || text.len == 0)
    add_text (parser, text);
  else
    return parse_typed (parser, text, TRUE);
  return TRUE;
}

static gboolean
parse_alternatives (Parser *parser, CwText text)
{
  parser->test->negated = take_prefix (parser, &text, "<>");
  if (text.len == 0)
    return parse_alternative (parser, cw_text ("="));
  for (;;)
    {
      gsize bar = find_mark (text, "|");
      if (!parse_alternative (parser, tidy (parser, (CwText){ text.data, bar })))
        return FALSE;
      if (bar == text.len)
        return TRUE;
      text = (CwText){ text.data + bar + 1, text.len - bar - 1 };
    }
}

gboolean
cw_test_parse (const CwRules *rules, guint row, guint k, CwArena *arena, CwTest *test,
               GError **error)
{
  Parser parser = { rules,          row,          &rules->source->keys[k],
                    .arena = arena, .test = test, .error = error };
  CwText text = parser.whole =
      tidy (&parser, cw_table_get (rules->table, row, parser.column->column));
  gboolean is_key = rules->source->usages[parser.column->column] == CW_USAGE_KEY;
  *test = (CwTest){ .negated = text.len == 0 && !is_key };
  if (test->negated)
    return TRUE;

  /* A range of times over midnight is two parts. */
  gsize room = 1;
  for (gsize i = 0; i < text.len; i++)
    room += text.data[i] == '|';
  room *= parser.column->type == CW_VALUE_TIME ? 2 : 1;
  char *parts = cw_arena_alloc (arena, room * sizeof (CwTestPart) + G_ALIGNOF (CwTestPart));
  test->parts = (CwTestPart *) (parts + -(guintptr) parts % G_ALIGNOF (CwTestPart));
  if (!(is_key ? parse_key : parse_alternatives) (&parser, text))
    return FALSE;
  if (parser.has_star)
    *test = (CwTest){ .negated = !test->negated };
  return TRUE;
}
