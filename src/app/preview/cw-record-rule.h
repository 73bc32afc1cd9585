#pragma once

#include <gtk/gtk.h>

#include "match/cw-recoder.h"
#include "project/cw-field.h"

/* Gives @field, which has conditions, a manual rule for the @n_rows @rows of @data: it tests the
 * columns that the (nullable) @recoder does. It goes no later than @place, which is set to its row.
 * A failure is shown in an alert over @widget. */
gboolean cw_records_add_rule (GtkWidget *widget, CwField *field, const CwRecoder *recoder,
                              const CwTable *data, const guint *rows, guint n_rows, guint *place);
