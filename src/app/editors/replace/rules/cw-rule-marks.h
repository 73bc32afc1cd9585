#pragma once

#include "preview/cw-why-bar.h"
#include "run/cw-preview.h"

/* What is known of each row of one rule table: its hits, its warnings and its error. Everything is
 * borrowed from the preview and the report that it was found in. */
typedef struct
{
  const guint64 *hits;       /* (nullable) */
  const CwAmount *amounts;   /* (nullable): beside the hits */
  const CwFieldStats *stats; /* (nullable): that both are from */
  gboolean whole_file;       /* the hits are of all rows, not just the preview's */
  CwMatcher *matcher;        /* (nullable) */
  gboolean current;          /* they are of this very table, not of the one before an edit */
  const CwRuleNote *notes;
  guint n_notes;
  const GError *error; /* (nullable): names a row */
} CwRuleMarks;

typedef enum
{
  CW_RULE_SOUND,
  CW_RULE_DOUBTFUL,
  CW_RULE_DEAD,
  CW_RULE_BROKEN,
} CwRuleHealth;

/* The marks of the @table in @tab of one field, as far as the (nullable) statistics
 * of its @preview and of the @whole file are of that table. */
CwRuleMarks cw_rule_marks_find (const CwTable *table, CwRuleHome tab, const CwFieldStats *preview,
                                const CwFieldStats *whole);

CwRuleHealth cw_rule_marks_get_health (const CwRuleMarks *marks, guint row);

/* Returns: (transfer full) (nullable): why @row is not sound */
char *cw_rule_marks_describe (const CwRuleMarks *marks, guint row);

/* Whether @row of a codebook is for other fields. */
gboolean cw_rule_marks_is_foreign (const CwRuleMarks *marks, guint row);

/* Returns: (transfer full): what the Hits column shows */
char *cw_rule_marks_format_hits (const CwRuleMarks *marks, guint row);

/* Returns: (transfer full) (nullable): the sum of the first measure over the row's hits */
char *cw_rule_marks_format_amount (const CwRuleMarks *marks, guint row);

/* Returns: (transfer full) (nullable): the title of those sums, where there are any */
char *cw_rule_marks_dup_amount_title (const CwRuleMarks *marks);

/* Returns: (transfer full) (element-type guint): the rows that have a warning */
GArray *cw_rule_marks_list_noted (const CwRuleMarks *marks);

/* How many records have matched a row for which the table has other new values too. */
guint64 cw_rule_marks_count_choices (const CwRuleMarks *marks);

/* Whether @row is one of those other new values. */
gboolean cw_rule_marks_is_choice (const CwRuleMarks *marks, guint row);
