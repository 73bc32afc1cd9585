#pragma once

#include <gtk/gtk.h>

#include "preview/cw-value-counter.h"
#include "run/values/cw-decisions.h"

/* Makes manual rules of decisions, off the main thread and in their order, each set as one undo
 * step. Its signal "failed" says that a set has changed nothing, and "idle" that no set is left. */
#define CW_TYPE_DECIDER (cw_decider_get_type ())
G_DECLARE_FINAL_TYPE (CwDecider, cw_decider, CW, DECIDER, GObject)

/* Its alerts and toasts appear over @owner, which must release it in dispose. */
CwDecider *cw_decider_new (CwValueCounter *counter, GtkWidget *owner);

/* Takes over @decisions, which are for the counter's present field. */
void cw_decider_submit (CwDecider *self, CwDecisions *decisions);

/* The same, once the user has seen them listed and agrees. */
void cw_decider_propose (CwDecider *self, CwDecisions *decisions);

/* Records at once that the two are not the same. */
void cw_decider_refuse (CwDecider *self, CwText value, CwText text);

gboolean cw_decider_is_busy (CwDecider *self);
