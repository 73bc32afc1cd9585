#pragma once

#include "document/cw-fix-buttons.h"

G_BEGIN_DECLS

/* A strip that tells of an error, a warning or an offer. The signals "accepted" and "dismissed"
 * follow its buttons. */
#define CW_TYPE_PROBLEM_BAR (cw_problem_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwProblemBar, cw_problem_bar, CW, PROBLEM_BAR, GtkBox)

/* With no @message the bar is hidden, and with no @remedy its button. */
void cw_problem_bar_show (CwProblemBar *self, const char *message, gboolean stops_run,
                          const char *remedy);

/* Returns: (transfer none) */
CwFixButtons *cw_problem_bar_get_fixes (CwProblemBar *self);

/* For a bar that only ever holds offers, which can be dismissed. */
void cw_problem_bar_offer (CwProblemBar *self, const char *message, const char *action);

G_END_DECLS
