#include "config.h"

#include "editors/replace/tables/cw-split-offer.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "match/shares/cw-recoder-shares.h"
#include "plan/cw-fixes.h"
#include "suggest/cw-measure-advice.h"

static gboolean
is_summed (CwReplaceContext *context, const CwSchema *data, guint column)
{
  GVariant *list = cw_replace_node_get_measures (context->node);
  g_autofree const char **names = list != NULL ? g_variant_get_strv (list, NULL) : NULL;
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    if (cw_schema_find (data, names[i]) == (int) column)
      return TRUE;
  return FALSE;
}

/* A column that the node replaces cannot be divided too.
 * Returns: (transfer container): the names of the amounts that each part repeats */
static GPtrArray *
list_repeated (CwReplaceContext *context)
{
  GPtrArray *names = g_ptr_array_new ();
  const CwTable *rows = context->preview != NULL ? context->preview->input : NULL;
  g_autoptr (GArray) columns = rows != NULL ? cw_suggest_amounts_to_divide (rows) : NULL;
  for (guint i = 0; columns != NULL && i < columns->len; i++)
    {
      guint column = g_array_index (columns, guint, i);
      if (!is_summed (context, rows->schema, column) &&
          cw_preview_find_field (context->preview, column) == NULL)
        g_ptr_array_add (names, rows->schema->columns[column].name);
    }
  return names;
}

GError *
cw_split_offer_new (CwReplaceContext *context)
{
  if (context->recoder == NULL || cw_recoder_get_most_parts (context->recoder) == 1)
    return NULL;
  GError *note = NULL;
  g_autoptr (GPtrArray) names = list_repeated (context);
  const char *equal =
      cw_recoder_has_equal_shares (context->recoder)
          ? _ ("No shares are given, so the new values of a split row get equal shares.")
          : NULL;
  if (names->len == 0)
    return equal != NULL ? g_error_new_literal (CW_ERROR, CW_ERROR_NOTE, equal) : NULL;

  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (list, "%s“%s”", i > 0 ? ", " : "", (char *) names->pdata[i]);
  /* Translators: the names of one or more columns, in quotes */
  cw_fail (&note, CW_ERROR_NOTE, NULL, _ ("Each part of a split row repeats all of %s."),
           list->str);
  if (equal != NULL)
    cw_error_append (note, equal);
  const char *node = cw_node_get_id (CW_NODE (context->node));
  const CwSchema *data = context->schema;
  cw_error_locate (note, node, cw_field_get_options (context->field)->name);
  for (guint i = 0; i < names->len; i++)
    cw_problem_offer_summing (
        note, i == 0 ? _ ("Divide by Shares") : NULL, node, names->pdata[i],
        !cw_value_type_is_number (data->columns[cw_schema_find (data, names->pdata[i])].type));
  return note;
}
