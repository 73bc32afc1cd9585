/* What a test means, without any index. */

#include "match/conditions/cw-test.h"

#include "match/range/cw-wildcards.h"

#define LITERAL_STAR '\xff'
#define LONGEST_COUNT 200

CwText
cw_test_text_key (CwText text, CwSameness flags, CwArena *arena)
{
  CwText key = cw_arena_key (arena, text, flags);
  for (char *c = (char *) key.data; (c = memchr (c, '*', key.data + key.len - c)) != NULL;)
    *c = LITERAL_STAR;
  return key;
}

/* @key with its stars back, and without accents. */
static CwText
make_plain (CwText key, CwArena *arena)
{
  gsize n_ascii = 0;
  while (n_ascii < key.len && (guchar) key.data[n_ascii] < 0x80)
    n_ascii++;
  if (n_ascii == key.len)
    return key;
  key = cw_arena_copy (arena, key);
  for (char *c = (char *) key.data; c < key.data + key.len; c++)
    *c = *c == LITERAL_STAR ? '*' : *c;
  return cw_arena_key (arena, key, cw_sameness (TRUE, FALSE) | CW_SAME_ACCENTS);
}

/* A number becomes a zero, the count of its digits, and those digits. */
CwText
cw_test_order_key (CwText key, CwArena *arena)
{
  key = make_plain (key, arena);
  char *start = cw_arena_reserve (arena, 3 * key.len), *out = start;
  for (const char *c = key.data, *end = c + key.len; c < end;)
    {
      if (!g_ascii_isdigit (*c))
        {
          *out++ = *c++;
          continue;
        }
      while (c < end && *c == '0')
        c++;
      const char *digits = c;
      while (c < end && g_ascii_isdigit (*c))
        c++;
      *out++ = '0';
      gsize count = c - digits;
      for (; count >= LONGEST_COUNT; count -= LONGEST_COUNT)
        *out++ = (char) (LONGEST_COUNT + 1);
      *out++ = (char) (count + 1);
      out = mempcpy (out, digits, c - digits);
    }
  return cw_arena_commit (arena, out - start);
}

int
cw_test_point_compare (const CwTestPoint *a, const CwTestPoint *b)
{
  if (a->value != b->value)
    return a->value < b->value ? -1 : 1;
  return cw_key_compare (a->order, b->order);
}

CwCellForm
cw_test_read_value (const CwRules *rules, guint k, CwText cell, CwValue *value,
                    CwSpelling *spelling)
{
  CwValueType type = rules->source->keys[k].type;
  CwMoment moment;
  *spelling = (CwSpelling){ 0 };
  if (type == CW_VALUE_DATE && cw_moment_parse (cell, &rules->data_notation, &moment))
    *value = (CwValue) moment.day * CW_NANOSECONDS_IN_DAY +
             MIN (moment.nanoseconds, CW_NANOSECONDS_IN_DAY - 1);
  else if (!cw_value_parse_spelled (cell, type, &rules->data_notation, value, spelling))
    {
      *value = 0;
      return cw_text_is_null (cell, TRUE) ? CW_CELL_EMPTY : CW_CELL_UNREADABLE;
    }
  return CW_CELL_VALUE;
}

CwTestedCell
cw_tested_cell_read (const CwRules *rules, guint k, CwText cell, CwArena *arena)
{
  CwTestedCell read = { CW_CELL_VALUE, cw_text (NULL) };
  if (rules->source->keys[k].type != CW_VALUE_TEXT)
    read.form = cw_test_read_value (rules, k, cell, &read.value, &(CwSpelling){ 0 });
  else if ((read.key = cw_test_text_key (cell, rules->key_flags, arena)).len == 0)
    read.form = CW_CELL_EMPTY;
  return read;
}

static gboolean
part_holds (const CwTestPart *part, const CwTestedCell *cell, CwArena *scratch)
{
  if (cell->form == CW_CELL_EMPTY)
    return part->kind == CW_PART_EQUAL && part->key.len == 0;
  if (part->kind != CW_PART_RANGE)
    return cell->key.len > 0 && cw_wildcard_fits (part->key, cell->key);
  CwTestPoint point = { cell->value, cw_test_order_key (cell->key, scratch) };
  return cw_test_point_compare (&part->from, &point) <= 0 &&
         cw_test_point_compare (&point, &part->until) < 0;
}

gboolean
cw_test_holds (const CwTest *test, const CwTestedCell *cell, CwArena *scratch)
{
  for (guint i = 0; i < test->n_parts; i++)
    if (part_holds (&test->parts[i], cell, scratch))
      return !test->negated;
  return test->negated;
}

/* Whether @part holds for the one cell that @equal does. */
static gboolean
holds_equal (const CwTestPart *part, const CwTestPart *equal, CwArena *scratch)
{
  CwTestedCell cell = { equal->key.len > 0 ? CW_CELL_VALUE : CW_CELL_EMPTY, equal->key };
  return part_holds (part, &cell, scratch);
}

static gboolean
is_within (const CwTestPart *inner, const CwTestPart *outer, CwArena *scratch)
{
  if (inner->kind == CW_PART_EQUAL)
    return holds_equal (outer, inner, scratch);
  if (inner->kind != outer->kind)
    return FALSE;
  if (inner->kind == CW_PART_WILDCARD)
    return cw_wildcard_fits (outer->key, inner->key);
  return cw_test_point_compare (&outer->from, &inner->from) <= 0 &&
         cw_test_point_compare (&inner->until, &outer->until) <= 0;
}

static gboolean
may_meet (const CwTestPart *a, const CwTestPart *b, CwArena *scratch)
{
  if (a->kind == CW_PART_EQUAL || b->kind == CW_PART_EQUAL)
    return a->kind == CW_PART_EQUAL ? holds_equal (b, a, scratch) : holds_equal (a, b, scratch);
  return a->kind != CW_PART_RANGE || b->kind != CW_PART_RANGE ||
         (cw_test_point_compare (&a->from, &b->until) < 0 &&
          cw_test_point_compare (&b->from, &a->until) < 0);
}

/* Whether, for every part of @test, having @relation to some part of @other is as @wanted. Each
 * search starts where the last one ended, since long lists tend to be in the same order. */
static gboolean
all_relate (const CwTest *test, const CwTest *other,
            gboolean (*relation) (const CwTestPart *, const CwTestPart *, CwArena *),
            gboolean wanted, CwArena *scratch)
{
  for (guint i = 0, j = 0; i < test->n_parts; i++)
    {
      guint n_left = other->n_parts;
      for (; n_left > 0 && !relation (&test->parts[i], &other->parts[j], scratch); n_left--)
        j = (j + 1) % other->n_parts;
      cw_arena_reset (scratch);
      if ((n_left > 0) != wanted)
        return FALSE;
    }
  return TRUE;
}

gboolean
cw_test_covers (const CwTest *test, const CwTest *other, CwArena *scratch)
{
  if (!test->negated)
    return !other->negated && all_relate (other, test, is_within, TRUE, scratch);
  if (other->negated)
    return all_relate (test, other, is_within, TRUE, scratch);
  return all_relate (test, other, may_meet, FALSE, scratch);
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  const CwTestPart *x = a, *y = b;
  int order = cw_key_compare (x->key, y->key);
  order = order != 0 ? order : cw_test_point_compare (&x->from, &y->from);
  return order != 0 ? order : cw_test_point_compare (&x->until, &y->until);
}

static void
append_text (GString *key, CwText text)
{
  g_string_append_len (key, (const char *) &text.len, sizeof text.len);
  g_string_append_len (key, text.data, (gssize) text.len);
}

void
cw_test_append_key (const CwTest *test, GString *key)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (CwTestPart));
  g_array_sort (g_array_append_vals (parts, test->parts, test->n_parts), compare_parts);
  g_string_append_printf (key, "%d %u ", test->negated, test->n_parts);
  for (guint i = 0; i < parts->len; i++)
    {
      const CwTestPart *part = &g_array_index (parts, CwTestPart, i);
      append_text (key, part->key);
      append_text (key, part->from.order);
      append_text (key, part->until.order);
      g_string_append_len (key, (const char *) &part->from.value, sizeof (CwValue));
      g_string_append_len (key, (const char *) &part->until.value, sizeof (CwValue));
    }
}
