#include "project/cw-column-moves.h"

#include "match/conditions/cw-when.h"
#include "project/cw-column-map.h"
#include "project/cw-field-sets.h"
#include "project/cw-graph.h"
#include "project/cw-project-private.h"

typedef struct
{
  const CwSchema *before;
  const CwSchema *after;
  const int *places;
} Moves;

static int
new_place (const Moves *moves, const char *name)
{
  int column = name != NULL ? cw_schema_find (moves->before, name) : -1;
  if (column >= 0 && moves->places != NULL)
    column = moves->places[column];
  return column < (int) moves->after->n_columns ? column : -1;
}

static const char *
new_name (const Moves *moves, const char *name)
{
  int column = new_place (moves, name);
  if (column < 0 || cw_schema_find (moves->after, name) == column)
    return name;
  return moves->after->columns[column].name;
}

static gboolean
has_moved (const Moves *moves, const char *name)
{
  return new_name (moves, name) != name;
}

/* Renames the columns that are the keys of a map. One that moves in replaces one that has gone. */
static void
follow_map (gpointer part, const char *key, const Moves *moves)
{
  g_autoptr (GVariant) map = NULL;
  g_object_get (part, key, &map, NULL);
  if (map == NULL)
    return;

  g_autoptr (GHashTable) arrivals = g_hash_table_new (g_str_hash, g_str_equal);
  const char *name;
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      g_variant_get_child (map, i, "{&s*}", &name, NULL);
      if (has_moved (moves, name))
        g_hash_table_add (arrivals, (char *) new_name (moves, name));
    }

  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (g_variant_get_type (map));
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      g_autoptr (GVariant) value = NULL;
      g_variant_get_child (map, i, "{&s*}", &name, &value);
      if (has_moved (moves, name) || !g_hash_table_contains (arrivals, name))
        g_variant_builder_add (&entries, "{s*}", new_name (moves, name), value);
    }
  g_object_set (part, key, g_variant_builder_end (&entries), NULL);
}

static gboolean
uses_port (CwField *field, int port)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  return (int) options->table == port + 1 || (int) options->corrections == port + 1;
}

/* A column of keys or tests that "keys" leaves out goes with the data's column of its name, so a
 * move of either needs an entry. */
static void
spell_out_keys (CwReplaceNode *node, CwField *field, const Moves *moves)
{
  for (guint port = 0; port < cw_replace_node_get_n_ports (node); port++)
    {
      CwPort *used = cw_replace_node_get_port (node, port);
      for (guint i = 0; uses_port (field, (int) port) && i < cw_port_get_n_usages (used); i++)
        {
          CwUsage usage;
          const char *name = cw_port_get_usage_at (used, i, &usage);
          if ((usage == CW_USAGE_KEY || usage == CW_USAGE_WHEN) && has_moved (moves, name) &&
              cw_column_map_find (cw_field_get_options (field)->keys, NULL, name) < 0)
            cw_column_map_set (field, "keys", NULL, name, g_variant_new_string (name));
        }
    }
}

static void
follow_table (CwReplaceNode *node, int port, const Moves *moves)
{
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    {
      CwField *field = cw_replace_node_get_field (node, i);
      if (!uses_port (field, port))
        continue;
      spell_out_keys (node, field, moves);
      follow_map (field, "keys", moves);
    }
  follow_map (cw_replace_node_get_port (node, port), "usage", moves);
}

/* A manual test names the data's column itself, unless "keys" pairs that name with one. */
static const char *
new_test_name (CwField *field, const Moves *moves, const char *name)
{
  return cw_column_map_find (cw_field_get_options (field)->keys, NULL, name) < 0
             ? new_name (moves, name)
             : name;
}

static void
follow_tested (CwField *field, const Moves *moves)
{
  g_autoptr (GVariant) list = NULL;
  g_object_get (field, "tested", &list, NULL);
  if (list == NULL)
    return;
  gsize n;
  g_autofree const char **names = g_variant_get_strv (list, &n);
  for (gsize i = 0; i < n; i++)
    names[i] = new_test_name (field, moves, names[i]);
  g_object_set (field, "tested", g_variant_new_strv (names, (gssize) n), NULL);
}

static void
follow_tests (CwField *field, const Moves *moves)
{
  const guint when = CW_MANUAL_COLUMN (CW_USAGE_WHEN);
  const CwTable *rules = cw_field_get_rules (field);
  g_autoptr (CwColumn) cells = cw_column_new ();
  gboolean moved = FALSE;
  for (guint row = 0; row < rules->n_rows; row++)
    {
      g_auto (GStrv) pairs = cw_when_split (cw_table_get (rules, row, when));
      g_autoptr (GString) cell = g_string_new (NULL);
      for (char **pair = pairs; *pair != NULL; pair += 2)
        {
          const char *name = new_test_name (field, moves, *pair);
          cw_when_append (cell, name, cw_text (pair[1]));
          moved |= name != *pair;
        }
      cw_column_append (cells, cw_text (cell->str), FALSE);
    }
  if (!moved)
    return;

  CwColumn *columns[CW_MANUAL_N_COLUMNS];
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = cw_column_ref (i == when ? cells : rules->columns[i]);
  g_autoptr (CwTable) followed = cw_table_new (cw_manual_schema (), columns, NULL);
  cw_field_set_rules (field, followed);
}

/* Renames the columns in a list of names. */
static void
follow_list (gpointer part, const char *key, const Moves *moves)
{
  g_autoptr (GVariant) list = NULL;
  g_object_get (part, key, &list, NULL);
  if (list == NULL)
    return;
  gsize n;
  g_autofree const char **names = g_variant_get_strv (list, &n);
  for (gsize i = 0; i < n; i++)
    names[i] = new_name (moves, names[i]);
  g_object_set (part, key, g_variant_new_strv (names, (gssize) n), NULL);
}

static void
follow_data_in_field (CwReplaceNode *node, CwField *field, const Moves *moves)
{
  spell_out_keys (node, field, moves);
  follow_tests (field, moves);
  follow_tested (field, moves);
  follow_list (field, "also", moves);

  const CwFieldOptions *options = cw_field_get_options (field);
  GVariantBuilder keys = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < cw_column_map_size (options->keys); i++)
    {
      const char *data_column, *key_column = cw_name_map_get_at (options->keys, i, &data_column);
      g_variant_builder_add (&keys, "{ss}", key_column, new_name (moves, data_column));
    }
  g_object_set (field, "keys", g_variant_builder_end (&keys), "date-field",
                new_name (moves, options->date_field), NULL);
}

/* Fields are lifted first and put down after, since two may swap their names. */
static void
follow_data (CwReplaceNode *node, const Moves *moves)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();
  g_autoptr (GPtrArray) lifted = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    g_ptr_array_add (listed, cw_replace_node_get_field (node, i));
  for (guint i = 0; i < listed->len; i++)
    {
      CwField *field = listed->pdata[i];
      const char *name = cw_field_get_options (field)->name;
      follow_data_in_field (node, field, moves);
      if (!has_moved (moves, name))
        continue;
      g_ptr_array_add (lifted, cw_field_new (name));
      cw_part_copy_keys (lifted->pdata[lifted->len - 1], CW_PART (field), NULL);
      cw_replace_node_remove_field (node, field);
    }
  for (guint i = 0; i < lifted->len; i++)
    {
      int column = new_place (moves, cw_field_get_options (lifted->pdata[i])->name);
      const char *const names[] = { moves->after->columns[column].name, NULL };
      cw_replace_node_release (node, names);
      cw_part_copy_keys (CW_PART (cw_replace_node_ensure_field (node, moves->after, column)),
                         lifted->pdata[i], NULL);
    }
  follow_map (node, "columns", moves);
  follow_list (node, "measures", moves);
}

static void
follow_downstream (CwProject *self, CwNode *source, const Moves *moves)
{
  for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
    {
      CwNode *node = cw_project_get_node (self, i);
      for (int port = 0; port < cw_node_count_tables (node); port++)
        if (cw_project_get_source (self, node, port) == source)
          follow_table (CW_REPLACE_NODE (node), port, moves);
      if (!cw_node_takes_tables (node) ||
          cw_project_get_source (self, node, CW_DATA_PORT) != source)
        continue;

      /* A column that the node renames has the same name as ever from there on. */
      g_autofree int *places = g_new (int, moves->before->n_columns);
      GVariant *renames = cw_replace_node_get_columns (CW_REPLACE_NODE (node));
      for (guint column = 0; column < moves->before->n_columns; column++)
        places[column] = cw_name_map_lookup (renames, moves->before, column) != NULL
                             ? -1
                             : new_place (moves, moves->before->columns[column].name);
      follow_data (CW_REPLACE_NODE (node), moves);
      follow_downstream (self, node, &(Moves){ moves->before, moves->after, places });
    }
}

void
cw_project_follow_columns (CwProject *self, CwNode *source, const CwSchema *before,
                           const CwSchema *after, const int *moves)
{
  g_return_if_fail (CW_IS_PROJECT (self) && CW_IS_READ_NODE (source));
  const Moves all = { before, after, moves };
  follow_map (source, "types", &all);
  follow_downstream (self, source, &all);
}
