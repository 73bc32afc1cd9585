#include "formats/workbook/patch/cw-patch.h"

enum
{
  FORMAT_GENERAL = 0,
  FORMAT_DATE = 14,
  FORMAT_TIME = 21,
  FORMAT_DATE_TIME = 22,
};

typedef struct
{
  const CwPatch *patch;
  gboolean in_styles;
  guint32 n_styles;  /* passed */
  GPtrArray *copies; /* (element-type GString): of the new styles, in their order */
  guint64 content;   /* where that of the style being passed starts */
} Styles;

static gboolean
shows_well (CwNumberFormat format, const CwEdit *edit, CwText old_number)
{
  /* A format with hours in it shows the day too, or else the cell would have held less than one. */
  gboolean shows_both =
      format.shown_as == CW_SHOWN_AS_TIME && old_number.len > 0 && old_number.data[0] != '0';
  switch (edit->store_as)
    {
    case CW_STORE_NUMBER:
      return format.shown_as == CW_SHOWN_AS_NUMBER &&
             format.n_zeros <= MAX (strcspn (edit->text.data, "."), 1);
    case CW_STORE_BOOLEAN:
      return format.shown_as == CW_SHOWN_AS_NUMBER;
    case CW_STORE_DATE:
      return shows_both || format.shown_as == CW_SHOWN_AS_DATE;
    case CW_STORE_DATE_TIME:
      return shows_both;
    case CW_STORE_TIME:
      return format.shown_as == CW_SHOWN_AS_DURATION ||
             (format.shown_as == CW_SHOWN_AS_TIME && !shows_both);
    default:
      return TRUE;
    }
}

guint32
cw_patch_choose_style (CwPatch *patch, guint32 style, const CwEdit *edit, CwText old_number)
{
  CwStoreAs store_as = edit->store_as;
  const GArray *styles = patch->xlsx->styles;
  if (shows_well (cw_number_formats_get (styles, style), edit, old_number))
    return style;
  guint format = store_as == CW_STORE_DATE        ? FORMAT_DATE
                 : store_as == CW_STORE_DATE_TIME ? FORMAT_DATE_TIME
                 : store_as == CW_STORE_TIME      ? FORMAT_TIME
                                                  : FORMAT_GENERAL;
  CwNewStyle wanted = { style < styles->len ? style : 0, format };
  for (guint i = 0; i < patch->new_styles->len; i++)
    if (memcmp (&g_array_index (patch->new_styles, CwNewStyle, i), &wanted, sizeof wanted) == 0)
      return styles->len + i;
  g_array_append_val (patch->new_styles, wanted);
  return styles->len + patch->new_styles->len - 1;
}

static void
start_style (Styles *styles, CwXml *xml, const char **attributes)
{
  static const char *const replaced[] = { "numFmtId", "applyNumberFormat", NULL };
  CwText prefix = cw_xml_get_prefix (xml, cw_xml_get_tag (xml).start);
  for (guint i = 0; i < styles->copies->len; i++)
    {
      const CwNewStyle *style = &g_array_index (styles->patch->new_styles, CwNewStyle, i);
      GString *copy = styles->copies->pdata[i];
      if (style->base != styles->n_styles)
        continue;
      g_string_printf (copy, "<%.*sxf numFmtId=\"%u\" applyNumberFormat=\"1\"", (int) prefix.len,
                       prefix.data, style->format);
      cw_xml_append_attributes (copy, attributes, replaced);
    }
  styles->content = cw_xml_get_tag (xml).end;
  cw_xml_hold (xml, styles->content);
}

static void
end_style (Styles *styles, CwXml *xml)
{
  CwText rest = cw_xml_get_bytes (xml, (CwXmlSpan){ styles->content, cw_xml_get_tag (xml).end });
  for (guint i = 0; i < styles->copies->len; i++)
    if (g_array_index (styles->patch->new_styles, CwNewStyle, i).base == styles->n_styles)
      g_string_append_printf (styles->copies->pdata[i], "%s>%.*s", rest.len == 0 ? "/" : "",
                              (int) rest.len, rest.data);
  cw_xml_hold (xml, G_MAXUINT64);
  styles->n_styles++;
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Styles *styles = data;
  if (cw_xml_get_depth (xml) == 2 && g_str_equal (name, "cellXfs"))
    {
      g_autofree char *count =
          g_strdup_printf ("%u", styles->patch->xlsx->styles->len + styles->copies->len);
      cw_xml_set_attribute (xml, attributes, "count", count);
      styles->in_styles = TRUE;
    }
  else if (styles->in_styles && cw_xml_get_depth (xml) == 3 && g_str_equal (name, "xf"))
    start_style (styles, xml, attributes);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  Styles *styles = data;
  if (styles->in_styles && cw_xml_get_depth (xml) == 3 && g_str_equal (name, "xf"))
    end_style (styles, xml);
  if (!styles->in_styles || cw_xml_get_depth (xml) != 2)
    return;
  guint64 end = cw_xml_get_tag (xml).start;
  for (guint i = 0; i < styles->copies->len; i++)
    g_string_append (cw_xml_replace (xml, (CwXmlSpan){ end, end }),
                     ((GString *) styles->copies->pdata[i])->str);
  styles->in_styles = FALSE;
}

gboolean
cw_patch_styles (CwPatch *patch, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb };
  if (patch->new_styles->len == 0)
    return TRUE;
  g_autoptr (GPtrArray) copies = g_ptr_array_new ();
  for (guint i = 0; i < patch->new_styles->len; i++)
    g_ptr_array_add (copies, g_string_new (NULL));
  gboolean patched = cw_package_copy_patch (patch->copy, cw_xlsx_find_part (patch->xlsx, "styles"),
                                            &handlers, &(Styles){ patch, .copies = copies }, error);
  for (guint i = 0; i < copies->len; i++)
    g_string_free (copies->pdata[i], TRUE);
  return patched;
}
