#include "config.h"

#include "widgets/cw-visible-text.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"

#define MAX_CHARACTERS 300
#define ZERO_WIDTH_NON_JOINER 0x200c
#define ZERO_WIDTH_JOINER 0x200d

static void
add_attribute (PangoAttrList *attributes, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_change (attributes, attribute);
}

static gboolean
is_ordinary_space (CwText text, const char *at)
{
  return at > text.data && at + 1 < text.data + text.len && at[-1] != ' ' && at[1] != ' ';
}

/* Russian, for one, writes a count with a narrow space. */
static gboolean
is_thousands_mark (CwText text, const char *at)
{
  const char *next = g_utf8_next_char (at);

  return at > text.data && next < text.data + text.len && g_ascii_isdigit (at[-1]) &&
         g_ascii_isdigit (*next) &&
         g_utf8_get_char (at) == g_utf8_get_char (cw_get_thousands_mark ());
}

/* Returns FALSE for a character that shows by itself. */
static gboolean
append_sign (GString *out, CwText text, const char *at)
{
  gunichar c = g_utf8_get_char (at);
  GUnicodeType type = g_unichar_type (c);

  if (c == ' ' ? is_ordinary_space (text, at) : is_thousands_mark (text, at))
    return FALSE;
  /* Joiners are a normal part of emoji and of many scripts, so there they get no sign. */
  if ((c == ZERO_WIDTH_JOINER || c == ZERO_WIDTH_NON_JOINER) && at > text.data && at[-1] & 0x80)
    return FALSE;

  if (c == ' ')
    g_string_append (out, "·");
  else if (c == '\t')
    g_string_append (out, "→");
  else if (c == '\n' || c == '\r')
    g_string_append (out, c == '\n' && at > text.data && at[-1] == '\r' ? "" : "¶");
  else if (type == G_UNICODE_SPACE_SEPARATOR)
    g_string_append (out, "°");
  else if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR)
    g_string_append_printf (out, "U+%04X", c);
  else
    return FALSE;
  return TRUE;
}

char *
cw_visible_text (CwText text, PangoAttrList *attributes)
{
  GString *out = g_string_sized_new (MIN (text.len, MAX_CHARACTERS));
  const char *at = text.data, *end = text.data + text.len;

  for (int i = 0; i < MAX_CHARACTERS && at < end; i++, at = g_utf8_next_char (at))
    {
      gsize start = out->len;
      if (g_ascii_isgraph (*at) || !append_sign (out, text, at))
        g_string_append_len (out, at, g_utf8_next_char (at) - at);
      else if (attributes != NULL)
        {
          add_attribute (attributes, pango_attr_background_new (0x8000, 0x8000, 0x8000), start,
                         out->len);
          add_attribute (attributes, pango_attr_background_alpha_new (0x4000), start, out->len);
        }
    }
  if (at < end)
    g_string_append (out, "…");
  return g_string_free (out, FALSE);
}

void
cw_label_set_visible_text (GtkLabel *label, CwText text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *shown = cw_visible_text (text, attributes);

  if (text.len == 0)
    {
      pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
      pango_attr_list_insert (attributes, pango_attr_foreground_alpha_new (0x9000));
    }
  gtk_label_set_text (label, text.len > 0 ? shown : C_ ("cell", "empty"));
  gtk_label_set_attributes (label, attributes);
}
