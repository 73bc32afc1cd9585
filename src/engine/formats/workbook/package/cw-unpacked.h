#pragma once

#include <gio/gio.h>

/* What has been unpacked of a part, in a temporary file, which is much faster to read again. It
 * only saves time, so one that cannot be written is never complete, and that is no error. */
typedef struct _CwUnpacked CwUnpacked;

CwUnpacked *cw_unpacked_new (void);
void cw_unpacked_free (CwUnpacked *self);

/* Offers the @len bytes at @offset in the part. None at all say that it ends there. */
void cw_unpacked_add (CwUnpacked *self, guint64 offset, const char *bytes, gsize len);

/* Whether it has everything from @offset to the part's end. */
gboolean cw_unpacked_has_rest (const CwUnpacked *self, guint64 offset);

/* Returns the number of bytes read, or -1. */
gssize cw_unpacked_read (const CwUnpacked *self, guint64 offset, char *buffer, gsize len,
                         GError **error);
