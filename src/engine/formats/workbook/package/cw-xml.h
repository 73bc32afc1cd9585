#pragma once

#include "formats/workbook/package/cw-package.h"
#include "table/cw-text.h"

/* A part of a package as expat parses it, in bounded memory. A document type is refused, so there
 * are no entities. Between two elements a faster scanner may take bytes that expat never sees, and
 * the part can be copied with some of its bytes replaced. */
typedef struct _CwXml CwXml;

/* Offsets in the unpacked part. */
typedef struct
{
  guint64 start;
  guint64 end;
} CwXmlSpan;

/* Names come without their prefix. Each function is (nullable). */
typedef struct
{
  void (*start) (CwXml *xml, const char *name, const char **attributes, gpointer data);
  void (*end) (CwXml *xml, const char *name, gpointer data);
  void (*text) (CwXml *xml, CwText text, gpointer data);

  /* (nullable): how the elements end after which cw_xml_peek() is to work, such as "row>" */
  const char *unit_end;
} CwXmlHandlers;

CwXml *cw_xml_open (CwPackage *package, const char *part, guint64 limit,
                    const CwXmlHandlers *handlers, gpointer data, GError **error);
void cw_xml_free (CwXml *xml);

/* Parses a small part whole. */
gboolean cw_xml_parse (CwPackage *package, const char *part, const CwXmlHandlers *handlers,
                       gpointer data, GError **error);

/* Parses until a handler pauses. Returns FALSE at the end, and on an error. */
gboolean cw_xml_run (CwXml *xml, GCancellable *cancellable, GError **error);

/* Parses to the end, through any pauses. */
gboolean cw_xml_finish (CwXml *xml, GCancellable *cancellable, GError **error);

/* From 0 to 1. */
double cw_xml_get_progress (const CwXml *xml);

/* For handlers. */
void cw_xml_pause (CwXml *xml);
/* Ends the parsing. Returns: (nullable): where its error is to be set */
GError **cw_xml_stop (CwXml *xml);
void cw_xml_fail_damaged (CwXml *xml, const char *detail);
void cw_xml_fail_too_big (CwXml *xml, guint64 limit);
guint cw_xml_get_depth (const CwXml *xml); /* 1 for the root */

/* The tag being handled. The end of an empty element is an empty span just after it. */
CwXmlSpan cw_xml_get_tag (const CwXml *xml);

/* A text handler for small parts. With it, an end handler can ask for its element's text. */
void cw_xml_gather_text (CwXml *xml, CwText text, gpointer data);
const char *cw_xml_get_text (const CwXml *xml);

/* Returns: (nullable): the value of the first attribute called @name, under any prefix */
const char *cw_xml_attribute (const char **attributes, const char *name);

/* Digits as a number: @missing for NULL, and G_MAXUINT32 for anything else or more. */
guint32 cw_xml_number (const char *value, guint32 missing);
gboolean cw_xml_is_true (const char *value);

/* For scanners. The bytes after the tag at which the parser has paused, followed by a NUL and
 * CW_TEXT_SLACK; none where expat has already been given some of them.
 * @offset: (out) (optional): where they start */
CwText cw_xml_peek (const CwXml *xml, guint64 *offset);
void cw_xml_skip (CwXml *xml, gsize len);

/* Skips the whole units that cw_xml_peek() gives before the first of the texts in @stops. */
void cw_xml_skip_units (CwXml *xml, const char *const *stops);

/* Copying. From now on the part's bytes are appended to @copy as they are passed. */
void cw_xml_copy_to (CwXml *xml, GString *copy);

/* Keeps the bytes from @offset on from being copied, so that they can still be read and replaced.
 * G_MAXUINT64 holds nothing. The tag being handled is always held. */
void cw_xml_hold (CwXml *xml, guint64 offset);
CwText cw_xml_get_bytes (const CwXml *xml, CwXmlSpan span);

/* Returns: the prefix, with its colon, of the tag at @offset; valid until more is parsed */
CwText cw_xml_get_prefix (const CwXml *xml, guint64 offset);

/* Copies up to @span and leaves that out. Returns: (transfer none): the copy, to append to */
GString *cw_xml_replace (CwXml *xml, CwXmlSpan span);
gboolean cw_xml_is_changed (const CwXml *xml);

/* Leaves out the element whose start tag is being handled. No handler sees the elements in it.
 * Returns: (transfer none): the copy, to append to */
GString *cw_xml_drop_element (CwXml *xml);

/* Appends those that are not named in the NULL-terminated @except, each after a space. */
void cw_xml_append_attributes (GString *out, const char **attributes, const char *const *except);

/* Writes the start tag being handled again, without the attributes in @except, and with @more. */
void cw_xml_rewrite_tag (CwXml *xml, const char **attributes, const char *const *except,
                         const char *more);

/* The same with @name set to @value, which needs no escaping. */
void cw_xml_set_attribute (CwXml *xml, const char **attributes, const char *name,
                           const char *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwXml, cw_xml_free)
