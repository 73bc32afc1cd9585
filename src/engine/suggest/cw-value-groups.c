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
  guint32 place;   /* of a family among the families, and later of a name among the groups */
  guint n_members; /* of a name */
} Spelling;

/* The rules' new values come first, then what they replace, then the values by their counts. */
typedef struct
{
  GArray *spellings; /* (element-type Spelling) */
  guint n_of_rules;
  const CwGroupDecisions *decisions;
  GString *buffer;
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
add_rules (Column *column, CwNumberMap *settled)
{
  const CwTable *rules = column->decisions->rules;
  const GArray *new_values = column->decisions->new_values;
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
  for (guint i = 0; new_values != NULL && i < new_values->len; i++)
    {
      const CwValueCount *given = &g_array_index (new_values, CwValueCount, i);
      guint32 number = cw_number_map_get (&names, hash_text (given->value));
      if (number != CW_NO_NUMBER)
        get_spelling (column, number)->count = given->count;
    }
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
gather (Column *column, const CwValueCount *values, guint n)
{
  g_auto (CwNumberMap) settled = { 0 };
  if (column->decisions->rules != NULL)
    add_rules (column, &settled);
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
  for (guint i = 0, n = column->spellings->len; i < n; i++)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 0.25 * i / n, error))
        return FALSE;
      CwSpellingHashes spelling = cw_spelling_of (get_spelling (column, i)->text, column->buffer);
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

/* The name that @spelling gives to a group. Valid until the column's buffer is next used. */
static CwText
write_name (const Column *column, const Spelling *spelling)
{
  if (spelling->value == NOT_A_VALUE)
    return spelling->text;
  GString *name = g_string_truncate (column->buffer, 0);
  CwText text = cw_text_strip (spelling->text, cw_unichar_is_blank);
  for (const char *at = text.data; at < text.data + text.len;)
    {
      gunichar c = cw_utf8_take (&at);
      if (!cw_unichar_is_blank (c))
        g_string_append_unichar (name, c);
      else if (cw_unichar_is_space (c) && name->str[name->len - 1] != ' ')
        g_string_append_c (name, ' ');
    }
  return (CwText){ name->str, name->len };
}

static gboolean
is_refused (const Column *column, guint32 number, guint32 name)
{
  const CwGroupDecisions *decisions = column->decisions;
  return name != number && decisions->is_refused != NULL &&
         decisions->is_refused (decisions->data, get_spelling (column, number)->text,
                                write_name (column, get_spelling (column, name)));
}

/* Each value takes the name of its family. One that the user has refused that name starts a family
 * with the others that are spelt like it. */
static void
name_members (const Column *column)
{
  g_auto (CwNumberMap) refused = { 0 };
  for (guint i = column->n_of_rules; i < column->spellings->len; i++)
    {
      Spelling *spelling = get_spelling (column, i);
      spelling->name = get_spelling (column, spelling->family)->name;
      if (is_refused (column, i, spelling->name))
        {
          guint32 first = cw_number_map_add (&refused, spelling->content, i);
          spelling->name = spelling->family = is_refused (column, i, first) ? i : first;
        }
      get_spelling (column, spelling->name)->n_members++;
    }
}

/* Gives each family its group's name. No member is sure where rules give its family two names. */
static gboolean
name_families (const Column *column, CwMonitor *monitor, GError **error)
{
  g_autoptr (CwNames) names = cw_names_new ();
  g_autoptr (GArray) heads = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint64));
  guint n_fixed = 0;
  for (guint32 i = 0; i < column->spellings->len; i++)
    {
      Spelling *spelling = get_spelling (column, i);
      Spelling *head = get_spelling (column, spelling->family = find_family (column, i));
      if (i < column->n_of_rules && spelling->name != head->name)
        head->content = 0;
      if (spelling != head)
        {
          g_array_index (counts, guint64, head->place) += spelling->count;
          continue;
        }
      head->place = heads->len;
      g_array_append_val (heads, i);
      g_array_append_val (counts,
                          get_spelling (column, i < column->n_of_rules ? head->name : i)->count);
      cw_names_add (names, spelling->text);
      n_fixed += i < column->n_of_rules;
    }
  g_autofree guint32 *leaders =
      cw_find_leaders (names, (const guint64 *) counts->data, heads->len, n_fixed, monitor, error);
  if (leaders == NULL)
    return FALSE;
  for (guint i = n_fixed; i < heads->len; i++)
    {
      guint32 leader = g_array_index (heads, guint32, leaders[i]);
      get_spelling (column, g_array_index (heads, guint32, i))->name =
          leaders[i] < n_fixed ? get_spelling (column, leader)->name : leader;
    }
  return TRUE;
}

static gboolean
is_sure (const Column *column, const Spelling *spelling)
{
  const Spelling *head = get_spelling (column, spelling->family);
  if (head->content == 0 || (spelling->family != spelling->name && head->value != NOT_A_VALUE))
    return FALSE;
  return spelling->content == head->content ||
         cw_is_inversion (spelling->text, head->text, column->buffer) ||
         cw_is_inversion (head->text, spelling->text, column->buffer);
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
      spelling->place = spelling->n_members >= (earlier ? 1 : 2) ? list->len : CW_NO_NUMBER;
      if (spelling->place != CW_NO_NUMBER)
        {
          CwText name = write_name (column, spelling);
          name.data = g_string_chunk_insert_len (groups->names, name.data, (gssize) name.len);
          CwValueGroup group = { name, earlier, TRUE, .members = room };
          g_array_append_val (list, group);
          room += spelling->n_members;
        }
      const Spelling *name = get_spelling (column, spelling->name);
      if (earlier || name->place == CW_NO_NUMBER)
        continue;
      CwValueGroup *group = &g_array_index (list, CwValueGroup, name->place);
      gboolean sure = is_sure (column, spelling);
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
cw_value_groups_find (const CwValueCount *values, guint n, const CwGroupDecisions *decisions,
                      CwMonitor *monitor, GError **error)
{
  g_autoptr (GArray) spellings = g_array_sized_new (FALSE, FALSE, sizeof (Spelling), n);
  g_autoptr (GString) buffer = g_string_new (NULL);
  Column column = { spellings, .decisions = decisions, .buffer = buffer };
  gather (&column, values, n);
  if (!make_families (&column, monitor, error) || !name_families (&column, monitor, error) ||
      !cw_monitor_report (monitor, 1, error))
    return NULL;
  name_members (&column);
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
