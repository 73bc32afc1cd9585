#pragma once

#include <gtk/gtk.h>

#include "project/cw-field.h"

/* Lists the pairs in the not_same of @field, and forgets those that the user ticks. There must be
 * at least one. */
void cw_refusals_dialog_present (GtkWidget *parent, CwField *field);
