#include "formats/workbook/write/cw-content-types.h"

#include "io/bytes/cw-encoding.h"

typedef struct
{
  const char *main_type;
  const CwPackageCopy *copy;
} Patch;

gboolean
cw_path_allows_macros (const char *path)
{
  return cw_path_has_extension (path, ".xlsm");
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Patch *patch = data;
  const char *type = cw_xml_attribute (attributes, "ContentType");
  const char *part = cw_xml_attribute (attributes, "PartName");
  if (type == NULL)
    return;
  if (part != NULL && cw_package_copy_has_removed (patch->copy, part))
    cw_xml_drop_element (xml);
  else if (g_str_has_suffix (type, ".main+xml") && !g_str_equal (type, patch->main_type) &&
           (strstr (type, "spreadsheetml.") != NULL || strstr (type, "ms-excel.") != NULL))
    cw_xml_set_attribute (xml, attributes, "ContentType", patch->main_type);
}

gboolean
cw_content_types_patch (CwPackageCopy *copy, const char *path, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb };
  Patch patch = {
    cw_path_allows_macros (path)
        ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
        : "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml",
    copy,
  };
  return cw_package_copy_patch (copy, "[Content_Types].xml", &handlers, &patch, error);
}
