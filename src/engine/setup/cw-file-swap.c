#include "setup/cw-file-swap.h"

#include "cw-error.h"
#include "match/conditions/cw-when.h"
#include "match/cw-match-kind.h"
#include "project/cw-column-moves.h"
#include "project/cw-graph.h"
#include "setup/cw-output-names.h"
#include "setup/cw-setup.h"
#include "suggest/cw-renamed-columns.h"

G_DEFINE_FINAL_TYPE (CwFileSwap, cw_file_swap, G_TYPE_OBJECT)

static void
add_name (CwSchema *schema, const char *name)
{
  if (name != NULL && cw_schema_find (schema, name) < 0)
    cw_schema_add (schema, name, NULL, CW_VALUE_TEXT);
}

static void
recall_field (CwSchema *schema, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (cw_field_get_rules (field));
  for (guint i = 0; !cw_field_may_be_new (options) && i < cw_field_count_columns (options); i++)
    add_name (schema, cw_field_name_column (options, i));
  add_name (schema, options->date_field);
  for (guint i = 0; i < tests->schema->n_columns; i++)
    add_name (schema, tests->schema->columns[i].label);
}

/* Where the old file has gone, the project still knows the columns that matter. */
static CwTable *
recall_columns (CwProject *project, CwNode *source)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  CwValueType type;
  CwUsage usage;

  for (guint i = 0; i < cw_read_node_get_n_types (CW_READ_NODE (source)); i++)
    add_name (schema, cw_read_node_get_type_at (CW_READ_NODE (source), i, &type));
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      CwReplaceNode *replace = cw_node_takes_tables (node) ? CW_REPLACE_NODE (node) : NULL;

      if (replace != NULL && cw_project_get_source (project, node, CW_DATA_PORT) == source)
        for (guint k = 0; k < cw_replace_node_get_n_fields (replace); k++)
          recall_field (schema, cw_replace_node_get_field (replace, k));
      for (int k = 0; k < cw_node_count_tables (node); k++)
        {
          CwPort *port = cw_replace_node_get_port (replace, k);

          if (cw_project_get_source (project, node, k) == source)
            for (guint entry = 0; entry < cw_port_get_n_usages (port); entry++)
              add_name (schema, cw_port_get_usage_at (port, entry, &usage));
        }
    }
  return cw_table_new (schema, NULL, NULL);
}

/* Keys that name a part of the old file, where the new one has no such parts. */
static void
drop_part_keys (CwNode *node, const char *path, GCancellable *cancellable)
{
  g_auto (GStrv) sheets = cw_list_sheets (path, cancellable);
  const char *sheet = cw_read_node_get_options (CW_READ_NODE (node))->sheet;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return;
  g_object_set (node, "pattern", NULL, NULL);
  if (sheets[0] == NULL)
    g_object_set (node, "schema", NULL, "table", NULL, "query", NULL, NULL);
  if (sheet != NULL && g_strv_length (sheets) < 2 && g_strcmp0 (sheets[0], sheet) != 0)
    g_object_set (node, "sheet", NULL, NULL);
}

/* Whether renaming the column would change anything. */
static gboolean
is_used (CwFileSwap *self, guint column)
{
  g_autoptr (CwProject) copy = cw_project_copy (self->trial);
  g_autoptr (CwSchema) old = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (CwSchema) renamed = cw_schema_new ("", CW_NOTATION_PLAIN);
  guint64 revision = cw_project_get_revision (copy);

  add_name (old, self->before->schema->columns[column].name);
  add_name (renamed, self->new_columns->pdata[0]);
  cw_project_follow_columns (copy, cw_project_find_node (copy, cw_node_get_id (self->tried)), old,
                             renamed, NULL);
  return cw_project_get_revision (copy) != revision;
}

static void
find_lost (CwFileSwap *self)
{
  const CwSchema *before = self->before->schema;
  const CwSchema *after = self->after->schema;
  g_autofree int *proposed = cw_find_renamed_columns (self->before, self->after);
  g_autofree int *choices = g_new (int, after->n_columns + 1);

  for (guint i = 0; i < after->n_columns; i++)
    {
      gboolean is_new = cw_schema_find (before, after->columns[i].name) < 0;

      choices[i] = is_new ? (int) self->new_columns->len : -1;
      if (is_new)
        g_ptr_array_add (self->new_columns, after->columns[i].name);
    }
  for (guint i = 0; self->new_columns->len > 0 && i < before->n_columns; i++)
    if (cw_schema_find (after, before->columns[i].name) < 0 && is_used (self, i))
      {
        CwLostColumn lost = { before->columns[i].name, proposed[i] >= 0 ? choices[proposed[i]] : -1,
                              i };

        g_array_append_val (self->lost, lost);
      }
}

gboolean
cw_file_swap_compare (CwFileSwap *self, CwProject *copy, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPreview) before = NULL;
  g_autoptr (CwPreview) after = NULL;
  g_autoptr (GVariant) types = NULL;

  self->trial = g_object_ref (copy);
  self->tried = cw_project_find_node (copy, cw_node_get_id (self->node));
  if (!cw_require_file (self->path, error) ||
      (before = cw_sample_node (self->trial, self->tried, cancellable, error)) == NULL)
    return FALSE;
  self->before = before->output != NULL ? cw_table_ref (before->output)
                                        : recall_columns (self->trial, self->tried);
  g_object_set (self->tried, "path", self->path, NULL);
  drop_part_keys (self->tried, self->path, cancellable);

  /* A type for a renamed column is no fault of the new file. */
  g_object_get (self->tried, "types", &types, NULL);
  g_object_set (self->tried, "types", NULL, NULL);
  after = cw_sample_node (self->trial, self->tried, cancellable, error);
  g_object_set (self->tried, "types", types, NULL);
  if (after == NULL || after->output == NULL)
    return after != NULL;
  self->readable = cw_problems_first_error (after->problems) == NULL;
  self->after = cw_table_ref (after->output);
  find_lost (self);
  return TRUE;
}

CwFileSwap *
cw_file_swap_new (CwNode *node, const char *path)
{
  CwFileSwap *self = g_object_new (CW_TYPE_FILE_SWAP, NULL);

  self->node = g_object_ref (node);
  self->path = g_strdup (path);
  return self;
}

static void
move_results (CwFileSwap *self, CwProject *project)
{
  g_autofree char *old = cw_node_dup_file (self->node);
  g_autofree char *old_folder = old != NULL ? g_path_get_dirname (old) : NULL;
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *relative = cw_project_relative_path (project, folder);

  for (guint i = 0; old != NULL && i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = cw_node_has_output (node) ? NULL : cw_node_dup_file (node);
      g_autofree char *plain = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;

      if (g_strcmp0 (plain, old_folder) == 0 &&
          cw_project_find_origin (project, node) == self->node)
        g_object_set (node, "path", relative, NULL);
    }
}

void
cw_file_swap_apply (CwFileSwap *self, gboolean moves_results)
{
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (self->node)));

  if (project == NULL)
    return;
  if (moves_results)
    move_results (self, project);
  g_autofree char *relative = cw_project_relative_path (project, self->path);
  g_object_set (self->node, "path", relative, NULL);
  cw_copy_settings (CW_PART (self->node), CW_PART (self->tried));
  if (self->lost->len == 0)
    return;
  g_autofree int *moves = g_new (int, self->before->schema->n_columns);
  for (guint i = 0; i < self->before->schema->n_columns; i++)
    moves[i] = cw_schema_find (self->after->schema, self->before->schema->columns[i].name);
  for (guint i = 0; i < self->lost->len; i++)
    {
      const CwLostColumn *lost = &g_array_index (self->lost, CwLostColumn, i);

      if (lost->choice < 0)
        continue;
      const char *name = self->new_columns->pdata[lost->choice];
      moves[lost->column] = cw_schema_find (self->after->schema, name);
      cw_project_keep_output_names (project, self->node, lost->name, name);
    }
  cw_project_follow_columns (project, self->node, self->before->schema, self->after->schema, moves);
}

static void
cw_file_swap_finalize (GObject *object)
{
  CwFileSwap *self = CW_FILE_SWAP (object);

  g_object_unref (self->node);
  g_clear_object (&self->trial);
  g_free (self->path);
  g_clear_pointer (&self->before, cw_table_unref);
  g_clear_pointer (&self->after, cw_table_unref);
  g_array_unref (self->lost);
  g_ptr_array_unref (self->new_columns);
  G_OBJECT_CLASS (cw_file_swap_parent_class)->finalize (object);
}

static void
cw_file_swap_class_init (CwFileSwapClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_file_swap_finalize;
}

static void
cw_file_swap_init (CwFileSwap *self)
{
  self->lost = g_array_new (FALSE, FALSE, sizeof (CwLostColumn));
  self->new_columns = g_ptr_array_new_null_terminated (1, NULL, TRUE);
}
