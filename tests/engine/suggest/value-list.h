#pragma once

#include "match/cw-rule-table.h"
#include "table/cw-value-counts.h"

/* Counted values from texts with bars between them. A text that ends in ":3" counts three times. */
typedef struct
{
  CwValueCount *values;
  guint n;
  CwColumn *texts;
} ValueList;

static inline ValueList
value_list (const char *barred)
{
  g_auto (GStrv) items = g_strsplit (barred, "|", -1);
  guint n = g_strv_length (items);
  ValueList list = { g_new0 (CwValueCount, n + 1), n, cw_column_new () };
  for (guint i = 0; i < n; i++)
    {
      char *colon = strrchr (items[i], ':');
      list.values[i].count = colon != NULL ? g_ascii_strtoull (colon + 1, NULL, 10) : 1;
      cw_column_append (list.texts, (CwText){ items[i], strcspn (items[i], ":") }, FALSE);
    }
  for (guint i = 0; i < n; i++)
    list.values[i].value = cw_column_get (list.texts, i);
  return list;
}

static inline void
value_list_clear (ValueList *list)
{
  g_free (list->values);
  cw_column_unref (list->texts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ValueList, value_list_clear)

static inline void
append_invented_word (GString *out, GRand *random, guint len)
{
  for (guint i = 0; i < len; i++)
    g_string_append_c (out, (char) g_rand_int_range (random, 'a', 'z' + 1));
}

/* Manual rules from "value>new value|…"; "value>>text" is a same_as rule. */
static inline CwTable *
manual_rules (const char *barred)
{
  g_auto (GStrv) items = g_strsplit (barred, "|", -1);
  g_autofree const char **cells =
      g_new0 (const char *, g_strv_length (items) * CW_MANUAL_N_COLUMNS + 1);
  for (gsize i = 0; items[i] != NULL; i++)
    {
      char *arrow = strchr (items[i], '>');
      gboolean same_as = arrow[1] == '>';
      *arrow = '\0';
      cells[i * CW_MANUAL_N_COLUMNS] = items[i];
      cells[i * CW_MANUAL_N_COLUMNS +
            CW_MANUAL_COLUMN (same_as ? CW_USAGE_SAME_AS : CW_USAGE_REPLACE)] = arrow + 1 + same_as;
    }
  return cw_table_new_from_strings (cw_manual_schema (), cells, g_strv_length (items));
}
