#pragma once

#include "preview/cw-previewer.h"
#include "run/values/cw-value-list.h"

/* Keeps one field's list of values up to date, off the main thread: it counts them in the whole
 * file once, and recodes them after each edit. Whatever it returns is borrowed until "list" next
 * notifies, as it also does when counting starts or stops. */
#define CW_TYPE_VALUE_COUNTER (cw_value_counter_get_type ())
G_DECLARE_FINAL_TYPE (CwValueCounter, cw_value_counter, CW, VALUE_COUNTER, GObject)

/* @previewer is of a Replace node. */
CwValueCounter *cw_value_counter_new (CwPreviewer *previewer);
CwPreviewer *cw_value_counter_get_previewer (CwValueCounter *self);

/* @field is (nullable), and need not be replaced. The first of @columns is one of its own, and the
 * others are counted as if they were in its set too. */
void cw_value_counter_set_columns (CwValueCounter *self, CwField *field,
                                   const char *const *columns);
CwField *cw_value_counter_get_field (CwValueCounter *self);

/* Returns: (nullable): the latest that is ready, which may lag behind an edit */
CwValueList *cw_value_counter_get_list (CwValueCounter *self);

/* Returns: (nullable): the field's hits and totals in the whole file */
const CwFieldStats *cw_value_counter_get_stats (CwValueCounter *self);

/* Returns: (nullable): why there is no list */
const GError *cw_value_counter_get_error (CwValueCounter *self);

/* How much of the file has been counted, from 0 to 1, or -1 while it is not counting. */
double cw_value_counter_get_fraction (CwValueCounter *self);

/* A counter that is stopped has no list, until it is resumed or given another field. */
void cw_value_counter_set_stopped (CwValueCounter *self, gboolean stopped);
gboolean cw_value_counter_get_stopped (CwValueCounter *self);
