#pragma once

#include <glib-object.h>

/* Keeps tables and matchers between previews and runs of one document. Entries are keyed by their
 * settings and their files' size and time, so they are never stale. Any thread may use it. */
#define CW_TYPE_CACHE (cw_cache_get_type ())
G_DECLARE_FINAL_TYPE (CwCache, cw_cache, CW, CACHE, GObject)

CwCache *cw_cache_new (void);

/* For trying other settings: it uses what the (nullable) @base has ready, and pushes none of that
 * out. */
CwCache *cw_cache_new_over (CwCache *base);
