#pragma once

#include "formats/workbook/package/cw-package.h"
#include "table/cw-text.h"

/* A workbook's table of texts. It is read only as far as it is asked for: texts stand in the order
 * of their first use, so the first rows need little of it. */
typedef struct _CwSharedStrings CwSharedStrings;

CwSharedStrings *cw_shared_strings_open (CwPackage *package, const char *part, GError **error);
void cw_shared_strings_free (CwSharedStrings *strings);

/* @text lasts as long as @strings, and has CW_TEXT_SLACK. Returns FALSE without an error where
 * there are not so many. */
gboolean cw_shared_strings_get (CwSharedStrings *strings, guint32 index, CwText *text,
                                GCancellable *cancellable, GError **error);

/* Reads the rest, and so tests the checksum. */
gboolean cw_shared_strings_finish (CwSharedStrings *strings, GCancellable *cancellable,
                                   GError **error);

/* Between these two a thread reads on, and nothing else may use @strings. An error shows later. */
void cw_shared_strings_start_reading (CwSharedStrings *strings);
void cw_shared_strings_stop_reading (CwSharedStrings *strings);

/* Of those that have been read. */
guint cw_shared_strings_count (const CwSharedStrings *strings);

/* The index that a cell stores, or G_MAXUINT32. */
static inline guint32
cw_shared_strings_parse_index (CwText stored)
{
  guint32 index = 0;
  for (gsize i = 0; i < stored.len; i++)
    if ((guchar) (stored.data[i] - '0') < 10 && index < G_MAXUINT32 / 10)
      index = index * 10 + (stored.data[i] - '0');
    else if (!g_ascii_isspace (stored.data[i]))
      return G_MAXUINT32;
  return index;
}
