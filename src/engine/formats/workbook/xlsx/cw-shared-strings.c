#include "formats/workbook/xlsx/cw-shared-strings.h"

#include <pthread.h>

#include "formats/workbook/xlsx/cw-xlsx-text.h"

typedef struct __attribute__ ((packed))
{
  const char *data;
  guint32 len;
} Entry;

struct _CwSharedStrings
{
  CwXml *xml;
  CwRichText rich;
  CwArena scanned;
  CwArena kept;
  Entry *entries;
  gsize n_entries;
  gsize room;
  guint64 n_bytes;
  pthread_t thread;
  gboolean threaded;
  int stopping; /* atomic */
};

static void
add (CwSharedStrings *strings, CwText text)
{
  strings->n_bytes += text.len + sizeof (Entry);
  if (strings->n_bytes > CW_MAX_SHARED_STRINGS_BYTES)
    {
      cw_xml_fail_too_big (strings->xml, CW_MAX_SHARED_STRINGS_BYTES);
      return;
    }
  if (strings->n_entries == strings->room)
    {
      strings->room += strings->room / 2 + 1024;
      strings->entries = g_renew (Entry, strings->entries, strings->room);
    }
  strings->entries[strings->n_entries++] =
      (Entry){ cw_arena_copy (&strings->kept, text).data, text.len };
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  cw_rich_text_start (&((CwSharedStrings *) data)->rich, name);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  CwSharedStrings *strings = data;
  cw_rich_text_end (&strings->rich, name);
  if (cw_xml_get_depth (xml) != 2)
    return;
  if (g_str_equal (name, "si"))
    add (strings, (CwText){ strings->rich.text->str, strings->rich.text->len });
  g_string_truncate (strings->rich.text, 0);
  cw_xml_pause (xml);
}

static void
text_cb (CwXml *xml, CwText text, gpointer data)
{
  cw_rich_text_add (&((CwSharedStrings *) data)->rich, xml, text);
}

static void
scan_plain_strings (CwSharedStrings *strings)
{
  const char *start = cw_xml_peek (strings->xml, NULL).data, *scanned = start;
  for (const char *at = start; *at != '\0'; scanned = at)
    {
      CwText text;
      while (g_ascii_isspace (*at))
        at++;
      if (!CW_SCAN (at, "<si>"))
        break;
      at = cw_xlsx_text_scan_element (at, &strings->scanned, &text);
      if (at == NULL || !CW_SCAN (at, "</si>"))
        break;
      add (strings, text);
    }
  cw_arena_reset (&strings->scanned);
  cw_xml_skip (strings->xml, scanned - start);
}

CwSharedStrings *
cw_shared_strings_open (CwPackage *package, const char *part, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, text_cb, "si>" };
  CwSharedStrings *strings = g_new0 (CwSharedStrings, 1);
  strings->rich.text = g_string_new (NULL);
  strings->xml =
      cw_xml_open (package, part, CW_MAX_SHARED_STRINGS_BYTES, &handlers, strings, error);
  if (strings->xml == NULL)
    g_clear_pointer (&strings, cw_shared_strings_free);
  return strings;
}

void
cw_shared_strings_free (CwSharedStrings *strings)
{
  g_clear_pointer (&strings->xml, cw_xml_free);
  g_string_free (strings->rich.text, TRUE);
  cw_arena_clear (&strings->scanned);
  cw_arena_clear (&strings->kept);
  g_free (strings->entries);
  g_free (strings);
}

gboolean
cw_shared_strings_get (CwSharedStrings *strings, guint32 index, CwText *text,
                       GCancellable *cancellable, GError **error)
{
  while (G_UNLIKELY (index >= strings->n_entries))
    {
      if (!cw_xml_run (strings->xml, cancellable, error))
        return FALSE;
      scan_plain_strings (strings);
    }
  *text = (CwText){ strings->entries[index].data, strings->entries[index].len };
  return TRUE;
}

gboolean
cw_shared_strings_finish (CwSharedStrings *strings, GCancellable *cancellable, GError **error)
{
  while (cw_xml_run (strings->xml, cancellable, NULL))
    scan_plain_strings (strings);
  return cw_xml_finish (strings->xml, cancellable, error);
}

static void *
read_cb (void *data)
{
  CwSharedStrings *strings = data;
  while (!g_atomic_int_get (&strings->stopping) && cw_xml_run (strings->xml, NULL, NULL))
    scan_plain_strings (strings);
  return NULL;
}

void
cw_shared_strings_start_reading (CwSharedStrings *strings)
{
  g_atomic_int_set (&strings->stopping, FALSE);
  strings->threaded = pthread_create (&strings->thread, NULL, read_cb, strings) == 0;
}

void
cw_shared_strings_stop_reading (CwSharedStrings *strings)
{
  g_atomic_int_set (&strings->stopping, TRUE);
  if (strings->threaded)
    pthread_join (strings->thread, NULL);
}

guint
cw_shared_strings_count (const CwSharedStrings *strings)
{
  return strings->n_entries;
}
