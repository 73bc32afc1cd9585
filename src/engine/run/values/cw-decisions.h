#pragma once

#include "match/cw-field-options.h"
#include "run/values/cw-value-list.h"

typedef enum
{
  CW_VERDICT_KEEP,
  CW_VERDICT_REPLACE,
  CW_VERDICT_SAME_AS,
} CwVerdict;

/* What the user has decided for some values of a field, on its way to becoming manual rules. */
typedef struct _CwDecisions CwDecisions;

CwDecisions *cw_decisions_new (CwValueList *list);

/* The one decision for a @cell of @column. The @rule of the field's (nullable) @recoder matches it
 * now, unless it is negative. Nothing can be added. */
CwDecisions *cw_decisions_new_for_cell (CwSchema *schema, guint column, CwText cell,
                                        CwVerdict verdict, CwText text, const CwRecoder *recoder,
                                        gint32 rule);

/* Whether @rule is a manual one with dates, which a decision that overrules it gets too. */
gboolean cw_decision_takes_dates (const CwRecoder *recoder, gint32 rule);
void cw_decisions_free (CwDecisions *decisions);

/* For the list's value number @value. @text is the new value or the table's spelling. */
void cw_decisions_add (CwDecisions *decisions, guint value, CwVerdict verdict, CwText text);

/* For a keyword, which is no value of the list. */
void cw_decisions_add_keyword (CwDecisions *decisions, const char *keyword, CwVerdict verdict,
                               CwText text);

/* Whether they would also change cells that are matched now, under other keys or dates. */
gboolean cw_decisions_reach_further (const CwDecisions *decisions);

/* Whether empty cells are to stay as they are, which no rule can say. */
gboolean cw_decisions_keep_empty (const CwDecisions *decisions);

/* Returns: (transfer full): a row for each decision: the value, its text and its count */
CwTable *cw_decisions_tabulate (const CwDecisions *decisions, const char *const titles[3]);

/* Gives each value a rule that wins: the one that it has among @rules is changed, and else a new
 * one goes last, or first where another manual rule catches the value. @n_refused is how many
 * values no rule can single out under the field's match. Fails past CW_MAX_MANUAL_RULES.
 * Returns: (transfer full) (nullable) */
CwTable *cw_decisions_apply (const CwDecisions *decisions, const CwTable *rules,
                             const CwFieldOptions *options, guint *n_refused, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwDecisions, cw_decisions_free)
