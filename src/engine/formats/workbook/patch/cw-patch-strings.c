/* A shared string that no cell uses any more is emptied. It keeps its place, so that the other
 * sheets can stay as they are. */

#include "formats/workbook/patch/cw-patch.h"

typedef struct
{
  const GArray *uses;
  guint32 index; /* of the next */
} Strings;

static gboolean
take_unused (Strings *strings)
{
  guint32 index = strings->index++;
  return index < strings->uses->len && g_array_index (strings->uses, guint16, index) == 0;
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  if (cw_xml_get_depth (xml) != 2 || !g_str_equal (name, "si") || !take_unused (data))
    return;
  g_autofree char *prefix = cw_text_dup (cw_xml_get_prefix (xml, cw_xml_get_tag (xml).start));
  g_string_append_printf (cw_xml_drop_element (xml), "<%ssi><%st></%st></%ssi>", prefix, prefix,
                          prefix, prefix);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  if (cw_xml_get_depth (xml) == 2)
    cw_xml_pause (xml);
}

/* The fast path, for strings without formatting. */
static void
scan_plain_strings (Strings *strings, CwXml *xml)
{
  guint64 offset;
  const char *start = cw_xml_peek (xml, &offset).data, *scanned = start;
  for (const char *at = start; *at != '\0'; scanned = at)
    {
      while (g_ascii_isspace (*at))
        at++;
      if (!CW_SCAN (at, "<si><t>") && !CW_SCAN (at, "<si><t xml:space=\"preserve\">"))
        break;
      const char *text = at, *end = at = strchrnul (at, '<');
      if (!CW_SCAN (at, "</t></si>"))
        break;
      if (take_unused (strings))
        cw_xml_replace (xml, (CwXmlSpan){ offset + (text - start), offset + (end - start) });
    }
  cw_xml_skip (xml, scanned - start);
}

static gboolean
has_unused_text (const CwPatch *patch)
{
  CwText text;
  for (guint i = 0; i < patch->string_uses->len; i++)
    if (g_array_index (patch->string_uses, guint16, i) == 0 &&
        cw_shared_strings_get (patch->xlsx->strings, i, &text, NULL, NULL) && text.len > 0)
      return TRUE;
  return FALSE;
}

gboolean
cw_patch_strings (CwPatch *patch, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, NULL, "si>" };
  if (!has_unused_text (patch))
    return TRUE;
  const char *part = cw_xlsx_find_part (patch->xlsx, "sharedStrings");
  Strings strings = { patch->string_uses };
  g_autoptr (CwXml) xml = cw_xml_open (patch->xlsx->book.package, part, CW_MAX_SHARED_STRINGS_BYTES,
                                       &handlers, &strings, error);
  if (xml == NULL)
    return FALSE;
  cw_xml_copy_to (xml, cw_package_copy_begin (patch->copy, part));
  while (cw_xml_run (xml, patch->cancellable, NULL))
    {
      scan_plain_strings (&strings, xml);
      if (!cw_package_copy_drain (patch->copy, error))
        return FALSE;
    }
  return cw_xml_finish (xml, patch->cancellable, error) && cw_package_copy_end (patch->copy, error);
}
