#include "match/lookup/cw-codebook.h"

#include "match/range/cw-wildcards.h"
#include "table/cw-text-key.h"

/* Rows that follow each other under one name. */
typedef struct
{
  guint32 first, end;
} Run;

typedef struct
{
  guint number;
  const char *wildcard; /* (nullable): its loose name, where that has a star */
  GArray *runs;         /* (element-type Run) */
} Name;

struct _CwCodebook
{
  GHashTable *names;    /* by loose name */
  GPtrArray *wildcards; /* (element-type Name): some of those */
};

static void
name_free (gpointer data)
{
  Name *name = data;
  g_array_unref (name->runs);
  g_free (name);
}

static Name *
ensure_name (CwCodebook *codebook, CwText cell)
{
  g_autofree char *text = cw_text_dup (cell), *loose = cw_loose_name (text);
  Name *name = g_hash_table_lookup (codebook->names, loose);
  if (name != NULL)
    return name;

  name = g_new (Name, 1);
  *name =
      (Name){ g_hash_table_size (codebook->names), NULL, g_array_new (FALSE, FALSE, sizeof (Run)) };
  if (strchr (loose, '*') != NULL)
    {
      name->wildcard = loose;
      g_ptr_array_add (codebook->wildcards, name);
    }
  g_hash_table_insert (codebook->names, g_steal_pointer (&loose), name);
  return name;
}

CwCodebook *
cw_codebook_new (const CwTable *table, guint column)
{
  CwCodebook *codebook = g_new (CwCodebook, 1);
  codebook->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, name_free);
  codebook->wildcards = g_ptr_array_new ();

  for (guint first = 0, end; first < table->n_rows; first = end)
    {
      CwText cell = cw_table_get (table, first, column);
      for (end = first + 1; end < table->n_rows; end++)
        {
          CwText next = cw_table_get (table, end, column);
          if (!cw_text_is_null (next, TRUE) && !cw_text_equal (next, cell))
            break;
        }
      Run run = { first, end };
      if (!cw_text_is_null (cell, TRUE))
        g_array_append_val (ensure_name (codebook, cell)->runs, run);
    }
  return codebook;
}

void
cw_codebook_free (CwCodebook *codebook)
{
  g_ptr_array_unref (codebook->wildcards);
  g_hash_table_unref (codebook->names);
  g_free (codebook);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return (int) ((const CwOwnRow *) a)->row - (int) ((const CwOwnRow *) b)->row;
}

GArray *
cw_codebook_list_rows (const CwCodebook *codebook, const char *field, GString *fingerprint)
{
  g_autofree char *loose = cw_loose_name (field);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  Name *exact = g_hash_table_lookup (codebook->names, loose);
  if (exact != NULL && exact->wildcard == NULL)
    g_ptr_array_add (names, exact);
  for (guint i = 0; i < codebook->wildcards->len; i++)
    if (cw_wildcard_fits (cw_text (((Name *) codebook->wildcards->pdata[i])->wildcard),
                          cw_text (loose)))
      g_ptr_array_add (names, codebook->wildcards->pdata[i]);

  GArray *rows = g_array_new (FALSE, FALSE, sizeof (CwOwnRow));
  for (guint i = 0; i < names->len; i++)
    {
      const Name *name = names->pdata[i];
      if (fingerprint != NULL)
        g_string_append_printf (fingerprint, "%u,", name->number);
      for (guint k = 0; k < name->runs->len; k++)
        {
          Run run = g_array_index (name->runs, Run, k);
          for (CwOwnRow own = { run.first, name->wildcard != NULL }; own.row < run.end; own.row++)
            g_array_append_val (rows, own);
        }
    }
  if (names->len > 1)
    g_array_sort (rows, compare_rows);
  return rows;
}

gboolean
cw_codebook_drop_rows_of_others (GArray *rows, const CwTable *table, guint column,
                                 const CwSchema *data, const char *field)
{
  int own_column = cw_schema_find (data, field);
  guint n_before = rows->len, n_kept = 0;
  gboolean is_for_other = FALSE;
  for (guint i = 0; i < n_before; i++)
    {
      CwOwnRow own = g_array_index (rows, CwOwnRow, i);
      CwText cell = cw_table_get (table, own.row, column);
      if (!cw_text_is_null (cell, TRUE))
        {
          g_autofree char *name = cw_text_dup (cell);
          int named = cw_schema_find (data, name);
          is_for_other = !own.starred && named >= 0 && named != own_column &&
                         g_str_equal (name, data->columns[named].name);
        }
      if (!is_for_other)
        g_array_index (rows, CwOwnRow, n_kept++) = own;
    }
  g_array_set_size (rows, n_kept);
  return n_kept < n_before;
}
