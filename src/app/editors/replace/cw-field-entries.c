#include "editors/replace/cw-field-entries.h"

#include "widgets/cw-short-name.h"

/* Names may differ at their start too, as "Q1" and "Q2" do before the same long question. */
#define HEAD_CHARS 4

static void
place_field (GArray *entries, const CwSchema *schema, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  for (guint k = 0; k < cw_field_count_columns (options); k++)
    {
      const char *name = cw_field_name_column (options, k);
      int column = schema != NULL ? cw_schema_find (schema, name) : -1;
      CwFieldEntry *entry = column >= 0 ? &g_array_index (entries, CwFieldEntry, column) : NULL;
      if (entry != NULL && entry->field == NULL)
        *entry = (CwFieldEntry){ entry->name, column, field, k == 0 };
      else
        g_array_append_vals (entries, &(CwFieldEntry){ name, -1, field, k == 0 }, 1);
    }
}

static void
place_problem (GArray *entries, const CwSchema *schema, const GError *problem, const char *name)
{
  int column = schema != NULL ? cw_schema_find (schema, name) : -1;
  for (guint i = MAX (column, 0); i < entries->len; i++)
    {
      CwFieldEntry *entry = &g_array_index (entries, CwFieldEntry, i);
      if (column < 0 && !g_str_equal (entry->name, name))
        continue;
      if (entry->problem == NULL ||
          (cw_error_stops_run (problem) && !cw_error_stops_run (entry->problem)))
        entry->problem = problem;
      return;
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(CwFieldEntry *const *) a)->name, (*(CwFieldEntry *const *) b)->name);
}

static void
find_neighbours (GArray *entries)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_sized_new (entries->len);
  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (sorted, &g_array_index (entries, CwFieldEntry, i));
  g_ptr_array_sort (sorted, compare_names);
  for (guint i = 1; i < sorted->len; i++)
    {
      CwFieldEntry *before = sorted->pdata[i - 1], *entry = sorted->pdata[i];
      before->neighbours[i > 1] = entry->name;
      entry->neighbours[0] = before->name;
    }
}

GArray *
cw_field_entries_list (CwReplaceContext *context)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (CwFieldEntry));
  const CwPreview *preview = context->preview;
  const CwSchema *schema = context->schema;
  CwReplaceNode *node = context->node;
  if (preview == NULL)
    return entries;

  for (guint i = 0; schema != NULL && i < schema->n_columns; i++)
    g_array_append_vals (entries, &(CwFieldEntry){ schema->columns[i].name, i }, 1);
  for (guint i = 0, n = cw_replace_node_get_n_fields (node); i < n; i++)
    place_field (entries, schema, cw_replace_node_get_field (node, i));
  for (guint i = 0; i < preview->problems->len; i++)
    {
      const GError *problem = preview->problems->pdata[i];
      const CwPlace *place = cw_error_get_place (problem);
      if (place != NULL && place->field != NULL && problem->code != CW_ERROR_NOTE &&
          g_strcmp0 (place->node, cw_node_get_id (CW_NODE (node))) == 0)
        place_problem (entries, schema, problem, place->field);
    }
  find_neighbours (entries);
  return entries;
}

static gboolean
fits_cb (const char *text, gpointer n_chars)
{
  return g_utf8_strlen (text, -1) <= GPOINTER_TO_UINT (n_chars);
}

static gboolean
starts_like_neighbour (const CwFieldEntry *entry, guint n_chars)
{
  gsize length = g_utf8_offset_to_pointer (entry->name, n_chars) - entry->name;
  for (const char *const *other = entry->neighbours; *other != NULL; other++)
    if (strncmp (entry->name, *other, length) == 0)
      return TRUE;
  return FALSE;
}

char *
cw_field_entry_shorten (const CwFieldEntry *entry, guint n_chars)
{
  const char *name = entry->name;
  n_chars = MAX (n_chars, 3 * HEAD_CHARS);
  if (fits_cb (name, GUINT_TO_POINTER (n_chars)) ||
      !starts_like_neighbour (entry, n_chars - HEAD_CHARS))
    return g_strdup (name);

  g_autofree char *part =
      cw_shorten_name (name, entry->neighbours, fits_cb, GUINT_TO_POINTER (n_chars - HEAD_CHARS));
  if (!g_str_has_prefix (part, "…"))
    return g_strdup (name);
  g_autofree char *head = g_utf8_substring (name, 0, HEAD_CHARS);
  return g_strconcat (head, part, NULL);
}
