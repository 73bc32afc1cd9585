#pragma once

#include "match/cw-matcher-private.h"
#include "match/cw-recoder.h"
#include "match/patterns/cw-template.h"

G_BEGIN_DECLS

#define CW_MAX_STAGES 3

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

  const CwMatchKind *kind;
  gboolean replaces_parts;
  CwValueType type;
  CwNotation notation;
  CwSameness key_flags;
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

struct _CwRecoderState
{
  CwRecoder *recoder;
  gpointer finder_states[CW_MAX_STAGES][CW_MAX_FINDERS];
  const CwFinder *finder; /* that found the first cell: it tells cw_recoder_explain() */

  /* The probe, and what it points to. */
  CwProbe probe;
  guint32 days[CW_PROBE_SIZE];
  CwText keys[CW_PROBE_SIZE];
  CwValue values[CW_PROBE_SIZE];
  guint8 forms[CW_PROBE_SIZE];
  CwArena scratch;
  CwCellNotes notes;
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

G_END_DECLS
