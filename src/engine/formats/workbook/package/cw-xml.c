#include "config.h"

#include "formats/workbook/package/cw-xml.h"

#include <glib/gi18n-lib.h>

#include "formats/workbook/package/cw-xml-parser.h"

#define READ_BYTES ((gsize) 128 * 1024)
#define MAX_DEPTH 256

struct _CwXml
{
  CwPackage *package;
  char *part;
  CwMember *member;
  CwXmlParser parser;
  const CwXmlHandlers *handlers;
  gpointer data;
  GError *error;
  guint depth;
  GString *text; /* since the last tag, where the handlers gather it */
  gboolean paused;
  gboolean unpacked; /* to its end */
  gboolean parsed;

  /* All offsets are in the part. */
  GString *window;
  guint64 window_start;
  guint64 taken;   /* by expat or a scanner */
  guint64 skipped; /* how many of those a scanner took */
  guint64 handled; /* the end of the last tag */

  GString *copy;
  guint64 copied;
  guint64 held;
  gboolean changed;
  guint dropped_depth; /* of the element that is being left out, or 0 */
};

static const char *
without_prefix (const char *name)
{
  const char *colon = strchr (name, ':');
  return colon != NULL ? colon + 1 : name;
}

const char *
cw_xml_attribute (const char **attributes, const char *name)
{
  for (; *attributes != NULL; attributes += 2)
    if (g_str_equal (without_prefix (attributes[0]), name) &&
        !g_str_has_prefix (attributes[0], "xmlns:"))
      return attributes[1];
  return NULL;
}

guint32
cw_xml_number (const char *value, guint32 missing)
{
  if (value == NULL)
    return missing;
  guint64 number = 0;
  const char *at = value;
  for (; g_ascii_isdigit (*at) && number < G_MAXUINT32; at++)
    number = number * 10 + (*at - '0');
  return at == value || *at != '\0' ? G_MAXUINT32 : MIN (number, G_MAXUINT32);
}

gboolean
cw_xml_is_true (const char *value)
{
  return g_strcmp0 (value, "1") == 0 || g_strcmp0 (value, "true") == 0;
}

void
cw_xml_pause (CwXml *xml)
{
  if (!xml->paused && xml->error == NULL)
    XML_StopParser (xml->parser.expat, XML_TRUE);
  xml->paused = TRUE;
}

GError **
cw_xml_stop (CwXml *xml)
{
  if (xml->error != NULL)
    return NULL;
  XML_StopParser (xml->parser.expat, XML_FALSE);
  return &xml->error;
}

void
cw_xml_fail_damaged (CwXml *xml, const char *detail)
{
  cw_package_fail_damaged (xml->package, xml->part, detail, cw_xml_stop (xml));
}

void
cw_xml_fail_too_big (CwXml *xml, guint64 limit)
{
  cw_package_fail_too_big (xml->package, xml->part, limit, cw_xml_stop (xml));
}

guint
cw_xml_get_depth (const CwXml *xml)
{
  return xml->depth;
}

CwXmlSpan
cw_xml_get_tag (const CwXml *xml)
{
  guint64 start = XML_GetCurrentByteIndex (xml->parser.expat) + xml->skipped;
  return (CwXmlSpan){ start, start + XML_GetCurrentByteCount (xml->parser.expat) };
}

static void
start_cb (void *data, const char *name, const char **attributes)
{
  CwXml *xml = data;
  g_string_truncate (xml->text, 0);
  if (++xml->depth > MAX_DEPTH)
    cw_xml_fail_damaged (xml, _ ("its elements are nested too deeply"));
  if (xml->error == NULL && xml->dropped_depth == 0 && xml->handlers->start != NULL)
    xml->handlers->start (xml, without_prefix (name), attributes, xml->data);
}

static void
end_cb (void *data, const char *name)
{
  CwXml *xml = data;
  xml->handled = cw_xml_get_tag (xml).end;
  if (xml->error == NULL && xml->handlers->end != NULL &&
      (xml->dropped_depth == 0 || xml->dropped_depth == xml->depth))
    xml->handlers->end (xml, without_prefix (name), xml->data);
  g_string_truncate (xml->text, 0);
  if (xml->depth-- == xml->dropped_depth)
    {
      xml->copied = xml->handled;
      xml->dropped_depth = 0;
      xml->held = G_MAXUINT64;
    }
}

static void
text_cb (void *data, const char *text, int len)
{
  CwXml *xml = data;
  if (xml->error == NULL)
    xml->handlers->text (xml, (CwText){ text, len }, xml->data);
}

void
cw_xml_gather_text (CwXml *xml, CwText text, gpointer data)
{
  g_string_append_len (xml->text, text.data, (gssize) text.len);
}

const char *
cw_xml_get_text (const CwXml *xml)
{
  return xml->text->str;
}

static void
doctype_cb (void *data, const char *name, const char *system_id, const char *public_id,
            int has_subset)
{
  cw_xml_fail_damaged (data, _ ("it declares a document type, whose entities are never read"));
}

CwXml *
cw_xml_open (CwPackage *package, const char *part, guint64 limit, const CwXmlHandlers *handlers,
             gpointer data, GError **error)
{
  CwMember *member = cw_member_open (package, part, limit, error);
  if (member == NULL)
    return NULL;
  CwXml *xml = g_new (CwXml, 1);
  *xml = (CwXml){ package,
                  g_strdup (part),
                  member,
                  .handlers = handlers,
                  .data = data,
                  .text = g_string_new (NULL),
                  .window = g_string_new (NULL),
                  .held = G_MAXUINT64 };
  cw_xml_parser_init (&xml->parser);
  XML_SetUserData (xml->parser.expat, xml);
  XML_SetElementHandler (xml->parser.expat, start_cb, end_cb);
  XML_SetStartDoctypeDeclHandler (xml->parser.expat, doctype_cb);
  if (handlers->text != NULL)
    XML_SetCharacterDataHandler (xml->parser.expat, text_cb);
  return xml;
}

void
cw_xml_free (CwXml *xml)
{
  XML_ParserFree (xml->parser.expat);
  cw_member_free (xml->member);
  g_string_free (xml->text, TRUE);
  g_string_free (xml->window, TRUE);
  g_clear_error (&xml->error);
  g_free (xml->part);
  g_free (xml);
}

CwText
cw_xml_get_bytes (const CwXml *xml, CwXmlSpan span)
{
  return (CwText){ xml->window->str + (span.start - xml->window_start), span.end - span.start };
}

static CwText
get_untaken (const CwXml *xml)
{
  return cw_xml_get_bytes (xml, (CwXmlSpan){ xml->taken, xml->window_start + xml->window->len });
}

static void
copy_up_to (CwXml *xml, guint64 offset)
{
  if (xml->copy == NULL || offset <= xml->copied)
    return;
  CwText bytes = cw_xml_get_bytes (xml, (CwXmlSpan){ xml->copied, offset });
  g_string_append_len (xml->copy, bytes.data, (gssize) bytes.len);
  xml->copied = offset;
}

static void
refill (CwXml *xml, GCancellable *cancellable)
{
  copy_up_to (xml, MIN (xml->held, xml->handled));
  guint64 start = xml->copy != NULL ? xml->copied : xml->taken;
  g_string_erase (xml->window, 0, (gssize) (start - xml->window_start));
  xml->window_start = start;

  gsize kept = xml->window->len;
  if (kept > CW_MAX_RECORD_BYTES)
    cw_xml_fail_too_big (xml, CW_MAX_RECORD_BYTES);
  if (xml->error != NULL || g_cancellable_set_error_if_cancelled (cancellable, &xml->error))
    return;
  g_string_set_size (xml->window, kept + READ_BYTES + CW_TEXT_SLACK);
  gssize n_read = cw_member_read (xml->member, xml->window->str + kept, READ_BYTES, &xml->error);
  g_string_truncate (xml->window, kept + MAX (n_read, 0));
  memset (xml->window->str + xml->window->len, 0, CW_TEXT_SLACK);
  xml->unpacked = n_read <= 0;

  /* expat would follow a mark into UTF-16, and the scanners and the copy would not. */
  if (xml->taken == 0 && n_read >= 2 &&
      (memchr (xml->window->str, 0, 2) != NULL || (guchar) xml->window->str[0] >= 0xfe))
    cw_xml_fail_damaged (xml, _ ("it is not in UTF-8"));
}

static void
take_status (CwXml *xml, enum XML_Status status)
{
  enum XML_Error code = XML_GetErrorCode (xml->parser.expat);
  if (status != XML_STATUS_ERROR || xml->error != NULL)
    return;
  if (code == XML_ERROR_NO_MEMORY)
    cw_xml_fail_too_big (xml, CW_XML_PARSER_BYTES);
  else
    cw_xml_fail_damaged (xml, XML_ErrorString (code));
}

/* Gives expat no more than the next unit, so that a scanner can have the one after it. */
static void
feed (CwXml *xml)
{
  CwText bytes = get_untaken (xml);
  const char *unit_end = xml->handlers->unit_end;
  const char *found =
      unit_end != NULL ? memmem (bytes.data, bytes.len, unit_end, strlen (unit_end)) : NULL;
  if (found != NULL)
    bytes.len = found + strlen (unit_end) - bytes.data;
  xml->taken += bytes.len;
  xml->parsed = xml->unpacked;
  take_status (xml, cw_xml_parser_feed (&xml->parser, bytes.data, bytes.len, xml->parsed));
}

gboolean
cw_xml_run (CwXml *xml, GCancellable *cancellable, GError **error)
{
  if (xml->paused && xml->error == NULL)
    {
      xml->paused = FALSE;
      take_status (xml, cw_xml_parser_feed (&xml->parser, NULL, 0, FALSE));
    }
  while (!xml->paused && !xml->parsed && xml->error == NULL)
    {
      if (get_untaken (xml).len == 0)
        refill (xml, cancellable);
      if (xml->error == NULL)
        feed (xml);
    }
  if (xml->error != NULL)
    {
      g_propagate_error (error, g_error_copy (xml->error));
      return FALSE;
    }
  if (!xml->paused)
    copy_up_to (xml, xml->taken);
  return xml->paused;
}

gboolean
cw_xml_finish (CwXml *xml, GCancellable *cancellable, GError **error)
{
  while (cw_xml_run (xml, cancellable, error))
    continue;
  return xml->error == NULL;
}

gboolean
cw_xml_parse (CwPackage *package, const char *part, const CwXmlHandlers *handlers, gpointer data,
              GError **error)
{
  g_autoptr (CwXml) xml =
      cw_xml_open (package, part, CW_MAX_SMALL_PART_BYTES, handlers, data, error);
  return xml != NULL && cw_xml_finish (xml, NULL, error);
}

double
cw_xml_get_progress (const CwXml *xml)
{
  return cw_member_get_progress (xml->member);
}

CwText
cw_xml_peek (const CwXml *xml, guint64 *offset)
{
  if (offset != NULL)
    *offset = xml->taken;
  return xml->paused && xml->error == NULL && xml->handled == xml->taken ? get_untaken (xml)
                                                                         : cw_text (NULL);
}

void
cw_xml_skip (CwXml *xml, gsize len)
{
  xml->taken += len;
  xml->skipped += len;
  xml->handled += len;
}

/* Cuts @text before "<" and @mark. Inside a comment, CDATA or an instruction, tags are text. */
static void
cut_at_markup (CwText *text, char mark)
{
  const char *end = text->data + text->len;
  for (const char *at = text->data; (at = memchr (at, mark, end - at)) != NULL; at++)
    if (at > text->data && at[-1] == '<')
      {
        text->len = at - text->data;
        return;
      }
}

void
cw_xml_skip_units (CwXml *xml, const char *const *stops)
{
  CwText text = cw_xml_peek (xml, NULL), unit_end = cw_text (xml->handlers->unit_end);
  for (; *stops != NULL; stops++)
    {
      const char *stop = memmem (text.data, text.len, *stops, strlen (*stops));
      if (stop != NULL)
        text.len = stop - text.data;
    }
  cut_at_markup (&text, '!');
  cut_at_markup (&text, '?');

  for (const char *tag; (tag = memrchr (text.data, '<', text.len)) != NULL;
       text.len = tag - text.data)
    {
      const char *last = memchr (tag, '>', text.data + text.len - tag);
      if (last == NULL || tag[1] != '/' || (gsize) (last - tag) <= unit_end.len)
        continue;
      const char *name = last + 1 - unit_end.len;
      if ((name[-1] == '/' || name[-1] == ':') && memcmp (name, unit_end.data, unit_end.len) == 0)
        {
          cw_xml_skip (xml, last + 1 - text.data);
          return;
        }
    }
}

void
cw_xml_copy_to (CwXml *xml, GString *copy)
{
  xml->copy = copy;
}

void
cw_xml_hold (CwXml *xml, guint64 offset)
{
  xml->held = offset;
}

CwText
cw_xml_get_prefix (const CwXml *xml, guint64 offset)
{
  const char *name = cw_xml_get_bytes (xml, (CwXmlSpan){ offset, offset }).data + 1;
  name += *name == '/';
  gsize len = strcspn (name, ":/> \t\r\n");
  return (CwText){ name, name[len] == ':' ? len + 1 : 0 };
}

GString *
cw_xml_replace (CwXml *xml, CwXmlSpan span)
{
  copy_up_to (xml, span.start);
  xml->copied = MAX (xml->copied, span.end);
  xml->changed = TRUE;
  return xml->copy;
}

gboolean
cw_xml_is_changed (const CwXml *xml)
{
  return xml->changed;
}

GString *
cw_xml_drop_element (CwXml *xml)
{
  cw_xml_replace (xml, cw_xml_get_tag (xml));
  xml->held = xml->copied;
  xml->dropped_depth = xml->depth;
  return xml->copy;
}

void
cw_xml_append_attributes (GString *out, const char **attributes, const char *const *except)
{
  for (; *attributes != NULL; attributes += 2)
    if (!g_strv_contains (except, attributes[0]))
      {
        g_autofree char *escaped = g_markup_escape_text (attributes[1], -1);
        g_string_append_printf (out, " %s=\"%s\"", attributes[0], escaped);
      }
}

void
cw_xml_rewrite_tag (CwXml *xml, const char **attributes, const char *const *except,
                    const char *more)
{
  CwText tag = cw_xml_get_bytes (xml, cw_xml_get_tag (xml));
  GString *copy = cw_xml_replace (xml, cw_xml_get_tag (xml));
  g_string_append_len (copy, tag.data, (gssize) strcspn (tag.data + 1, "/> \t\r\n") + 1);
  cw_xml_append_attributes (copy, attributes, except);
  g_string_append_printf (copy, "%s%s>", more, tag.data[tag.len - 2] == '/' ? "/" : "");
}

void
cw_xml_set_attribute (CwXml *xml, const char **attributes, const char *name, const char *value)
{
  g_autofree char *attribute = g_strdup_printf (" %s=\"%s\"", name, value);
  cw_xml_rewrite_tag (xml, attributes, (const char *[]){ name, NULL }, attribute);
}
