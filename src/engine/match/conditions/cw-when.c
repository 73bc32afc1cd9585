#include "match/conditions/cw-when.h"

#define WHEN CW_MANUAL_COLUMN (CW_USAGE_WHEN)

/* Takes from @cell all up to one of @ends, which @end is set to, and the one space after that. */
static char *
take_part (CwText *cell, const char *ends, char *end)
{
  GString *part = g_string_new (NULL);
  gsize i = 0;
  for (; i < cell->len && strchr (ends, cell->data[i]) == NULL; i++)
    {
      i += cell->data[i] == '\\' && i + 1 < cell->len && strchr ("\\;:", cell->data[i + 1]) != NULL;
      g_string_append_c (part, cell->data[i]);
    }
  *end = i < cell->len ? cell->data[i++] : '\0';
  i += i < cell->len && cell->data[i] == ' ';
  *cell = (CwText){ cell->data + i, cell->len - i };
  return g_string_free (part, FALSE);
}

GStrv
cw_when_split (CwText cell)
{
  GPtrArray *parts = g_ptr_array_new ();
  while (cell.len > 0)
    {
      char end;
      g_ptr_array_add (parts, take_part (&cell, ":;", &end));
      g_ptr_array_add (parts, end == ':' ? take_part (&cell, ";", &end) : g_strdup (""));
    }
  g_ptr_array_add (parts, NULL);
  return (GStrv) g_ptr_array_free (parts, FALSE);
}

static void
append_part (GString *cell, CwText part, const char *guarded)
{
  for (gsize i = 0; i < part.len; i++)
    {
      if (strchr (guarded, part.data[i]) != NULL)
        g_string_append_c (cell, '\\');
      g_string_append_c (cell, part.data[i]);
    }
}

void
cw_when_append (GString *cell, const char *column, CwText test)
{
  append_part (g_string_append (cell, cell->len > 0 ? "; " : ""), cw_text (column), "\\;:");
  append_part (g_string_append (cell, ": "), test, "\\;");
}

static void
pad (CwColumn *column, guint n_rows)
{
  while (column->n_rows < n_rows)
    cw_column_append (column, cw_text (""), FALSE);
}

CwTable *
cw_manual_rules_get_tests (const CwTable *rules)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  for (guint row = 0; row < rules->n_rows; row++)
    {
      g_auto (GStrv) pairs = cw_when_split (cw_table_get (rules, row, WHEN));
      for (char **pair = pairs; *pair != NULL; pair += 2)
        {
          guint i = 0;
          while (i < columns->len && (((CwColumn *) columns->pdata[i])->n_rows > row ||
                                      !g_str_equal (schema->columns[i].label, *pair)))
            i++;
          if (i == columns->len)
            {
              cw_schema_add (schema, *pair, *pair, CW_VALUE_TEXT);
              g_ptr_array_add (columns, cw_column_new ());
            }
          pad (columns->pdata[i], row);
          cw_column_append (columns->pdata[i], cw_text (pair[1]), FALSE);
        }
    }
  for (guint i = 0; i < columns->len; i++)
    pad (columns->pdata[i], rules->n_rows);
  CwTable *tests = cw_table_new (schema, (CwColumn **) columns->pdata, NULL);
  tests->n_rows = rules->n_rows;
  return tests;
}
