#pragma once

#include <gio/gio.h>

#include "plan/cw-cache.h"
#include "table/cw-table.h"

/* What was built for one key, failures included. Immutable once built. */
typedef struct
{
  guint64 serial; /* stands for the value in other keys */
  gpointer value; /* (nullable) */
  GDestroyNotify destroy;
  gboolean complete;
  CwTable *held;       /* (nullable): kept alive, since its address is in the key */
  GPtrArray *problems; /* (element-type GError) */

  /*< private >*/
  char *key;
  guint n_owners;
  enum
  {
    CW_CACHED_BUILDING,
    CW_CACHED_READY,
    CW_CACHED_ABANDONED,
  } state;
} CwCached;

typedef void (*CwCacheBuild) (CwCached *entry, gpointer data);

/* Finds the entry for @key, waits for the thread that is building it, or builds it. The entry stays
 * until each @owner that asked for it has asked for another.
 * Returns: (transfer full) (nullable): NULL when cancelled */
CwCached *cw_cache_obtain (CwCache *self, const char *owner, const char *key, CwCacheBuild build,
                           gpointer data, GCancellable *cancellable);
void cw_cached_unref (CwCached *entry);

/* A sweep forgets the owners that have neither asked nor been kept since @mark was made. */
guint64 cw_cache_mark (CwCache *self);
void cw_cache_keep (CwCache *self, const char *owner);
void cw_cache_sweep (CwCache *self, guint64 mark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwCached, cw_cached_unref)
