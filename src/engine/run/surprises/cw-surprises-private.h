#pragma once

#include "match/cw-matcher-private.h"
#include "run/surprises/cw-surprises.h"

/* One of a field's tables of rules, and what it did to the preview's rows. */
typedef struct
{
  const CwPreview *preview;
  const CwFieldPreview *field;
  const CwMatcher *matcher;
  const CwRules *rules;
  gboolean is_set;
  GCancellable *cancellable;
} CwRulesAtWork;

/* The row of those rules that matched the preview's @row, or CW_NONE. @cell is set to that row's
 * cell, trimmed. */
gint32 cw_rules_at_work_get_winner (const CwRulesAtWork *at, guint row, CwText *cell);

/* Each adds one note to @notes, or none. */
void cw_note_partial_pattern (const CwRulesAtWork *at, GPtrArray *notes);
void cw_note_text_range (const CwRulesAtWork *at, GPtrArray *notes);
