#pragma once

#include "formats/workbook/package/cw-package.h"
#include "table/cw-text.h"

G_BEGIN_DECLS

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

G_END_DECLS
