#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/cw-formats.h"
#include "plan/cw-fixes.h"
#include "project/cw-graph.h"
#include "setup/cw-import.h"
#include "setup/cw-labels.h"
#include "suggest/cw-usage-advice.h"

/* The nodes that one item has in one project. */
typedef struct
{
  CwNode *read;
  CwNode *replace; /* (nullable) */
  CwPort *port;    /* (nullable) */
} Added;

typedef struct
{
  char *sheet;
  CwImportRole role;
  Added tried;
  GPtrArray *notes;
  gboolean readable;
  gboolean slow;

  /* For a table, its number in the project itself, and what it seems to be for. */
  guint table;
  CwSchema *data; /* (nullable) */
  guint column;
  CwMatch match;
} Item;

G_DEFINE_FINAL_TYPE (CwImport, cw_import, G_TYPE_OBJECT)

static gboolean
has_method (CwReplaceNode *node, const CwSchema *schema, guint column)
{
  CwField *field = cw_replace_node_find_field (node, schema, column);

  return field != NULL && cw_field_get_options (field)->method != CW_METHOD_NONE;
}

/* @target, (inout) (nullable), is where tables go. */
static gboolean
add_nodes (CwImport *self, CwProject *project, CwImportRole role, CwNode **target, Added *added,
           GError **error)
{
  *added = (Added){ NULL };
  if (role == CW_IMPORT_FLOW)
    {
      added->replace = CW_NODE (cw_project_add_flow (project, self->path, error));
      added->read = cw_project_find_origin (project, added->replace);
      if (*target == NULL)
        *target = added->replace;
    }
  else if (role == CW_IMPORT_TABLE && *target != NULL)
    {
      added->replace = *target;
      added->port = cw_project_add_table (project, CW_REPLACE_NODE (*target), self->path, error);
      if (added->port != NULL)
        added->read = cw_project_find_node (project, cw_port_get_input (added->port));
    }
  else
    added->read = cw_project_add_node (project, CW_TYPE_READ_NODE, self->path, error);
  return added->read != NULL;
}

/* Trying it on a copy */

static gboolean
propose_usages (CwImport *self, Item *item, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPreview) preview =
      cw_sample_node (self->trial, item->tried.replace, cancellable, error);
  guint index = cw_port_get_number (item->tried.port) - 1;
  const CwTable *table = preview != NULL && index < preview->n_ports ? preview->ports[index] : NULL;
  g_autofree CwUsage *usages = NULL;
  int column;

  if (table == NULL)
    return preview != NULL;
  usages = g_new0 (CwUsage, table->schema->n_columns);
  column = cw_suggest_usages (table, preview->input, usages);
  cw_port_set_usages (item->tried.port, table->schema, usages);
  if (column >= 0)
    {
      item->data = cw_schema_ref (preview->input->schema);
      item->column = column;
      item->match = cw_suggest_match (usages, table->schema->n_columns);
    }
  return TRUE;
}

static gboolean
try_item (CwImport *self, Item *item, CwNode **target, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPreview) preview = NULL;

  if (!add_nodes (self, self->trial, item->role, target, &item->tried, error))
    return FALSE;
  CwKeyGroups keys = cw_formats_find_reader (self->path, &CW_READ_OPTIONS_DEFAULT)->keys;
  g_object_set (item->tried.read, keys & CW_KEYS_DATABASE ? "table" : "sheet", item->sheet, NULL);
  item->slow = !cw_set_up_records (item->tried.read, item->notes, cancellable);
  if (item->tried.port != NULL)
    return propose_usages (self, item, cancellable, error);
  preview = cw_set_up_types (self->trial, item->tried.read, item->notes->len > 0, item->notes,
                             cancellable, error);
  item->readable = preview != NULL && cw_problems_first_error (preview->problems) == NULL;
  if (item->role == CW_IMPORT_FLOW && item->readable)
    cw_offer_labels (self->trial, item->tried.replace, item->notes, cancellable);
  return preview != NULL;
}

gboolean
cw_import_try (CwImport *self, CwProject *copy, GCancellable *cancellable, GError **error)
{
  CwNode *target = cw_project_find_node (copy, self->target);
  gboolean going = cw_require_file (self->path, error);

  g_set_object (&self->trial, copy);
  for (guint i = 0; going && i < self->items->len; i++)
    going = try_item (self, &g_array_index (self->items, Item, i), &target, cancellable, error);
  return going;
}

/* Changing the project */

static void
offer_one_result_each (CwImport *self, CwNode *write)
{
  g_autofree char *name = cw_node_dup_display_name (write);
  g_autofree char *folder = g_strdup (cw_node_get_path (write));
  GError *note = cw_notes_add (
      self->notes, write, "name",
      g_strdup_printf (_ ("The folder’s files are joined in one result, “%s”."), name));
  const char *pattern =
      cw_read_node_get_options (CW_READ_NODE (cw_project_find_origin (self->project, write)))
          ->pattern;
  const char *suffix =
      cw_formats_get_result_suffix (pattern != NULL ? pattern + strlen ("*.") : "");
  g_autofree char *each = g_strconcat ("{name}.", suffix, NULL);

  *strrchr (folder, '.') = '\0';
  cw_error_add_fix (note, _ ("One Result for Each"), "path", NULL, folder);
  cw_error_add_fix (note, NULL, "name", NULL, each);
}

static void
take_over (CwImport *self, Item *item, const Added *added)
{
  CwNode *last = cw_project_get_node (self->project, cw_project_get_n_nodes (self->project) - 1);

  cw_copy_settings (CW_PART (added->read), CW_PART (item->tried.read));
  gboolean may_be_cut = FALSE;
  for (guint i = 0; i < item->notes->len; i++)
    {
      CwPlace *place = cw_error_get_place (item->notes->pdata[i]);

      may_be_cut |= g_strcmp0 (place->setting, "widths") == 0;
      g_free (place->node);
      place->node = g_strdup (cw_node_get_id (added->read));
    }
  g_ptr_array_extend_and_steal (self->notes, g_steal_pointer (&item->notes));
  if (item->role == CW_IMPORT_FLOW && item->readable &&
      cw_write_node_get_options (CW_WRITE_NODE (last))->name == NULL)
    offer_one_result_each (self, last);
  if (item->role == CW_IMPORT_FLOW && may_be_cut &&
      cw_write_node_get_options (CW_WRITE_NODE (last))->name != NULL)
    {
      /* The result is CSV, whatever the text of fixed width was called. */
      g_object_set (last, "name", "{name}.csv", NULL);
      cw_project_name_output_after_input (self->project, last);
    }
  if (item->slow)
    g_ptr_array_add (self->slow, added->read);
  if (self->start == NULL)
    self->start = item->role == CW_IMPORT_FLOW && item->readable ? added->replace : added->read;
  if (added->port == NULL)
    return;
  cw_copy_settings (CW_PART (added->port), CW_PART (item->tried.port));
  item->table = cw_port_get_number (added->port);
  if (self->port == NULL)
    self->port = g_object_ref (added->port);
}

void
cw_import_choose_offer (CwImport *self)
{
  for (guint i = 0; self->port != NULL && i < self->items->len; i++)
    {
      Item *item = &g_array_index (self->items, Item, i);
      CwReplaceNode *node = CW_REPLACE_NODE (cw_part_get_owner (CW_PART (self->port)));

      if (item->data == NULL || has_method (node, item->data, item->column))
        continue;
      self->offered = item;
      self->offer = item->data->columns[item->column].name;
      g_set_object (&self->port, cw_replace_node_get_port (node, item->table - 1));
      return;
    }
}

gboolean
cw_import_apply (CwImport *self, GError **error)
{
  CwNode *target = cw_project_find_node (self->project, self->target);

  if (self->target != NULL && (target == NULL || !cw_node_takes_tables (target) ||
                               cw_project_find_node (self->trial, self->target) == NULL))
    return cw_fail (error, CW_ERROR_PROJECT, NULL, _ ("The node has been deleted."));
  for (guint i = 0; i < self->items->len; i++)
    {
      Item *item = &g_array_index (self->items, Item, i);
      Added added;

      if (!add_nodes (self, self->project, item->role, &target, &added, error))
        return FALSE;
      take_over (self, item, &added);
    }
  cw_import_choose_offer (self);
  return TRUE;
}

guint
cw_import_choose_table (CwImport *self, const char *column)
{
  guint first = 0;

  for (guint i = 0; i < self->items->len; i++)
    {
      const Item *item = &g_array_index (self->items, Item, i);

      if (item->data != NULL && cw_schema_find (item->data, column) == (int) item->column)
        return item->table;
      if (first == 0)
        first = item->table;
    }
  return first;
}

/* The offer */

typedef struct
{
  CwSchema *data;
  guint column;
  guint table;
  CwMatch match;
} Use;

static void
use_free (gpointer data)
{
  cw_schema_unref (((Use *) data)->data);
  g_free (data);
}

static void
use_table (CwNode *node, CwField *unused, gconstpointer data)
{
  const Use *use = data;

  g_object_set (cw_replace_node_ensure_field (CW_REPLACE_NODE (node), use->data, use->column),
                "table", use->table, "match", use->match, "method", CW_METHOD_TABLE, NULL);
}

GError *
cw_import_dup_offer (CwImport *self)
{
  static const CwChangeType type = { use_table, use_free };
  const Item *item = self->offered;
  CwPart *node = item != NULL ? cw_part_get_owner (CW_PART (self->port)) : NULL;

  if (node == NULL || cw_part_get_owner (node) == NULL ||
      has_method (CW_REPLACE_NODE (node), item->data, item->column))
    return NULL;

  Use use = { cw_schema_ref (item->data), item->column, cw_port_get_number (self->port),
              item->match };
  GError *note = g_error_new_literal (CW_ERROR, CW_ERROR_NOTE, "");
  cw_error_locate (note, cw_node_get_id (CW_NODE (node)), NULL);
  cw_problem_add_change (note, self->offer, &type, g_memdup2 (&use, sizeof use));
  return note;
}

void
cw_import_accept_offer (CwImport *self)
{
  g_autoptr (GError) offer = cw_import_dup_offer (self);

  if (offer != NULL)
    cw_problem_apply_fix (offer, 0, self->project);
}

/* The object */

static void
item_clear (gpointer data)
{
  Item *item = data;

  g_free (item->sheet);
  g_clear_pointer (&item->notes, g_ptr_array_unref);
  g_clear_pointer (&item->data, cw_schema_unref);
}

static void
cw_import_finalize (GObject *object)
{
  CwImport *self = CW_IMPORT (object);

  g_object_unref (self->project);
  g_clear_object (&self->trial);
  g_free (self->path);
  g_free (self->target);
  g_array_unref (self->items);
  g_ptr_array_unref (self->slow);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_object (&self->port);
  G_OBJECT_CLASS (cw_import_parent_class)->finalize (object);
}

static void
cw_import_class_init (CwImportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_import_finalize;
}

static void
cw_import_init (CwImport *self)
{
  self->items = g_array_new (FALSE, TRUE, sizeof (Item));
  g_array_set_clear_func (self->items, item_clear);
  self->notes = cw_problems_new ();
  self->slow = g_ptr_array_new ();
}

CwImport *
cw_import_new (CwProject *project, const char *path, CwNode *target)
{
  CwImport *self = g_object_new (CW_TYPE_IMPORT, NULL);

  self->project = g_object_ref (project);
  self->path = g_strdup (path);
  self->target = target != NULL ? g_strdup (cw_node_get_id (target)) : NULL;
  return self;
}

void
cw_import_add (CwImport *self, const char *sheet, CwImportRole role)
{
  Item item = { g_strdup (sheet), role, .notes = cw_problems_new () };

  g_array_append_val (self->items, item);
}
