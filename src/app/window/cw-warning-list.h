#pragma once

#include <gtk/gtk.h>

#include "project/cw-project.h"

/* A button that counts a run's warnings and notes, and lists each kind once.
 *
 * Signals:
 *  "problem-activated" (const GError *problem): the user wants to go to its place
 */
#define CW_TYPE_WARNING_LIST (cw_warning_list_get_type ())
G_DECLARE_FINAL_TYPE (CwWarningList, cw_warning_list, CW, WARNING_LIST, GtkBox)

/* It is hidden where there are no @warnings. A fix runs the project again. */
void cw_warning_list_show (CwWarningList *self, const GPtrArray *warnings, CwProject *project);
