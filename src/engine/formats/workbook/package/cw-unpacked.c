#include "formats/workbook/package/cw-unpacked.h"

#include <errno.h>
#include <unistd.h>

#include "formats/workbook/package/cw-spool.h"

struct _CwUnpacked
{
  FILE *spool; /* (nullable): has each byte at its offset in the part */
  guint64 start, end;
  gboolean is_complete;
};

CwUnpacked *
cw_unpacked_new (void)
{
  CwUnpacked *self = g_new0 (CwUnpacked, 1);
  self->spool = cw_spool_open (NULL, NULL);
  return self;
}

void
cw_unpacked_free (CwUnpacked *self)
{
  g_clear_pointer (&self->spool, fclose);
  g_free (self);
}

void
cw_unpacked_add (CwUnpacked *self, guint64 offset, const char *bytes, gsize len)
{
  if (self->end == 0)
    self->start = self->end = offset;
  if (self->spool == NULL || self->is_complete || offset > self->end)
    return;
  if (pwrite (fileno (self->spool), bytes, len, (off_t) offset) != (gssize) len)
    g_clear_pointer (&self->spool, fclose);
  self->end = MAX (self->end, offset + len);
  self->is_complete = self->spool != NULL && len == 0;
}

gboolean
cw_unpacked_has_rest (const CwUnpacked *self, guint64 offset)
{
  return self->is_complete && offset >= self->start;
}

gssize
cw_unpacked_read (const CwUnpacked *self, guint64 offset, char *buffer, gsize len, GError **error)
{
  gssize n_read = pread (fileno (self->spool), buffer, len, (off_t) offset);
  if (n_read < 0)
    cw_spool_fail (g_strerror (errno), error);
  return n_read;
}
