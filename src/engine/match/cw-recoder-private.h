#pragma once

#include "match/cw-matcher-private.h"
#include "match/cw-recoder.h"
#include "match/patterns/cw-template.h"

G_BEGIN_DECLS

#define CW_MAX_STAGES 2

/* One table's part in a recoder. */
typedef struct
{
  CwMatcher *matcher;
  gint32 first_rule;
  CwColumn *new_values; /* (nullable): as they are written to the data's file */
} CwStage;

struct _CwRecoder
{
  CwStage stages[CW_MAX_STAGES]; /* the manual one first */
  guint n_stages;
  CwMatcher *manual, *external;

  CwMatch match;
  CwValueType type;
  CwNotation notation;
  CwSameness key_flags;
  gboolean in_place;
  gboolean exclude_high;
  gboolean needs_days;
  CwUnreadable unreadable;

  CwOther other;
  gboolean keep_empty;
  CwText other_value;
  CwTemplate *other_template; /* (nullable) */
  CwText replace_with;        /* data is NULL where it is unset */
  CwArena texts;

  CwValueType new_type;
  gboolean checks_results; /* some new values are known only once the cell is */
};

typedef struct _CwWordsState CwWordsState;

struct _CwRecoderState
{
  CwRecoder *recoder;
  CwProbe probe;
  CwPatternsState *patterns[CW_MAX_STAGES];
  CwWordsState *words;
  gboolean pattern_matched; /* ever: it tells cw_recoder_explain() how its one cell did */
};

static inline const CwStage *
cw_recoder_get_stage (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *last = &recoder->stages[recoder->n_stages - 1];
  return rule >= last->first_rule ? last : recoder->stages;
}

/* Works out the new type, checks the new values against it, and spells them as the data does. */
gboolean cw_recoder_settle_new_values (CwRecoder *recoder, const CwFieldOptions *options,
                                       GError **error);

/* Fails if @value, which @rule or "other" has made from a cell, is not of the new type. */
gboolean cw_recoder_check_result (const CwRecoder *recoder, gint32 rule, CwText value,
                                  GError **error);

/* The passes work on a CwRecoding of up to CW_PROBE_SIZE cells. One that fails cuts it short at
 * the cell at fault, so that the rest can finish the cells before it. */
CwWordsState *cw_words_state_new (void);
void cw_words_state_free (CwWordsState *state);
void cw_words_replace (CwWordsState *state, const CwRecoder *recoder, CwRecoding *part,
                       GError **error);

G_END_DECLS
