#pragma once

#include "document/cw-problem-bar.h"
#include "editors/cw-editor.h"
#include "editors/replace/cw-field-list.h"
#include "editors/replace/rules/cw-rule-panel.h"
#include "editors/replace/settings/cw-output-columns.h"
#include "editors/replace/settings/cw-parameters.h"
#include "editors/replace/tables/cw-offer-bar.h"
#include "editors/replace/tables/cw-table-area.h"
#include "preview/cw-preview-pane.h"
#include "values/cw-values-page.h"

#define CW_TYPE_REPLACE_EDITOR (cw_replace_editor_get_type ())
G_DECLARE_FINAL_TYPE (CwReplaceEditor, cw_replace_editor, CW, REPLACE_EDITOR, AdwBin)

struct _CwReplaceEditor
{
  AdwBin parent_instance;

  GtkPaned *rows;
  GtkPaned *columns;
  CwFieldList *field_list;
  GtkStack *pages;
  CwValuesPage *values_page;
  CwTableArea *table_area;
  CwProblemBar *problem_bar;
  CwOfferBar *offer_bar;
  GtkWidget *side;
  GtkLabel *side_title;
  GtkWidget *close_button;
  GtkWidget *side_scroller;
  GtkStack *side_stack;
  CwParameters *parameters;
  CwRulePanel *rule_panel;
  CwOutputColumns *output_columns;
  CwPreviewPane *preview_pane;

  CwReplaceContext *context;
  gboolean rule_panel_open;
  gboolean columns_open;
  gboolean has_room; /* the areas have their sizes */
  int previewed_column;
  guint ask;                      /* see cw_replace_editor_get_ask() */
  gboolean asked_for_corrections; /* the file is to be that, not the table */
  GError *destination;            /* holds the place to reveal once there is a preview */
};

gboolean cw_replace_editor_shows_values (CwReplaceEditor *self);
gboolean cw_replace_editor_shows_rule_panel (CwReplaceEditor *self);

/* Goes back to the parameters. Returns FALSE where they are on show already. */
gboolean cw_replace_editor_close_panel (CwReplaceEditor *self);

/* In cw-replace-problems.c */
void cw_replace_editor_show_problem (CwReplaceEditor *self);
void cw_replace_editor_fixed_cb (CwReplaceEditor *self, const GError *problem);
void cw_replace_editor_link_cb (CwReplaceEditor *self);
void cw_replace_editor_reveal (CwEditor *editor, const CwPlace *place);

/* Goes to the place that was to be revealed, if there is one and it can be shown by now. */
void cw_replace_editor_seek_destination (CwReplaceEditor *self);

/* cw-recode-result.c: the action editor.recode-result */
void cw_replace_editor_recode_result (GtkWidget *widget, const char *action, GVariant *unused);
