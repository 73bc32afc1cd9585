#include "config.h"

#include "setup/cw-labels.h"

#include <glib/gi18n-lib.h>

#include "io/cw-formats.h"
#include "io/cw-table-file.h"
#include "plan/cw-fixes.h"
#include "project/cw-graph.h"

typedef struct
{
  char *node; /* the id of the Replace node */
  const char *sheet;
  CwSchema *codebook;
  CwSchema *data;
  gboolean *labelled; /* by column of the data */
} Offer;

static void
offer_free (gpointer data)
{
  Offer *offer = data;
  g_free (offer->node);
  cw_schema_unref (offer->codebook);
  cw_schema_unref (offer->data);
  g_free (offer->labelled);
  g_free (offer);
}

gboolean
cw_path_may_have_labels (const char *path)
{
  const CwFormatClass *format = cw_formats_find_by_suffix (path);
  return format != NULL && format->labels_sheet != NULL;
}

static void
apply_labels (CwNode *read, CwField *unused, gconstpointer user_data)
{
  const Offer *offer = user_data;
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (read)));
  static const CwUsage usages[] = { CW_USAGE_FIELD, CW_USAGE_VALUE, CW_USAGE_REPLACE };
  CwNode *node = cw_project_find_node (project, offer->node);
  CwNode *data = cw_project_find_origin (project, node);
  g_autofree char *path =
      data != NULL && CW_IS_REPLACE_NODE (node) ? cw_node_dup_file (data) : NULL;
  CwPort *port =
      path != NULL ? cw_project_add_table (project, CW_REPLACE_NODE (node), path, NULL) : NULL;
  if (port == NULL)
    return;

  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (data));
  g_object_set (cw_project_find_node (project, cw_port_get_input (port)), "sheet", offer->sheet,
                "encoding", options->encoding, NULL);
  cw_port_set_usages (port, offer->codebook, usages);
  for (guint i = 0; i < offer->data->n_columns; i++)
    {
      CwField *field = offer->labelled[i]
                           ? cw_replace_node_ensure_field (CW_REPLACE_NODE (node), offer->data, i)
                           : NULL;
      if (field != NULL && cw_field_get_options (field)->method == CW_METHOD_NONE)
        g_object_set (field, "method", CW_METHOD_TABLE, "table", cw_port_get_number (port),
                      "case-sensitive", offer->data->columns[i].type == CW_VALUE_TEXT, NULL);
    }
}

void
cw_offer_labels (CwProject *project, CwNode *node, GPtrArray *notes, GCancellable *cancellable)
{
  CwNode *read = cw_project_find_origin (project, node);
  g_autofree char *path = cw_node_dup_file (read);
  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (read));
  CwReadOptions of_labels = *options;
  of_labels.sheet = (char *) cw_formats_find_reader (path, options)->labels_sheet;
  if (of_labels.sheet == NULL || options->sheet != NULL)
    return;
  g_autoptr (CwTable) labels = cw_table_read_file (path, &of_labels, cancellable, NULL);
  g_autoptr (CwSource) data =
      labels != NULL && labels->n_rows > 0
          ? cw_source_open (path, options, &(CwSourceNeeds){ 0 }, cancellable, NULL)
          : NULL;
  if (data == NULL)
    return;

  Offer *offer = g_new (Offer, 1);
  *offer =
      (Offer){ g_strdup (cw_node_get_id (node)), of_labels.sheet, cw_schema_ref (labels->schema),
               cw_schema_ref (data->schema), g_new0 (gboolean, data->schema->n_columns) };
  for (guint row = 0; row < labels->n_rows; row++)
    {
      g_autofree char *name = cw_text_dup (cw_table_get (labels, row, 0));
      int column = cw_schema_find (data->schema, name);
      if (column >= 0)
        offer->labelled[column] = TRUE;
    }
  GError *note =
      cw_notes_add (notes, read, "sheet",
                    g_strdup_printf (_ ("%s has labels for its codes."), data->origin.name));
  static const CwChangeType type = { apply_labels, offer_free };
  cw_problem_add_change (note, _ ("Apply Labels"), &type, offer);
  cw_error_add_fix (note, _ ("Keep Codes"), NULL, NULL, NULL);
}
