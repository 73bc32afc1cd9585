#pragma once

#include "editors/replace/rules/cw-rule-sheet.h"
#include "editors/replace/rules/cw-test-completion.h"
#include "project/rules/cw-rule-spread.h"
#include "widgets/cw-position-list.h"

/* The view's columns are numbered as in a spread, between these two. */
#define CW_SHEET_NUMBER CW_USAGE_NONE
#define CW_SHEET_HITS G_MAXINT

struct _CwRuleSheet
{
  AdwBin parent_instance;

  CwReplaceContext *context;
  CwPositionList *rows;
  GtkWidget *view;
  GPtrArray *view_columns; /* by their numbers, without the hits */
  gboolean show_dates;
  CwColumnSet columns;
  GArray *order;         /* (element-type CwUsage): the columns on show, from the left */
  CwTable *cells;        /* (nullable): the rules, as a spread where they are conditions */
  CwTable *cells_source; /* (nullable): the rules that such a spread was made from */
  GVariant *tested;      /* (nullable): and the field's list of tested columns */

  /* For a connected table alone. */
  GArray *table_columns; /* (element-type guint): the table's column for each test */
  guint asked_column;    /* is on show even in a wide table */
  guint line_offset;     /* the lines above its rows */
  int edit_step;         /* of the cells */
  int step_before_edit;

  /* Which tests are in view, counted in columns. They scroll alone, so that the results stay. */
  GtkAdjustment *tests_in_view;
  GtkWidget *tests_bar;
  guint fitting;     /* a source */
  guint widths_hash; /* of the columns' widths, as last shared out */

  guint position;      /* of the cursor, among the rows on show */
  CwUsage usage;       /* its column */
  guint anchor;        /* where a selection with Shift starts */
  CwUsage entry_usage; /* the column in which a run of Tabs began, and to which Enter returns */

  GtkWidget *entry;
  GtkWidget *drop_down;
  GtkWidget *pattern_button;
  CwTestCompletion *completion;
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

/* Returns: (transfer none) (nullable): NULL while the other kind of table is on show */
CwTable *cw_rule_sheet_get_rules (CwRuleSheet *self);
guint cw_rule_sheet_get_row (CwRuleSheet *self, guint position);

/* Makes the edited @cells the field's rules, unless they are too many. */
gboolean cw_rule_sheet_store (CwRuleSheet *self, CwTable *cells, GError **error);

/* In cw-rule-sheet-table.c */

/* Sets the cells. Returns how many of their tests are on show. */
guint cw_rule_sheet_spread_table (CwRuleSheet *self, CwTable *table);
void cw_rule_sheet_store_table (CwRuleSheet *self, const CwTable *cells);

/* The number that messages give the row. */
guint cw_rule_sheet_get_line (CwRuleSheet *self, guint row);

/* Whether @text in the open cell would leave its row blank. That would delete the row, and the
 * next key would land in another. */
gboolean cw_rule_sheet_withholds (CwRuleSheet *self, const char *text);

/* Keeps the cursor on its row when someone else has changed the file. */
void cw_rule_sheet_follow_row (CwRuleSheet *self);

/* In cw-rule-sheet-widths.c */
int cw_rule_sheet_count_fitting_tests (CwRuleSheet *self, int n_tests);
void cw_rule_sheet_share_width (CwRuleSheet *self);

/* In cw-rule-sheet-columns.c */
void cw_rule_sheet_add_columns (CwRuleSheet *self);
void cw_rule_sheet_show_columns (CwRuleSheet *self, gboolean keeps_cursor);
GtkWidget *cw_rule_sheet_create_tests_bar (CwRuleSheet *self);
void cw_rule_sheet_reveal_cursor_column (CwRuleSheet *self);
const char *cw_rule_sheet_get_title (CwRuleSheet *self, CwUsage usage);

/* Where that column is among those on show, or -1. */
int cw_rule_sheet_find_column (CwRuleSheet *self, CwUsage usage);

/* The column on show at @place, or none. */
CwUsage cw_rule_sheet_get_column_at (CwRuleSheet *self, int place);

/* The data's column that the sheet's column finds its values in, or -1. */
int cw_rule_sheet_get_data_column (CwRuleSheet *self, CwUsage usage);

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

/* Returns: (transfer full) (nullable): what that cell means, if it holds a test */
char *cw_rule_sheet_describe_test (CwRuleSheet *self, guint row, int column);
