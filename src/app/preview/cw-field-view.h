#pragma once

#include <gtk/gtk.h>

#include "preview/cw-previewer.h"

/* The table of a field that holds a rule. */
typedef enum
{
  CW_HOME_TABLE,
  CW_HOME_MANUAL,
  CW_HOME_CORRECTIONS,
} CwRuleHome;

/* One replaced field as a preview shows it, and the way from there back to the project. Holds
 * references, so it stays whole while the project moves on. Zeroed memory is no field. */
typedef struct
{
  CwPreviewer *previewer;
  CwPreview *preview;
  const CwFieldPreview *field;
} CwFieldView;

/* NULL for @field clears the view. */
void cw_field_view_set (CwFieldView *view, CwPreviewer *previewer, const CwFieldPreview *field);
void cw_field_view_clear (CwFieldView *view);

gboolean cw_field_view_can_add_rule (const CwFieldView *view, CwText value);

/* Gives the field a manual rule for @value, ahead of any table, and has the pane around @widget
 * show it. The value stays as it is, until the user types another. */
void cw_field_view_add_rule (const CwFieldView *view, GtkWidget *widget, CwText value);

/* Has the pane around @widget show a rule. @rule is its number in the field's recoder. */
void cw_field_view_show_rule (const CwFieldView *view, GtkWidget *widget, guint rule);
