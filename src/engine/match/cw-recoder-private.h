#pragma once

#include "match/cells/cw-cell-notes.h"
#include "match/cells/cw-cell-reader.h"
#include "match/cw-matcher-private.h"
#include "match/cw-recoder.h"
#include "match/patterns/cw-template.h"

#define CW_MAX_STAGES 3
#define CW_MAX_RECODER_KEYS (CW_MAX_STAGES * CW_MAX_TESTS)

/* One table's part in a recoder. */
typedef struct
{
  CwMatcher *matcher;
  gint32 first_rule;
  CwColumn *new_values;     /* (nullable): as they are written to the data's file */
  guint keys[CW_MAX_TESTS]; /* for each of the table's keys, its number among the recoder's */
} CwStage;

struct _CwRecoder
{
  CwStage stages[CW_MAX_STAGES]; /* in the order they are tried */
  guint n_stages;
  guint n_rules;
  CwMatcher *manual, *corrections, *external;
  const char *key_names[CW_MAX_RECODER_KEYS];
  guint n_keys;

  CwMatch match;
  const CwMatchKind *kind;
  gboolean replaces_parts;
  CwValueType type;
  CwNotation notation;
  CwCellReader reader;
  CwSameness key_flags;
  const char *type_key; /* (nullable): as in a CwProbe */
  gboolean needs_days;
  gboolean has_precision;
  gboolean has_same_as;
  CwUnreadable unreadable;

  CwOther other;
  gboolean keep_empty;
  gboolean tidy_spaces; /* this and the next are off unless unmatched cells are kept */
  CwLetterCase letter_case;
  guint pad_zeros;
  CwText other_value;
  CwTemplate *other_template; /* (nullable) */
  CwText replace_with;        /* data is NULL where it is unset */
  CwText separator;           /* empty where cells are no lists */
  CwText join_with;
  CwArena texts;

  CwValueType new_type;
  char own_decimal;        /* the mark that the field's own new values have been given */
  gboolean checks_results; /* some new values are known only once the cell is */
  gboolean makes_lists;    /* so that the result as a whole is text */
};

/* How one cell fared, for cw_recoder_explain(). */
typedef struct
{
  guint n;
  gint32 rules[2]; /* the second answered the same_as of the first */
  char *ways[2];   /* in which they matched */
  gboolean joined;
  gboolean fits_no_keys;
  char *unreadable; /* (nullable): why a tested cell is */
} CwTrace;

/* The cells of a chunk as the probe shows them. */
typedef struct
{
  guint32 days[CW_MAX_STAGES][CW_PROBE_SIZE]; /* as the periods of each stage count */
  CwText keys[CW_PROBE_SIZE];
  CwValue values[CW_PROBE_SIZE];
  guint8 forms[CW_PROBE_SIZE];
  CwSpelling spellings[CW_PROBE_SIZE];
} CwReadCells;

/* The working memory of the parts of match/lookup, which only they look into. */
typedef struct _CwListState CwListState;
typedef struct _CwSameAsState CwSameAsState;
typedef struct _CwSearchState CwSearchState;

/* The cells go through in chunks of up to CW_PROBE_SIZE, and each chunk through one short loop
 * after another. A loop that fails cuts the chunk short at the cell at fault, so that the rest
 * can finish the cells before it, and the error left at the end is that of the first. */
struct _CwRecoderState
{
  CwRecoder *recoder;
  const CwRecoding *recoding;
  GCancellable *cancellable;
  CwTrace *trace; /* (nullable) */

  /* The chunk: @n of the recoding's cells, from @first on. */
  guint first, n;
  const CwText *cells;
  CwText *results;
  gint32 *rules;
  GError *error;

  CwProbe probe; /* points into the next two */
  CwReadCells read;
  CwArena scratch;
  CwRuleUnits rule_units[64]; /* of recent rules, by their numbers */

  CwSearchState *search;
  CwSameAsState *same_as; /* this and the next are NULL until they are needed */
  CwListState *list;
};

static inline const CwStage *
cw_recoder_get_stage (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *stage = &recoder->stages[recoder->n_stages - 1];
  while (stage > recoder->stages &&
         (guint) (rule - stage->first_rule) >= stage->matcher->rules.table->n_rows)
    stage--;
  return stage;
}

static inline const CwColumnList *
cw_recoder_get_info_columns (const CwRecoder *recoder)
{
  static const CwColumnList none = { 0 };
  return recoder->external != NULL ? &recoder->external->rules.columns[CW_USAGE_INFO] : &none;
}

/* An empty text with slack. */
static inline CwText
cw_no_text (void)
{
  static const char nothing[CW_TEXT_SLACK];
  return (CwText){ nothing, 0 };
}

/* Works out the new type, checks the new values against it, and spells them as the data does. */
gboolean cw_recoder_settle_new_values (CwRecoder *recoder, const CwFieldOptions *options,
                                       GError **error);

/* Fails if @value, which @rule or "other" has made from a cell, is not of the new type. */
gboolean cw_recoder_check_result (const CwRecoder *recoder, gint32 rule, CwText value,
                                  GError **error);

/* As cw_recoder_run(), taking no cell for a list. */
gboolean cw_recoder_run_whole (CwRecoderState *state, CwRecoding *recoding,
                               GCancellable *cancellable, GError **error);

/* Ends the chunk before cell @i, and takes over @failure. */
void cw_chunk_fail (CwRecoderState *state, guint i, GError *failure);
