#include "formats/workbook/package/cw-relations.h"

#include "formats/workbook/package/cw-xml.h"

typedef struct
{
  const char *folder;
  const char *type; /* (nullable) */
  GArray *relations;
} Reader;

static gsize
measure_folder (const char *part)
{
  const char *slash = strrchr (part, '/');
  return slash != NULL ? slash + 1 - part : 0;
}

char *
cw_relations_get_part (const char *part)
{
  gsize len = measure_folder (part);
  return g_strdup_printf ("%.*s_rels/%s.rels", (int) len, part, part + len);
}

static void
clear_relation_cb (gpointer data)
{
  CwRelation *relation = data;
  g_free (relation->id);
  g_free (relation->type);
  g_free (relation->target);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Reader *reader = data;
  const char *id = cw_xml_attribute (attributes, "Id");
  const char *type = cw_xml_attribute (attributes, "Type");
  const char *target = cw_xml_attribute (attributes, "Target");
  if (id == NULL || type == NULL || target == NULL ||
      (reader->type != NULL && !g_str_equal (type + measure_folder (type), reader->type)))
    return;
  gboolean is_link = g_str_has_suffix (type, "/hyperlink");
  if (!is_link && g_strcmp0 (cw_xml_attribute (attributes, "TargetMode"), "External") == 0)
    return;
  g_autofree char *forward = g_strdelimit (g_strdup (target), "\\", '/');
  g_autofree char *path = g_canonicalize_filename (forward, reader->folder);
  CwRelation relation = { g_strdup (id), g_strdup (type + measure_folder (type)),
                          g_strdup (is_link ? target : path + 1) };
  g_array_append_val (reader->relations, relation);
}

GArray *
cw_relations_read (CwPackage *package, const char *part, const char *type, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb };
  g_autoptr (GArray) relations = g_array_new (FALSE, FALSE, sizeof (CwRelation));
  g_array_set_clear_func (relations, clear_relation_cb);
  g_autofree char *list = cw_relations_get_part (part);
  g_autofree char *folder = g_strdup_printf ("/%.*s", (int) MIN (measure_folder (part), 256), part);
  if (cw_package_find (package, list) >= 0 &&
      !cw_xml_parse (package, list, &handlers, &(Reader){ folder, type, relations }, error))
    return NULL;
  return g_steal_pointer (&relations);
}

GHashTable *
cw_relations_index (GArray *relations)
{
  GHashTable *by_id = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < relations->len; i++)
    {
      CwRelation *relation = &g_array_index (relations, CwRelation, i);
      g_hash_table_insert (by_id, relation->id, relation);
    }
  return by_id;
}

const char *
cw_relations_find (GArray *relations, const char *type)
{
  for (guint i = 0; i < relations->len; i++)
    if (g_str_equal (g_array_index (relations, CwRelation, i).type, type))
      return g_array_index (relations, CwRelation, i).target;
  return NULL;
}
