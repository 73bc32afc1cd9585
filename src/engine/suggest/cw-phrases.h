#pragma once

#include "suggest/cw-monitor.h"
#include "table/cw-value-counts.h"

/* A word, or a few in a row, that could be a keyword. */
typedef struct
{
  char *text;
  guint64 count;  /* the rows that it would catch */
  guint n_values; /* in this many distinct values */
  guint *values;  /* their places among those given, in order */
} CwPhrase;

/* Up to @max frequent words and phrases of @values (with CW_TEXT_SLACK), those that catch the most
 * rows first. Bare numbers are left out, and words that always go together are listed as one
 * phrase. Fails only when cancelled. Returns: (transfer full) (element-type CwPhrase) */
GPtrArray *cw_phrases_find (const CwValueCount *values, guint n, gboolean case_sensitive, guint max,
                            CwMonitor *monitor, GError **error);
