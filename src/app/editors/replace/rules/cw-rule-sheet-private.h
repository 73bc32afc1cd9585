#pragma once

#include "editors/replace/rules/cw-rule-sheet.h"
#include "widgets/cw-position-list.h"

/* The view's columns are numbered by their usage, between these two. */
#define CW_SHEET_NUMBER CW_USAGE_NONE
#define CW_SHEET_HITS CW_USAGE_INFO

struct _CwRuleSheet
{
  AdwBin parent_instance;

  CwReplaceContext *context;
  CwPositionList *rows;
  GtkWidget *view;
  GtkColumnViewColumn *view_columns[CW_SHEET_HITS + 1];
  gboolean show_dates;
  CwColumnSet columns;

  guint position;      /* of the cursor, among the rows on show */
  CwUsage usage;       /* its column */
  guint anchor;        /* where a selection with Shift starts */
  CwUsage entry_usage; /* the column in which a run of Tabs began, and to which Enter returns */

  GtkWidget *entry;
  GtkWidget *drop_down;
  GtkWidget *pattern_button;
  CwTable *before_edit; /* set while a cell is open */
  gboolean composing;
};

typedef enum
{
  CW_SELECT_ONLY,
  CW_SELECT_EXTEND,
  CW_SELECT_TOGGLE,
  CW_SELECT_KEEP,
} CwSelectMode;

/* Returns: (transfer none) (nullable): NULL while a table is on show */
CwTable *cw_rule_sheet_get_rules (CwRuleSheet *self);
guint cw_rule_sheet_get_row (CwRuleSheet *self, guint position);

/* Makes the cursor's rule a pattern or a value, and moves the cursor with its text. */
void cw_rule_sheet_set_pattern (CwRuleSheet *self, gboolean pattern);
void cw_rule_sheet_move_cursor (CwRuleSheet *self, guint position, CwUsage usage,
                                CwSelectMode mode);
void cw_rule_sheet_stop_editing (CwRuleSheet *self);
void cw_rule_sheet_add_controllers (CwRuleSheet *self);

GtkWidget *cw_rule_sheet_create_cell (gpointer sheet, int column);
void cw_rule_sheet_fill_cell (gpointer sheet, GtkWidget *widget, guint position);
void cw_rule_sheet_add_buttons (CwRuleSheet *self);

/* Returns: (transfer full) (nullable): what is wrong with the rule */
char *cw_rule_sheet_describe_row (CwRuleSheet *self, guint row);
