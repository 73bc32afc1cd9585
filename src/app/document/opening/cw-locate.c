#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-memo.h"
#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "document/opening/cw-locate.h"
#include "widgets/cw-task.h"

typedef struct
{
  CwProject *snapshot; /* the task's */
  char *folder;
  char *home;        /* the project's file inside the folder */
  GHashTable *found; /* a node's id → its file */
} Search;

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_free (search->folder);
  g_free (search->home);
  g_hash_table_unref (search->found);
}

static char *
same_name_in (const char *folder, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_build_filename (folder, name, NULL);
}

/* A portal gives a file another inode, so only the contents can tell. */
static gboolean
have_same_contents (const char *one, const char *other)
{
  g_autoptr (GFile) one_file = g_file_new_for_path (one);
  g_autoptr (GFile) other_file = g_file_new_for_path (other);
  g_autoptr (GBytes) one_bytes = g_file_load_bytes (one_file, NULL, NULL, NULL);
  g_autoptr (GBytes) other_bytes = g_file_load_bytes (other_file, NULL, NULL, NULL);

  return one_bytes != NULL && other_bytes != NULL && g_bytes_equal (one_bytes, other_bytes);
}

static void
find_home (Search *search)
{
  const char *path = cw_project_get_path (search->snapshot);
  g_autofree char *home = NULL;

  /* Elsewhere a twin would be a mere copy, which must not stand in for this file. */
  if (path == NULL || !cw_path_is_from_portal (path))
    return;
  home = same_name_in (search->folder, path);

  if (g_str_equal (home, path) || !have_same_contents (home, path))
    return;

  cw_memo_set (CW_MEMO_HOME, path, home);
  cw_project_set_path (search->snapshot, home);
  search->home = g_steal_pointer (&home);
}

/* Returns: (nullable): the file in @folder that a read node should name instead of @path */
static char *
find_input (const char *folder, const char *path)
{
  g_autofree char *candidate = same_name_in (folder, path);

  if (g_file_test (path, G_FILE_TEST_EXISTS)
          ? cw_portal_is_alias (path, candidate) && !g_str_equal (path, candidate)
          : g_file_test (candidate, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&candidate);
  return NULL;
}

/* An output needs only its folder. */
static char *
find_output (const char *folder, CwNode *node, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);

  if (g_file_test (parent, G_FILE_TEST_EXISTS) && !cw_portal_would_lose (node))
    return NULL;
  return cw_write_node_get_options (CW_WRITE_NODE (node))->name != NULL
             ? g_strdup (folder)
             : same_name_in (folder, path);
}

static void
find_file (Search *search, CwNode *node)
{
  g_autofree char *path = cw_node_dup_file (node);
  char *found = NULL;

  if (path != NULL)
    found = cw_node_has_output (node) ? find_input (search->folder, path)
                                      : find_output (search->folder, node, path);
  if (found != NULL)
    g_hash_table_insert (search->found, g_strdup (cw_node_get_id (node)), found);
}

static void
search_folder (CwTask *task)
{
  Search *search = task->data;

  search->snapshot = task->project;
  find_home (search);
  if (g_file_test (search->folder, G_FILE_TEST_IS_DIR))
    for (guint i = 0; i < cw_project_get_n_nodes (search->snapshot); i++)
      find_file (search, cw_project_get_node (search->snapshot, i));
}

void
cw_locate_async (CwProject *project, const char *folder, GCancellable *cancellable,
                 GAsyncReadyCallback callback, gpointer user_data)
{
  static const CwTaskType type = { search_folder, NULL, search_clear, sizeof (Search) };
  Search search = { NULL, g_strdup (folder), NULL,
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  cw_task_run_async (&type, project, project, &search, cancellable, callback, user_data);
}

gboolean
cw_locate_finish (CwProject *project, GAsyncResult *result, GError **error)
{
  CwTask *task = cw_task_finish (result, error);
  Search *search = task != NULL ? task->data : NULL;
  g_autofree char *name = task != NULL ? g_filename_display_basename (search->folder) : NULL;
  GHashTableIter iter;
  gpointer id;
  gpointer path;

  if (task == NULL)
    return FALSE;
  if (search->home == NULL && g_hash_table_size (search->found) == 0)
    return cw_fail (error, CW_ERROR_MISSING_FILE, NULL,
                    _ ("None of the missing files is in the folder “%s”."), name);
  if (search->home != NULL)
    cw_project_set_path (project, search->home);
  g_hash_table_iter_init (&iter, search->found);
  while (g_hash_table_iter_next (&iter, &id, &path))
    {
      CwNode *node = cw_project_find_node (project, id);
      g_autofree char *relative = cw_project_relative_path (project, path);

      if (node != NULL)
        g_object_set (node, "path", relative, NULL);
    }
  return TRUE;
}
