#include "config.h"

#include "project/edits/cw-edited-file.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>

#include "cw-error.h"
#include "formats/cw-format-list.h"
#include "formats/delimited/cw-csv-text.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-output-file.h"
#include "io/bytes/cw-shared-file.h"
#include "io/cw-source-load.h"
#include "io/cw-table-file.h"
#include "project/cw-graph.h"

/* Held from replacing a file until its edits count as saved, or a reader would make them twice. */
static pthread_mutex_t saving_lock = PTHREAD_MUTEX_INITIALIZER;

gboolean
cw_path_is_plain_csv (const char *path, const CwReadOptions *options)
{
  return cw_formats_find_reader (path, options) == &cw_csv_format && !cw_path_is_gzip (path) &&
         options->quotes;
}

gboolean
cw_node_check_editable (CwNode *node, GError **error)
{
  g_autofree char *path = CW_IS_READ_NODE (node) ? cw_node_dup_file (node) : NULL;
  const CwReadOptions *options =
      path != NULL ? cw_read_node_get_options (CW_READ_NODE (node)) : NULL;
  if (path == NULL || !cw_path_is_plain_csv (path, options) ||
      !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return cw_fail (error, CW_ERROR_PROJECT, NULL,
                    _ ("Only a table that comes straight from a plain CSV file can be edited."));

  g_autofree char *name = g_filename_display_basename (path);
  if (!cw_output_file_check (path, NULL))
    return cw_fail (error, CW_ERROR_OUTPUT, NULL, _ ("You may not change %s, or its folder."),
                    name);
  return cw_shared_file_check (&(CwSharedFile){ path, options->encoding }, error);
}

gboolean
cw_cell_check_harmless (CwText cell, const char *name, GError **error)
{
  if (!cw_text_is_live_formula (cell))
    return TRUE;

  /* A test such as "=5" is fine. After a "+", only a function or a link counts. */
  g_autoptr (GString) sum = g_string_append_len (g_string_new ("+"), cell.data, (gssize) cell.len);
  g_autofree char *excerpt = cw_text_excerpt (cell);
  return !cw_text_is_live_formula ((CwText){ sum->str, sum->len }) ||
         cw_fail (
             error, CW_ERROR_RULE, NULL,
             _ ("A spreadsheet that opens %s would run “%s” as a formula. Use a manual rule for it."),
             name, excerpt);
}

static gboolean
check_new_cells (const CwTable *before, const CwTable *after, GArray *origins, GError **error)
{
  for (guint row = 0; row < after->n_rows; row++)
    for (guint i = 0, origin = g_array_index (origins, guint, row); i < after->schema->n_columns;
         i++)
      if ((origin == CW_NO_ROW ||
           !cw_text_equal (cw_table_get (before, origin, i), cw_table_get (after, row, i))) &&
          !cw_cell_check_harmless (cw_table_get (after, row, i), after->schema->origin, error))
        return FALSE;
  return TRUE;
}

/* With a list for the clashes, the text is to be saved, and is checked for that. */
static GBytes *
edit_text (CwTableEdits *self, GBytes *text, const char *name, CwMerge merge,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) edits = cw_table_edits_list_unsaved (self);
  if (edits->len == 0)
    return g_bytes_ref (text);

  /* The names lead to the same header and delimiter as when the edits were made. */
  const CwSchema *known = ((CwRowEdit *) edits->pdata[edits->len - 1])->cells->schema;
  g_autofree const char **names = cw_schema_list_names (known);
  g_autoptr (CwSource) source = cw_csv_text_open (text, name, cw_table_edits_get_options (self),
                                                  &(CwSourceNeeds){ names }, cancellable, error);
  g_autoptr (CwTable) before =
      source != NULL ? cw_source_load_whole (source, cancellable, error) : NULL;
  if (before == NULL)
    return NULL;

  gboolean is_same_table = FALSE;
  for (guint i = 0; i < known->n_columns; i++)
    is_same_table |= cw_schema_find (before->schema, names[i]) >= 0;
  if (!is_same_table)
    {
      cw_fail (
          error, CW_ERROR_FILE, NULL,
          _ ("%s no longer has the columns that you have edited. Put them back, or save and discard your changes to it."),
          name);
      return NULL;
    }

  g_autoptr (GArray) origins = merge.origins = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (CwTable) after = cw_row_edits_apply (edits, before, &merge);
  if (merge.clashes != NULL && !check_new_cells (before, after, origins, error))
    return NULL;
  return cw_csv_text_rewrite (text, source, before, after, &g_array_index (origins, guint, 0));
}

CwSource *
cw_project_open_source (CwProject *project, const char *path, const CwReadOptions *options,
                        const CwSourceNeeds *needs, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) unsaved = cw_project_list_unsaved_tables (project, path);
  if (unsaved->len == 0 || cw_formats_find_reader (path, options) != &cw_csv_format)
    return cw_source_open (path, options, needs, cancellable, error);

  g_autofree char *name = g_filename_display_basename (path);
  pthread_mutex_lock (&saving_lock);
  g_autoptr (GBytes) text = cw_shared_file_read (&(CwSharedFile){ path, options->encoding }, error);
  for (guint i = 0; text != NULL && i < unsaved->len; i++)
    {
      g_autoptr (GBytes) earlier = text;
      text = edit_text (unsaved->pdata[i], earlier, name, (CwMerge){ CW_KEEP_MINE }, cancellable,
                        error);
    }
  pthread_mutex_unlock (&saving_lock);

  CwSource *source =
      text != NULL ? cw_csv_text_open (text, name, options, needs, cancellable, error) : NULL;
  if (source != NULL)
    source->stamp = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, text);
  return source;
}

/* The user may have chosen another since the edits were made, and has seen them in that one. */
static const char *
find_encoding (CwTableEdits *self)
{
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (self)));
  const char *encoding = cw_table_edits_get_options (self)->encoding;
  for (guint i = 0; project != NULL && i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      if (cw_project_find_table_edits (project, node) == self)
        return cw_table_edits_get_options (self)->encoding;
      g_autofree char *path = CW_IS_READ_NODE (node) ? cw_node_dup_file (node) : NULL;
      g_autoptr (GPtrArray) unsaved =
          path != NULL ? cw_project_list_unsaved_tables (project, path) : NULL;
      if (unsaved != NULL && g_ptr_array_find (unsaved, self, NULL))
        encoding = cw_read_node_get_options (CW_READ_NODE (node))->encoding;
    }
  return encoding;
}

typedef struct
{
  CwTableEdits *edits;
  CwKeep keep;
  GStrv settled; /* (nullable) */
  GStrv clashes; /* (nullable): if they are others */
} Saving;

static GBytes *
rewrite_cb (GBytes *text, gpointer data, GError **error)
{
  Saving *saving = data;
  g_autofree char *name =
      g_filename_display_basename (cw_table_edits_get_options (saving->edits)->path);
  g_autoptr (GPtrArray) clashes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GBytes) edited =
      edit_text (saving->edits, text, name, (CwMerge){ CW_KEEP_MINE, clashes }, NULL, error);
  if (edited == NULL || clashes->len == 0)
    return g_steal_pointer (&edited);

  if (saving->settled == NULL ||
      !g_strv_equal ((const char **) saving->settled, (const char **) clashes->pdata))
    {
      saving->clashes = g_strdupv ((char **) clashes->pdata);
      cw_fail (error, CW_ERROR_OUTPUT, NULL,
               ngettext ("Someone else has changed %'u row of %s that you have changed too.",
                         "Someone else has changed %'u rows of %s that you have changed too.",
                         clashes->len),
               clashes->len, name);
      return NULL;
    }
  return saving->keep == CW_KEEP_THEIRS
             ? edit_text (saving->edits, text, name, (CwMerge){ CW_KEEP_THEIRS }, NULL, error)
             : g_steal_pointer (&edited);
}

gboolean
cw_table_edits_save (CwTableEdits *self, CwSettlement *settlement, GError **error)
{
  Saving saving = { self, settlement->keep, settlement->clashes };
  CwSharedFile file = { cw_table_edits_get_options (self)->path, find_encoding (self),
                        .audience = CW_AUDIENCE_OWNER };
  pthread_mutex_lock (&saving_lock);
  gboolean saved = cw_shared_file_update (&file, rewrite_cb, &saving, NULL, error);
  if (saved)
    cw_table_edits_mark_saved (self);
  pthread_mutex_unlock (&saving_lock);
  if (!saved)
    {
      g_strfreev (settlement->clashes);
      settlement->clashes = saving.clashes;
    }
  return saved;
}
