#pragma once

#include <gio/gio.h>

#include "table/cw-text.h"

/* A GRegex whose searches do a limited amount of work, and can be cancelled. Threads may share
 * one. */
typedef struct _CwRegex CwRegex;

/* Where a group starts and ends in the text; -1 for both where it took no part. */
typedef struct
{
  int start;
  int end;
} CwCapture;

typedef enum
{
  CW_SEARCH_ABSENT,
  CW_SEARCH_FOUND,
  CW_SEARCH_STOPPED, /* by the limit on its work, or by a cancel */
} CwSearch;

/* @refusal is (transfer full): a sentence that says what is wrong with @source. */
CwRegex *cw_regex_new (const char *source, gboolean caseless, char **refusal);
void cw_regex_free (CwRegex *regex);
guint cw_regex_count_groups (const CwRegex *regex);

/* Returns a negative number where there is no such group. */
int cw_regex_find_group (const CwRegex *regex, const char *name);

/* Whether every search of a text of @len bytes is stopped, however little work it would be. */
gboolean cw_regex_is_text_too_long (const CwRegex *regex, gsize len);

/* The first match at or after @from. All searches of one text share a limit: that from 0 sets
 * @steps_left, and later ones draw on it. */
CwSearch cw_regex_search (CwRegex *regex, CwText text, gsize from, CwCapture *groups,
                          guint n_groups, gint64 *steps_left, GCancellable *cancellable);
