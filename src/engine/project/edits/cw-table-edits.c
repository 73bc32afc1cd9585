#include "project/edits/cw-table-edits.h"

#include <pthread.h>

#include "io/bytes/cw-file-identity.h"
#include "project/cw-graph.h"
#include "project/cw-project-private.h"

#define DRAFT_FORMAT "a(sa" CW_ROW_EDIT_FORMAT ")"

typedef struct
{
  int parent; /* always an earlier step */
  CwRowEdit *edit;
  CwEditPlace place;
} Step;

typedef struct
{
  CwProject *reader; /* of one node, which reads the file */
  char *reading;     /* that node's fingerprint */
  pthread_mutex_t lock;
  GPtrArray *steps; /* (element-type Step): step n is at n - 1 */
  int saved;
} Tree;

struct _CwTableEdits
{
  CwPart parent_instance;
  Tree *tree;
  int step;
};

G_DEFINE_FINAL_TYPE (CwTableEdits, cw_table_edits, CW_TYPE_PART)

/* They leave the cells of a file as they are. */
static const char *const other_keys[] = { "id",           "path",       "types",    "decimal",
                                          "thousands",    "date_order", "language", "first_year",
                                          "serial_dates", NULL };

static void
step_free (gpointer data)
{
  Step *step = data;
  cw_row_edit_unref (step->edit);
  g_free (step->place.node);
  g_free (step->place.field);
  g_free (step);
}

static void
tree_clear (gpointer data)
{
  Tree *tree = data;
  g_object_unref (tree->reader);
  g_free (tree->reading);
  g_ptr_array_unref (tree->steps);
  pthread_mutex_destroy (&tree->lock);
}

static const Step *
get_step (Tree *tree, int number)
{
  pthread_mutex_lock (&tree->lock);
  const Step *step = tree->steps->pdata[number - 1];
  pthread_mutex_unlock (&tree->lock);
  return step;
}

/* Takes @edit. Returns the step's number. */
static int
add_step (Tree *tree, int parent, CwRowEdit *edit, const CwEditPlace *place)
{
  Step step = { parent,
                edit,
                { g_strdup (place->node), g_strdup (place->field), place->corrections,
                  g_array_index (edit->steps, CwRowStep, 0).position } };
  pthread_mutex_lock (&tree->lock);
  g_ptr_array_add (tree->steps, g_memdup2 (&step, sizeof step));
  int number = (int) tree->steps->len;
  pthread_mutex_unlock (&tree->lock);
  return number;
}

/* Back to where the two branches part, and on from there. */
static GPtrArray *
list_way (Tree *tree, int from, int to)
{
  GPtrArray *way = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_row_edit_unref);
  for (int n_back = 0; from != to;)
    {
      gboolean back = from > to;
      const Step *step = get_step (tree, MAX (from, to));
      g_ptr_array_insert (way, n_back,
                          back ? cw_row_edit_invert (step->edit) : cw_row_edit_ref (step->edit));
      n_back += back;
      *(back ? &from : &to) = step->parent;
    }
  return way;
}

void
cw_table_edits_record (CwTableEdits *self, const CwTable *before, const CwTable *after,
                       GArray *keys, const CwEditPlace *place)
{
  CwRowEdit *edit = cw_row_edit_new (before, after, keys), *joined = NULL;
  if (edit == NULL)
    return;

  /* What a row held between two key presses must not be compared with the work of others. */
  int parent = self->step;
  const Step *last =
      parent > g_atomic_int_get (&self->tree->saved) ? get_step (self->tree, parent) : NULL;
  if (last != NULL && cw_row_edit_join (last->edit, edit, &joined))
    {
      cw_row_edit_unref (edit);
      edit = joined;
      parent = last->parent;
    }
  g_object_set (self, "step", edit != NULL ? add_step (self->tree, parent, edit, place) : parent,
                NULL);
}

int
cw_table_edits_get_step (CwTableEdits *self)
{
  return self->step;
}

const CwEditPlace *
cw_table_edits_get_place (CwTableEdits *self, int step, int other)
{
  return MAX (step, other) > 0 ? &get_step (self->tree, MAX (step, other))->place : NULL;
}

CwTable *
cw_table_edits_catch_up (CwTableEdits *self, CwTable *table, int since)
{
  g_autoptr (GPtrArray) way = list_way (self->tree, since, self->step);
  return way->len > 0 ? cw_row_edits_apply (way, table, &(CwMerge){ CW_KEEP_MINE })
                      : cw_table_ref (table);
}

GPtrArray *
cw_table_edits_list_unsaved (CwTableEdits *self)
{
  return list_way (self->tree, g_atomic_int_get (&self->tree->saved), self->step);
}

gboolean
cw_table_edits_are_unsaved (CwTableEdits *self)
{
  return g_atomic_int_get (&self->tree->saved) != self->step;
}

void
cw_table_edits_mark_saved (CwTableEdits *self)
{
  g_atomic_int_set (&self->tree->saved, self->step);
}

void
cw_table_edits_discard (CwTableEdits *self)
{
  g_object_set (self, "step", g_atomic_int_get (&self->tree->saved), NULL);
}

const CwReadOptions *
cw_table_edits_get_options (CwTableEdits *self)
{
  return cw_read_node_get_options (CW_READ_NODE (cw_project_get_node (self->tree->reader, 0)));
}

CwTableEdits *
cw_table_edits_copy (CwTableEdits *self)
{
  CwTableEdits *copy = g_object_new (CW_TYPE_TABLE_EDITS, NULL);
  copy->tree = g_atomic_rc_box_acquire (self->tree);
  copy->step = self->step;
  return copy;
}

/* The project's list */

static gboolean
is_of_file (CwTableEdits *self, const char *path)
{
  const char *own = cw_table_edits_get_options (self)->path;
  if (path == NULL || g_str_equal (path, own))
    return path != NULL;
  g_autofree char *real = cw_file_find_real_path (path);
  g_autofree char *own_real = cw_file_find_real_path (own);
  return g_str_equal (real, own_real);
}

static gboolean
is_read_by (CwTableEdits *self, CwNode *node)
{
  g_autofree char *path = CW_IS_READ_NODE (node) ? cw_node_dup_file (node) : NULL;
  return is_of_file (self, path);
}

static char *
describe_reading (CwNode *node)
{
  GString *reading = g_string_new (NULL);
  cw_part_append_fingerprint (CW_PART (node), reading, other_keys);
  return g_string_free (reading, FALSE);
}

CwTableEdits *
cw_project_find_table_edits (CwProject *self, CwNode *node)
{
  GPtrArray *all = cw_project_get_table_edits (self);
  g_autofree char *reading = all->len > 0 && node != NULL ? describe_reading (node) : NULL;
  for (guint i = 0; reading != NULL && i < all->len; i++)
    if (g_str_equal (reading, CW_TABLE_EDITS (all->pdata[i])->tree->reading) &&
        is_read_by (all->pdata[i], node))
      return all->pdata[i];
  return NULL;
}

static CwTableEdits *
add_edits (CwProject *project, CwProject *reader)
{
  CwTableEdits *self = g_object_new (CW_TYPE_TABLE_EDITS, NULL);
  self->tree = g_atomic_rc_box_new0 (Tree);
  self->tree->reader = g_object_ref (reader);
  self->tree->reading = describe_reading (cw_project_get_node (reader, 0));
  self->tree->steps = g_ptr_array_new_with_free_func (step_free);
  pthread_mutex_init (&self->tree->lock, NULL);
  cw_part_set_owner (CW_PART (self), CW_PART (project));
  g_ptr_array_add (cw_project_get_table_edits (project), self);
  return self;
}

CwTableEdits *
cw_project_ensure_table_edits (CwProject *self, CwReadNode *node)
{
  CwTableEdits *found = cw_project_find_table_edits (self, CW_NODE (node));
  if (found != NULL)
    return found;
  g_autoptr (CwProject) reader = cw_project_new ();
  g_autoptr (CwNode) copy = cw_node_copy (CW_NODE (node), "table");
  g_autofree char *path = cw_node_dup_file (CW_NODE (node));
  g_object_set (copy, "path", path, NULL);
  cw_project_append_node (reader, copy);
  return add_edits (self, reader);
}

GPtrArray *
cw_project_list_unsaved_tables (CwProject *self, const char *path)
{
  GPtrArray *all = cw_project_get_table_edits (self), *unsaved = g_ptr_array_new ();
  for (guint i = 0; i < all->len; i++)
    {
      if (!cw_table_edits_are_unsaved (all->pdata[i]))
        continue;
      gboolean wanted = is_of_file (all->pdata[i], path);
      for (guint k = 0; path == NULL && !wanted && k < cw_project_get_n_nodes (self); k++)
        wanted = is_read_by (all->pdata[i], cw_project_get_node (self, k));
      if (wanted)
        g_ptr_array_add (unsaved, all->pdata[i]);
    }
  return unsaved;
}

/* Drafts */

char *
cw_project_dup_table_edits (CwProject *self)
{
  g_autoptr (GPtrArray) unsaved = cw_project_list_unsaved_tables (self, NULL);
  GVariantBuilder tables = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (DRAFT_FORMAT));
  for (guint i = 0; i < unsaved->len; i++)
    {
      CwTableEdits *table = unsaved->pdata[i];
      g_autoptr (GPtrArray) way = cw_table_edits_list_unsaved (table);
      g_autofree char *json = cw_project_to_json (table->tree->reader, NULL);
      GVariantBuilder edits = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" CW_ROW_EDIT_FORMAT));
      for (guint k = 0; k < way->len; k++)
        g_variant_builder_add_value (&edits, cw_row_edit_to_variant (way->pdata[k]));
      g_variant_builder_add (&tables, "(s@*)", json != NULL ? json : "",
                             g_variant_builder_end (&edits));
    }
  g_autoptr (GVariant) draft = g_variant_ref_sink (g_variant_builder_end (&tables));
  return g_base64_encode (g_variant_get_data (draft), g_variant_get_size (draft));
}

void
cw_project_restore_table_edits (CwProject *self, const char *text)
{
  gsize size = 0;
  guchar *data = g_base64_decode (text, &size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  g_autoptr (GVariant) draft =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (DRAFT_FORMAT), bytes, FALSE));
  for (gsize i = 0; i < g_variant_n_children (draft); i++)
    {
      g_autofree char *json = NULL;
      g_autoptr (GVariant) edits = NULL;
      g_variant_get_child (draft, i, "(s@*)", &json, &edits);
      g_autoptr (CwProject) reader = cw_project_from_json (json, -1, NULL, NULL);
      if (reader == NULL || cw_project_get_n_nodes (reader) != 1 ||
          cw_node_get_read_path (cw_project_get_node (reader, 0)) == NULL)
        continue;
      CwTableEdits *table = add_edits (self, reader);
      for (gsize k = 0; k < g_variant_n_children (edits); k++)
        {
          g_autoptr (GVariant) child = g_variant_get_child_value (edits, k);
          CwRowEdit *edit = cw_row_edit_from_variant (child);
          if (edit != NULL)
            table->step = add_step (table->tree, table->step, edit, &(CwEditPlace){ 0 });
        }
    }
}

static void
cw_table_edits_finalize (GObject *object)
{
  g_atomic_rc_box_release_full (CW_TABLE_EDITS (object)->tree, tree_clear);
  G_OBJECT_CLASS (cw_table_edits_parent_class)->finalize (object);
}

static void
cw_table_edits_class_init (CwTableEditsClass *klass)
{
  const CwKey key = { "step", CW_KEY_INT, G_STRUCT_OFFSET (CwTableEdits, step) };
  cw_part_class_install_keys (klass, &key, 1);
  G_OBJECT_CLASS (klass)->finalize = cw_table_edits_finalize;
}

static void
cw_table_edits_init (CwTableEdits *self)
{
}
