#pragma once

#include <gtk/gtk.h>

#include "values/cw-selected-values.h"

/* A list that the user works down, deciding on one value, phrase or group after another. Signals:
 *  "changed": the selection or the list may have changed
 *  "activated": the user accepts the current choice
 */
#define CW_TYPE_REVIEW (cw_review_get_type ())
G_DECLARE_INTERFACE (CwReview, cw_review, CW, REVIEW, GtkWidget)

struct _CwReviewInterface
{
  GTypeInterface parent_iface;

  /* Returns: (transfer full) (nullable) */
  CwSelectedValues *(*dup_selected) (CwReview *self);

  /* Decides on the selected values, and selects the next.
   * Returns: (transfer full) */
  CwDecisions *(*decide) (CwReview *self, CwVerdict verdict, const char *text);

  void (*skip) (CwReview *self);
};

void cw_review_emit_changed (gpointer self);
void cw_review_emit_activated (gpointer self);
