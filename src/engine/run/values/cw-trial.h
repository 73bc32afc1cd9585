#pragma once

#include "match/cw-recoder.h"

/* What a field would make of a text that is in no cell, such as one that a rule is about to name.
 * For one thread. */
typedef struct _CwTrial CwTrial;

/* Of all the field's rules. */
CwTrial *cw_trial_new (CwRecoder *recoder);

/* Of what a same_as rule asks: the table alone, about one item of a list. @column, of @schema, is
 * the field's. Returns: (nullable): NULL where @recoder has no table */
CwTrial *cw_trial_new_of_table (const CwRecoder *recoder, const CwFieldOptions *options,
                                const CwSchema *schema, guint column);
void cw_trial_free (CwTrial *trial);

/* Tries @text under the keys and the date of @row of @data. @day_column may be -1. The @result
 * lasts as long as the trial. Returns: the rule that matched, as in CwRecoding */
gint32 cw_trial_run (CwTrial *trial, CwText text, const CwTable *data, guint row, int day_column,
                     CwText *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTrial, cw_trial_free)
