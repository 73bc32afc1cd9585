#pragma once

#include "editors/replace/rules/cw-rule-sheet.h"
#include "widgets/cw-position-list.h"

G_BEGIN_DECLS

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
  CwColumnSet requested;
  CwColumnSet columns;

  guint position;      /* of the cursor, among the rows on show */
  CwUsage usage;       /* its column */
  guint anchor;        /* where a selection with Shift starts */
  CwUsage entry_usage; /* the column in which a run of Tabs began, and to which Enter returns */

  GtkWidget *entry;
  GtkWidget *drop_down;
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

void cw_rule_sheet_move_cursor (CwRuleSheet *self, guint position, CwUsage usage,
                                CwSelectMode mode);
void cw_rule_sheet_stop_editing (CwRuleSheet *self);
void cw_rule_sheet_add_controllers (CwRuleSheet *self);

G_END_DECLS
