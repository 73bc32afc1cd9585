#pragma once

#include <gtk/gtk.h>

#include "document/cw-document.h"
#include "run/values/cw-decisions.h"

/* Has @field ask its manual rules, ahead of any table. Call it before adding one: where that
 * revives earlier rules, a toast over @widget says so. */
void cw_field_put_rules_in_force (CwField *field, GtkWidget *widget);

/* Does so, and gives @field the @rules that @decisions have made, as one undo step. */
void cw_field_take_decisions (CwField *field, const CwDecisions *decisions, CwTable *rules,
                              CwDocument *document, GtkWidget *widget);
