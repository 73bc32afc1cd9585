#include "formats/workbook/patch/cw-patch-layout.h"

static const char *
get_part (const CwLinkPatch *self)
{
  return cw_workbook_get_sheet (&self->patch->xlsx->book, self->patch->sheet)->part;
}

/* Excel repairs a list without links, so its tag waits for the first that is kept. */
static void
start_list (CwLinkPatch *self, CwXml *xml)
{
  GError *error = NULL;
  self->relations =
      cw_relations_read (self->patch->xlsx->book.package, get_part (self), "hyperlink", &error);
  if (self->relations == NULL)
    {
      g_propagate_error (cw_xml_stop (xml), error);
      return;
    }

  self->by_id = cw_relations_index (self->relations);
  self->dropped = g_hash_table_new (g_str_hash, g_str_equal);
  self->kept = g_hash_table_new (g_str_hash, g_str_equal);
  self->list_start = cw_text_dup (cw_xml_get_bytes (xml, cw_xml_get_tag (xml)));
  cw_xml_replace (xml, cw_xml_get_tag (xml));
}

static gboolean
names_old_value (const CwLinkPatch *self, const char *text)
{
  return cw_old_values_search (self->patch->old_values, cw_text (text), CW_SEARCH_ANY, NULL, NULL);
}

/* A mail address or a telephone number gives a name away in any spelling. */
static gboolean
gives_away (const CwLinkPatch *self, const char **attributes, const char *address)
{
  g_autofree char *words = address != NULL ? cw_address_get_words (address) : NULL;
  const char *scheme = address != NULL ? g_uri_peek_scheme (address) : NULL;
  return g_strcmp0 (scheme, "mailto") == 0 || g_strcmp0 (scheme, "tel") == 0 ||
         names_old_value (self, words) ||
         names_old_value (self, cw_xml_attribute (attributes, "location"));
}

/* Only some programs show a link's own text, and then in place of the cell's new one. */
static gboolean
patch_link (CwLinkPatch *self, CwXml *xml, const char **attributes)
{
  const char *id = cw_xml_attribute (attributes, "id");
  const CwRelation *relation = id != NULL ? g_hash_table_lookup (self->by_id, id) : NULL;
  const char *address = relation != NULL ? relation->target : NULL;
  CwCellRange range;
  gboolean edited = cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &range) &&
                    range.bottom >= self->patch->place.first_row &&
                    cw_patch_edits (self->patch, range);
  gboolean tidied = edited && range.top == range.bottom && range.left == range.right &&
                    cw_cell_set_meets (self->patch->tidied, range);
  gboolean dropped = edited && !tidied && gives_away (self, attributes, address);
  if (address != NULL)
    g_hash_table_add (dropped ? self->dropped : self->kept, relation->id);
  if (dropped)
    {
      self->patch->n_lost_links++;
      cw_xml_drop_element (xml);
      return TRUE;
    }

  guint64 start = cw_xml_get_tag (xml).start;
  if (self->list_start != NULL)
    g_string_append (cw_xml_replace (xml, (CwXmlSpan){ start, start }), self->list_start);
  g_clear_pointer (&self->list_start, g_free);
  gboolean tip = names_old_value (self, cw_xml_attribute (attributes, "tooltip"));
  if (edited)
    cw_xml_rewrite_tag (xml, attributes,
                        (const char *[]){ "display", tip ? "tooltip" : NULL, NULL }, "");
  return edited;
}

gboolean
cw_link_patch_start (CwLinkPatch *self, CwXml *xml, const char *name, const char **attributes)
{
  if (self->relations == NULL && g_str_equal (name, "hyperlinks"))
    start_list (self, xml);
  return self->relations != NULL && g_str_equal (name, "hyperlink") &&
         patch_link (self, xml, attributes);
}

void
cw_link_patch_end (CwLinkPatch *self, CwXml *xml, const char *name)
{
  if (self->list_start == NULL || !g_str_equal (name, "hyperlinks"))
    return;
  cw_xml_replace (xml, cw_xml_get_tag (xml));
  g_clear_pointer (&self->list_start, g_free);
}

static gboolean
is_kept_cb (gpointer id, gpointer value, gpointer kept)
{
  return g_hash_table_contains (kept, id);
}

gboolean
cw_link_patch_finish (CwLinkPatch *self, GError **error)
{
  if (self->relations == NULL)
    return TRUE;
  g_hash_table_foreach_remove (self->dropped, is_kept_cb, self->kept);
  return cw_package_copy_drop_relations (self->patch->copy, get_part (self), self->dropped, error);
}

void
cw_link_patch_clear (CwLinkPatch *self)
{
  g_clear_pointer (&self->by_id, g_hash_table_unref);
  g_clear_pointer (&self->dropped, g_hash_table_unref);
  g_clear_pointer (&self->kept, g_hash_table_unref);
  g_clear_pointer (&self->relations, g_array_unref);
  g_clear_pointer (&self->list_start, g_free);
}
