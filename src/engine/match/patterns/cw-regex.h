#pragma once

#include <gio/gio.h>

#include "table/cw-text.h"

G_BEGIN_DECLS

/* A regular expression in GRegex's dialect, run by PCRE2 itself: GRegex allocates for each match,
 * checks the rest of the text each time, and cannot be cancelled. Threads may share one. */
typedef struct _CwRegex CwRegex;

/* One thread's memory for running them. */
typedef struct _CwRegexRunner CwRegexRunner;

/* Where a group starts and ends in the text; -1 for both where it took no part. */
typedef struct
{
  int start;
  int end;
} CwGroup;

typedef enum
{
  CW_SEARCH_ABSENT,
  CW_SEARCH_FOUND,
  CW_SEARCH_UNSURE,
} CwSearch;

/* @refusal is (transfer full): a sentence that says what is wrong with @source. */
CwRegex *cw_regex_new (const char *source, gboolean caseless, char **refusal);
void cw_regex_free (CwRegex *regex);
guint cw_regex_count_groups (const CwRegex *regex);

/* Returns a negative number where there is no such group. */
int cw_regex_find_group (const CwRegex *regex, const char *name);

CwRegexRunner *cw_regex_runner_new (void);
void cw_regex_runner_free (CwRegexRunner *runner);

/* Sets the limit on the work of all searches from here on, in proportion to a text of @len bytes.
 */
void cw_regex_runner_allow (CwRegexRunner *runner, gsize len);

/* The first match at or after @from. CW_SEARCH_UNSURE means that limit, or a cancel. */
CwSearch cw_regex_search (CwRegex *regex, CwRegexRunner *runner, CwText subject, gsize from,
                          CwGroup *groups, guint n_groups, GCancellable *cancellable);

G_END_DECLS
