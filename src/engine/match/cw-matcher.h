#pragma once

#include <gio/gio.h>

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* One rule table, indexed for one kind of match. Immutable and shared between threads. */
typedef struct _CwMatcher CwMatcher;

/* Indexes @rules for a field of @type in a file written in @notation. Keeps nothing of @options
 * but copies. An error's CwPlace names the rule or the setting. */
CwMatcher *cw_matcher_new (CwRuleTable *rules, const CwFieldOptions *options, CwValueType type,
                           const CwNotation *notation, GCancellable *cancellable, GError **error);
CwMatcher *cw_matcher_ref (CwMatcher *matcher);
void cw_matcher_unref (CwMatcher *matcher);

/* Returns: (transfer none) */
CwRuleTable *cw_matcher_get_rules (const CwMatcher *matcher);

typedef struct _CwNoteType CwNoteType;

typedef struct
{
  guint32 row;            /* from 0 */
  guint32 other_row;      /* the row that it clashes with, where there is one */
  const CwNoteType *type; /* private to the matchers */
  guint8 dead;            /* the rule can never win */
  guint8 is_choice;       /* the row asks just what the other does, and "several" takes the first */
} CwRuleNote;

/* The warnings that need no data, ordered by row.
 * Returns: (transfer none) (array length=n) */
const CwRuleNote *cw_matcher_get_notes (CwMatcher *matcher, guint *n);

/* Returns: (transfer full): a sentence that names the note's rows */
char *cw_matcher_describe_note (const CwMatcher *matcher, const CwRuleNote *note);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwMatcher, cw_matcher_unref)
