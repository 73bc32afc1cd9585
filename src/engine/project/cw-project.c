#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "project/cw-graph.h"
#include "project/cw-paths.h"
#include "project/cw-project-private.h"
#include "project/edits/cw-table-edits.h"

struct _CwProject
{
  CwPart parent_instance;
  GPtrArray *nodes;
  GHashTable *by_id;
  GPtrArray *table_edits;
  char *path;
  char *folder;
  guint64 revision;
  const CwProjectObserver *observer;
  gpointer observer_data;
};

#define PROP_PATH 1
static GParamSpec *path_pspec;

G_DEFINE_FINAL_TYPE (CwProject, cw_project, CW_TYPE_PART)

void
cw_project_use_labels (void)
{
  const GType types[] = { CW_TYPE_READ_NODE, CW_TYPE_REPLACE_NODE, CW_TYPE_WRITE_NODE, CW_TYPE_PORT,
                          CW_TYPE_FIELD };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    g_type_class_ref (types[i]);
  cw_key_labels_enable ();
}

CwProject *
cw_project_new (void)
{
  return g_object_new (CW_TYPE_PROJECT, NULL);
}

CwProject *
cw_project_copy (CwProject *self)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), NULL);
  CwProject *copy = cw_project_new ();
  copy->path = g_strdup (self->path);
  copy->folder = g_strdup (self->folder);
  for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
    {
      CwNode *original = cw_project_get_node (self, i);
      g_autoptr (CwNode) node = cw_node_copy (original, cw_node_get_id (original));
      cw_project_append_node (copy, node);
    }
  for (guint i = 0; i < self->table_edits->len; i++)
    {
      g_ptr_array_add (copy->table_edits, cw_table_edits_copy (self->table_edits->pdata[i]));
      cw_part_set_owner (copy->table_edits->pdata[i], CW_PART (copy));
    }
  copy->revision = self->revision;
  return copy;
}

GPtrArray *
cw_project_get_table_edits (CwProject *self)
{
  return self->table_edits;
}

guint
cw_project_get_n_nodes (CwProject *self)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), 0);
  return self->nodes->len;
}

CwNode *
cw_project_get_node (CwProject *self, guint index)
{
  g_return_val_if_fail (index < cw_project_get_n_nodes (self), NULL);
  return self->nodes->pdata[index];
}

CwNode *
cw_project_find_node (CwProject *self, const char *id)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), NULL);
  return id != NULL ? g_hash_table_lookup (self->by_id, id) : NULL;
}

void
cw_project_append_node (CwProject *self, CwNode *node)
{
  cw_part_insert_child (CW_PART (self), self->nodes, cw_project_get_n_nodes (self), CW_PART (node));
}

void
cw_project_remove_node (CwProject *self, CwNode *node)
{
  guint position;
  gboolean found = g_ptr_array_find (self->nodes, node, &position);
  g_return_if_fail (found);

  for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
    {
      CwNode *target = cw_project_get_node (self, i);
      for (int port = CW_DATA_PORT; port < cw_node_count_tables (target); port++)
        if (cw_project_get_source (self, target, port) == node)
          cw_project_connect (self, NULL, target, port);
    }
  cw_part_remove_child (CW_PART (self), self->nodes, position);
}

guint64
cw_project_get_revision (CwProject *self)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), 0);
  return self->revision;
}

void
cw_project_set_observer (CwProject *self, const CwProjectObserver *observer, gpointer data)
{
  g_return_if_fail (observer == NULL || self->observer == NULL);
  self->observer = observer;
  self->observer_data = data;
}

const char *
cw_project_get_path (CwProject *self)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), NULL);
  return self->path;
}

char *
cw_project_resolve_path (CwProject *self, const char *path)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), NULL);
  if (!cw_path_is_local (path))
    return g_strdup (path);
  return cw_path_resolve (self->folder, path);
}

char *
cw_project_relative_path (CwProject *self, const char *path)
{
  g_return_val_if_fail (CW_IS_PROJECT (self) && path != NULL, NULL);
  return cw_path_is_local (path) ? cw_path_make_relative (self->folder, path) : g_strdup (path);
}

gboolean
cw_project_set_node_path (CwProject *self, const char *id, const char *path, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (self) && id != NULL && path != NULL, FALSE);

  CwNode *node = cw_project_find_node (self, id);
  if (node == NULL || !cw_node_takes_path (node))
    {
      g_autoptr (GString) ids = g_string_new (NULL);
      for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
        if (cw_node_takes_path (cw_project_get_node (self, i)))
          g_string_append_printf (ids, "%s“%s”", ids->len > 0 ? ", " : "",
                                  cw_node_get_id (cw_project_get_node (self, i)));
      return cw_fail (error, CW_ERROR_PROJECT, NULL,
                      _ ("The project has no read or write node “%s”. Choose one of these: %s."),
                      id, ids->str);
    }

  gboolean as_given = *path == '\0' || !cw_path_is_local (path);
  g_autofree char *absolute = as_given ? g_strdup (path) : cw_path_resolve (NULL, path);
  g_object_set (node, "path", absolute, NULL);

  /* An output for each input needs a folder; any other path is one file. */
  if (cw_node_has_input (node) && !g_str_has_suffix (path, "/") &&
      !g_file_test (path, G_FILE_TEST_IS_DIR))
    g_object_set (node, "name", NULL, NULL);
  return TRUE;
}

char *
cw_project_rebase_path (CwProject *self, const char *old_folder, const char *path)
{
  if (!cw_path_is_local (path))
    return g_strdup (path);
  g_autofree char *absolute = cw_path_resolve (old_folder, path);
  return cw_path_make_relative (self->folder, absolute);
}

void
cw_project_rebase_node (CwProject *self, const char *old_folder, CwNode *node)
{
  if (!cw_node_takes_path (node))
    return;
  g_autofree char *rebased = cw_project_rebase_path (self, old_folder, cw_node_get_path (node));
  g_object_set (node, "path", rebased, NULL);
}

static void
move (CwProject *self, const char *path, gboolean follow_files)
{
  g_autofree char *old_path = self->path;
  g_autofree char *old_folder = self->folder;
  self->path = path != NULL ? cw_path_resolve (NULL, path) : NULL;
  self->folder = path != NULL ? cw_path_get_real_folder (self->path) : NULL;

  gboolean moved = g_strcmp0 (self->folder, old_folder) != 0;
  if (moved && follow_files)
    {
      const CwProjectObserver *observer = g_steal_pointer (&self->observer);
      for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
        cw_project_rebase_node (self, old_folder, cw_project_get_node (self, i));
      self->observer = observer;
      if (observer != NULL)
        observer->rebased (old_folder, self->observer_data);
    }
  if (g_strcmp0 (self->path, old_path) != 0)
    g_object_notify_by_pspec (G_OBJECT (self), path_pspec);
  if (moved && !follow_files)
    {
      self->revision++;
      g_signal_emit_by_name (self, "changed");
    }
}

void
cw_project_set_path (CwProject *self, const char *path)
{
  g_return_if_fail (CW_IS_PROJECT (self));
  move (self, path, FALSE);
}

void
cw_project_rebase (CwProject *self, const char *path)
{
  g_return_if_fail (CW_IS_PROJECT (self));
  move (self, path, TRUE);
}

static void
cw_project_edited (CwPart *part, const CwEdit *edit)
{
  CwProject *self = CW_PROJECT (part);
  if (edit->list == self->nodes)
    {
      char *id = (char *) cw_node_get_id (CW_NODE (edit->child));
      if (edit->inserted)
        g_hash_table_replace (self->by_id, id, edit->child);
      else
        g_hash_table_remove (self->by_id, id);
    }
  if (edit->key == NULL || !(edit->key->flags & CW_KEY_COSMETIC))
    self->revision++;
  if (self->observer != NULL)
    self->observer->edited (edit, self->observer_data);
}

static void
cw_project_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, CW_PROJECT (object)->path);
}

static void
cw_project_finalize (GObject *object)
{
  CwProject *self = CW_PROJECT (object);
  g_hash_table_unref (self->by_id);
  cw_part_list_free (self->nodes);
  cw_part_list_free (self->table_edits);
  g_free (self->path);
  g_free (self->folder);
  G_OBJECT_CLASS (cw_project_parent_class)->finalize (object);
}

static void
cw_project_class_init (CwProjectClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = cw_project_get_property;
  object_class->finalize = cw_project_finalize;
  CW_PART_CLASS (klass)->edited = cw_project_edited;

  path_pspec = g_param_spec_string ("path", NULL, NULL, NULL, G_PARAM_READABLE);
  g_object_class_install_property (object_class, PROP_PATH, path_pspec);
}

static void
cw_project_init (CwProject *self)
{
  self->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->table_edits = g_ptr_array_new_with_free_func (g_object_unref);
  self->nodes = g_ptr_array_new_with_free_func (g_object_unref);
}
