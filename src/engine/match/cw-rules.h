#pragma once

#include "cw-error.h"
#include "match/cells/cw-clock.h"
#include "match/cw-matcher.h"
#include "match/index/cw-timelines.h"
#include "match/shares/cw-shares.h"
#include "table/cw-text-key.h"
#include "table/cw-value.h"

#define CW_TEXT_ONLY_USAGES (CW_USAGE_BIT (CW_USAGE_REGEX) | CW_USAGE_BIT (CW_USAGE_WILDCARD))
#define CW_FINDING_USAGES                                                                          \
  (CW_USAGE_BIT (CW_USAGE_VALUE) | CW_USAGE_BIT (CW_USAGE_LOW) | CW_USAGE_BIT (CW_USAGE_HIGH) |    \
   CW_USAGE_BIT (CW_USAGE_WHEN) | CW_TEXT_ONLY_USAGES)
#define CW_DATE_USAGES (CW_USAGE_BIT (CW_USAGE_VALID_FROM) | CW_USAGE_BIT (CW_USAGE_VALID_UNTIL))

typedef struct _CwMatchKind CwMatchKind;

typedef struct
{
  guint n;
  guint *numbers;
} CwColumnList;

/* A rule table as one field's settings read it: what every kind of match has in common. */
struct _CwRules
{
  CwRuleTable *source;
  const CwTable *table;
  const CwMatchKind *kind;
  const CwFieldOptions *options; /* of their texts only precision, delimiters and replace_with */
  CwValueType type;
  CwNotation data_notation;
  gboolean trim;
  CwSameness key_flags; /* never loose */
  CwSeveral several;    /* first, where the match has no such setting or takes shares */

  CwColumnList columns[CW_N_USAGES]; /* by usage; none that is quite empty, but for replace */
  CwColumn *new_values;              /* (nullable) */

  guint32 *tried; /* the rows that are rules and may be in force, in the order they are tried */
  guint n_tried;
  const gint32 *groups; /* (nullable): for each of those, its group of rows with equal keys */
  guint n_groups;
  CwPeriod *periods; /* (nullable): by row, where some row is dated */
  gboolean by_day;   /* whether it takes a record's own day to say which rows are in force */
  CwClock period_clock;
  CwScale
      *changes;  /* (nullable): where that is timed, the moments at which periods start and end */
  CwClock clock; /* of the values and bounds in a field of dates */
  gboolean highs_are_minutes; /* in a field of times: 21:59:00 was typed as 21:59 */

  GArray *notes;        /* (element-type CwRuleNote) */
  guint8 *can_win;      /* by row, set by the indexes */
  guint8 *varies;       /* (nullable) without patterns: by row, the new value depends on the cell */
  guint8 *shares_value; /* (nullable): by row, set by the indexes: it shares a value with another */
  gint32 first_same_as; /* the first row that has one, or CW_NONE */
  CwShares *shares;     /* (nullable): under largest and split */
};

/* A kind of warning about a rule. */
struct _CwNoteType
{
  /* Untranslated sentences that take the rule's name, and perhaps the number of the other one. */
  const char *format;
  const char *table_format; /* (nullable): where that differs for the rows of a file */
  char *(*describe) (const CwRules *rules, const CwRuleNote *note, const char *name); /* or this */

  gboolean fatal;         /* it says why the row may never win */
  gboolean unless_joined; /* with several: join there is nothing to warn of */
};

extern const CwNoteType cw_note_same_pattern, cw_note_text_only;

gboolean cw_rules_init (CwRules *rules, CwRuleTable *source, const CwFieldOptions *options,
                        CwValueType type, const CwNotation *notation, GCancellable *cancellable,
                        GError **error);
void cw_rules_clear (CwRules *rules);

/* Whether the spaces round a cell are meant: in a manual rule, in quotes, or without trim. */
gboolean cw_rules_is_verbatim (const CwRules *rules, guint row, guint column);

/* Whether a cell of the table says nothing. */
gboolean cw_rules_is_blank (const CwRules *rules, guint row, guint column);

/* Whether any of the row's cells of @usage says something. */
gboolean cw_rules_has (const CwRules *rules, guint row, CwUsage usage);

/* The row's cell in the one column of @usage; empty where it is blank or there is none. */
CwText cw_rules_get (const CwRules *rules, guint row, CwUsage usage);

/* Returns: (transfer full): the start of that cell, for a message */
char *cw_rules_show (const CwRules *rules, guint row, CwUsage usage);

/* A replace or info cell, as it is written out. */
CwText cw_rules_get_output (const CwRules *rules, guint row, guint column);

/* Sets @clock by the dates that the tried rows have in the columns of @usages. */
void cw_rules_set_clock (const CwRules *rules, guint usages, const CwNotation *notation,
                         CwClock *clock);

/* For a cell that is not of @type. Returns FALSE. */
gboolean cw_rules_refuse_cell (const CwRules *rules, guint row, guint column, CwValueType type,
                               GError **error);

/* The same for @text in a bound or a date of validity, with advice for one that is a word. */
gboolean cw_rules_refuse_bound (const CwRules *rules, guint row, CwUsage usage, CwText text,
                                CwValueType type, GError **error);

/* Returns: (transfer full): why @text, from the table, is not of @type */
char *cw_rules_explain_value (const CwRules *rules, CwText text, CwValueType type);

/* An error that names @row. Returns FALSE. */
gboolean cw_rules_fail (const CwRules *rules, guint row, CwErrorCode code, const char *setting,
                        GError **error, const char *format, ...) G_GNUC_PRINTF (6, 7);

/* Whether @first, which is tried earlier, always beats @row: it is in force on all of @row's days,
 * and is not just a later revision of it. */
gboolean cw_rules_hides (const CwRules *rules, guint first, guint row);

void cw_rules_note (CwRules *rules, const CwNoteType *type, guint row, guint other_row);

/* Whether two rows give the same cells of @usage. */
gboolean cw_rules_agree (const CwRules *rules, CwUsage usage, gint32 row, gint32 other);

/* Notes that @row repeats a value of @first, unless both give the same result. */
void cw_rules_note_duplicate (CwRules *rules, guint row, guint first);

/* Orders the notes and marks the rows that no index lets win. */
void cw_rules_finish_notes (CwRules *rules);

/* Whether @row is tried before @other, which may be CW_NONE. */
static inline gboolean
cw_rules_precedes (const CwRules *rules, gint32 row, gint32 other)
{
  if (rules->periods != NULL && other != CW_NONE &&
      rules->periods[row].from != rules->periods[other].from)
    return rules->periods[row].from > rules->periods[other].from;
  return (guint32) row < (guint32) other;
}

/* The same order, for sorting things that start with a row's number. */
int cw_rules_compare_rows (gconstpointer a, gconstpointer b, gpointer rules);

static inline gboolean
cw_rules_in_force (const CwRules *rules, gint32 row, guint32 day)
{
  return !rules->by_day || cw_period_holds (rules->periods[row], day);
}

/* For a loop over many rows: looks at @cancellable now and then. */
static inline gboolean
cw_cancelled_at (guint i, GCancellable *cancellable, GError **error)
{
  return i % 1024 == 0 && g_cancellable_set_error_if_cancelled (cancellable, error);
}
