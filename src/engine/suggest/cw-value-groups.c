/* Spellings that share a fingerprint make a family, and families with similar names a group. */

#include "suggest/cw-value-groups.h"

#include <stdlib.h>

#include "match/cw-rule-table.h"
#include "suggest/similar/cw-name-variants.h"
#include "suggest/similar/cw-number-map.h"
#include "suggest/similar/cw-spelling.h"
#include "table/cw-text-key.h"

#define NOT_A_VALUE G_MAXUINT

typedef struct
{
  CwText text;
  guint64 count;
  guint value; /* NOT_A_VALUE for the text of a rule */
  guint64 content;
  guint32 family;  /* a spelling of it that comes earlier, or itself */
  guint32 name;    /* the spelling that names its group; a rule's new value from the start */
  guint32 group;   /* of a name */
  guint n_members; /* of a name */
} Spelling;

/* The rules' new values come first, then what they replace, then the values by their counts. */
typedef struct
{
  GArray *spellings; /* (element-type Spelling) */
  guint n_of_rules;
} Column;

static inline Spelling *
get_spelling (const Column *column, guint number)
{
  return &g_array_index (column->spellings, Spelling, number);
}

static guint64
hash_text (CwText text)
{
  guint64 hash = 0;
  for (gsize i = 0; i < text.len; i++)
    hash = cw_hash_add (hash, (guchar) text.data[i]);
  return hash;
}

static void
add_spelling (Column *column, CwText text, guint64 count, guint value, guint32 name)
{
  Spelling spelling = { text, count, value, .family = column->spellings->len, .name = name };
  g_array_append_val (column->spellings, spelling);
}

static CwText
get_rule_cell (const CwTable *rules, guint row, CwUsage usage)
{
  return cw_table_get (rules, row, CW_MANUAL_COLUMN (usage));
}

/* A dated rule's new value does not hold on every day, and so names no group. */
static void
add_rules (Column *column, const CwTable *rules, CwNumberMap *settled)
{
  g_auto (CwNumberMap) names = { 0 };
  for (guint pass = 0; pass < 2; pass++)
    for (guint row = 0; row < rules->n_rows; row++)
      {
        CwText value = get_rule_cell (rules, row, CW_USAGE_VALUE);
        CwText name = get_rule_cell (rules, row, CW_USAGE_REPLACE);
        cw_number_map_add (settled, hash_text (value), 0);
        if (value.len == 0 || cw_text_is_null (name, TRUE) ||
            get_rule_cell (rules, row, CW_USAGE_VALID_FROM).len > 0 ||
            get_rule_cell (rules, row, CW_USAGE_VALID_UNTIL).len > 0)
          continue;
        guint32 number = cw_number_map_add (&names, hash_text (name), column->spellings->len);
        if (pass == 1 || number == column->spellings->len)
          add_spelling (column, pass == 0 ? name : value, 0, NOT_A_VALUE, number);
      }
  column->n_of_rules = column->spellings->len;
}

static int
most_frequent_cb (gconstpointer a, gconstpointer b)
{
  const Spelling *left = a, *right = b;
  if (left->count != right->count)
    return left->count > right->count ? -1 : 1;
  return (left->value > right->value) - (left->value < right->value);
}

static void
gather (Column *column, const CwValueCount *values, guint n, const CwTable *rules)
{
  g_auto (CwNumberMap) settled = { 0 };
  if (rules != NULL)
    add_rules (column, rules, &settled);
  gboolean sorted = TRUE;
  for (guint i = 0; i < n; i++)
    {
      sorted &= i == 0 || values[i].count <= values[i - 1].count;
      if (!cw_text_is_null (values[i].value, TRUE) &&
          (settled.n == 0 ||
           cw_number_map_get (&settled, hash_text (values[i].value)) == CW_NO_NUMBER))
        add_spelling (column, values[i].value, values[i].count, i, CW_NO_NUMBER);
    }
  if (!sorted && column->spellings->len > column->n_of_rules)
    qsort (get_spelling (column, column->n_of_rules), column->spellings->len - column->n_of_rules,
           sizeof (Spelling), most_frequent_cb);
}

static guint32
find_family (const Column *column, guint32 number)
{
  for (Spelling *spelling; (spelling = get_spelling (column, number))->family != number;)
    number = spelling->family = get_spelling (column, spelling->family)->family;
  return number;
}

static gboolean
make_families (const Column *column, CwMonitor *monitor, GError **error)
{
  g_auto (CwNumberMap) firsts = { 0 };
  g_autoptr (GString) buffer = g_string_new (NULL);
  for (guint i = 0, n = column->spellings->len; i < n; i++)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 0.25 * i / n, error))
        return FALSE;
      CwSpellingHashes spelling = cw_spelling_of (get_spelling (column, i)->text, buffer);
      get_spelling (column, i)->content = spelling.content;
      get_spelling (column, i)->family = i;
      for (guint k = 0; k < CW_N_FINGERPRINTS; k++)
        cw_number_map_expect (&firsts, spelling.fingerprints[k]);
      for (guint k = 0; k < CW_N_FINGERPRINTS; k++)
        {
          guint32 a =
              find_family (column, cw_number_map_add (&firsts, spelling.fingerprints[k], i));
          guint32 b = find_family (column, i);
          get_spelling (column, MAX (a, b))->family = MIN (a, b);
        }
    }
  return TRUE;
}

/* Gives each value its group's name. No member is sure where rules give its family two names. */
static gboolean
name_values (const Column *column, CwMonitor *monitor, GError **error)
{
  g_autoptr (CwNames) names = cw_names_new ();
  g_autoptr (GArray) heads = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_fixed = 0;
  for (guint32 i = 0; i < column->spellings->len; i++)
    {
      Spelling *spelling = get_spelling (column, i);
      Spelling *head = get_spelling (column, spelling->family = find_family (column, i));
      if (i < column->n_of_rules && spelling->name != head->name)
        head->content = 0;
      if (spelling != head)
        continue;
      g_array_append_val (heads, i);
      cw_names_add (names, spelling->text);
      n_fixed += i < column->n_of_rules;
    }
  g_autofree guint32 *leaders = cw_find_leaders (names, heads->len, n_fixed, monitor, error);
  if (leaders == NULL)
    return FALSE;
  for (guint i = n_fixed; i < heads->len; i++)
    {
      guint32 leader = g_array_index (heads, guint32, leaders[i]);
      get_spelling (column, g_array_index (heads, guint32, i))->name =
          leaders[i] < n_fixed ? get_spelling (column, leader)->name : leader;
    }
  for (guint i = column->n_of_rules; i < column->spellings->len; i++)
    {
      Spelling *spelling = get_spelling (column, i);
      spelling->name = get_spelling (column, spelling->family)->name;
      get_spelling (column, spelling->name)->n_members++;
    }
  return TRUE;
}

static int
most_rows_cb (gconstpointer a, gconstpointer b)
{
  const CwValueGroup *left = a, *right = b;
  if (left->count != right->count)
    return left->count > right->count ? -1 : 1;
  return (left->members > right->members) - (left->members < right->members);
}

static CwValueGroups *
list_groups (const Column *column)
{
  CwValueGroups *groups = g_new0 (CwValueGroups, 1);
  g_autoptr (GArray) list = g_array_sized_new (FALSE, FALSE, sizeof (CwValueGroup), 1);
  CwGroupMember *room = groups->members = g_new (CwGroupMember, column->spellings->len + 1);
  groups->names = g_string_chunk_new (4096);
  for (guint i = 0; i < column->spellings->len; i++)
    {
      Spelling *spelling = get_spelling (column, i);
      gboolean earlier = i < column->n_of_rules;
      spelling->group = spelling->n_members >= (earlier ? 1 : 2) ? list->len : CW_NO_NUMBER;
      if (spelling->group != CW_NO_NUMBER)
        {
          CwText name =
              earlier ? spelling->text : cw_text_strip (spelling->text, cw_unichar_is_blank);
          name.data = g_string_chunk_insert_len (groups->names, name.data, (gssize) name.len);
          CwValueGroup group = { name, earlier, TRUE, .members = room };
          g_array_append_val (list, group);
          room += spelling->n_members;
        }
      const Spelling *name = get_spelling (column, spelling->name);
      if (earlier || name->group == CW_NO_NUMBER)
        continue;
      CwValueGroup *group = &g_array_index (list, CwValueGroup, name->group);
      gboolean sure =
          (spelling->family == spelling->name || spelling->family < column->n_of_rules) &&
          spelling->content == get_spelling (column, spelling->family)->content;
      group->members[group->n_members++] = (CwGroupMember){ spelling->value, sure };
      group->count += spelling->count;
      group->sure &= sure;
    }
  g_array_sort (list, most_rows_cb);
  groups->n = list->len;
  groups->groups = g_array_steal (list, NULL);
  return groups;
}

CwValueGroups *
cw_value_groups_find (const CwValueCount *values, guint n, const CwTable *rules, CwMonitor *monitor,
                      GError **error)
{
  g_autoptr (GArray) spellings = g_array_sized_new (FALSE, FALSE, sizeof (Spelling), n);
  Column column = { spellings };
  gather (&column, values, n, rules);
  if (!make_families (&column, monitor, error) || !name_values (&column, monitor, error) ||
      !cw_monitor_report (monitor, 1, error))
    return NULL;
  return list_groups (&column);
}

void
cw_value_groups_free (CwValueGroups *groups)
{
  g_free (groups->groups);
  g_free (groups->members);
  g_string_chunk_free (groups->names);
  g_free (groups);
}
