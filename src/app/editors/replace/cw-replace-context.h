#pragma once

#include "cw-error.h"
#include "editors/replace/rules/cw-rule-marks.h"
#include "preview/cw-value-counter.h"
#include "widgets/cw-row-filter.h"

/* What the areas of a Replace editor share: the selected field, the table on show, the rule under
 * the cursor, and what the latest preview says of them. Whatever it returns is borrowed.
 *
 * Signals:
 *  "switched": another field or another of its tables is on show; "changed" follows
 *  "changed": anything here may have changed
 *  "rule-moved": the cursor is on another rule
 */
#define CW_TYPE_REPLACE_CONTEXT (cw_replace_context_get_type ())
G_DECLARE_FINAL_TYPE (CwReplaceContext, cw_replace_context, CW, REPLACE_CONTEXT, GObject)

CwReplaceContext *cw_replace_context_new (CwPreviewer *previewer);

/* Keeps the context in @slot, and calls @changed now and on every change while @area lives. */
void cw_replace_context_watch (CwReplaceContext *self, CwReplaceContext **slot, gpointer area,
                               GCallback changed);

/* Cancelled when the editor goes. */
GCancellable *cw_replace_context_get_cancellable (CwReplaceContext *self);

CwDocument *cw_replace_context_get_document (CwReplaceContext *self);
CwProject *cw_replace_context_get_project (CwReplaceContext *self);
CwReplaceNode *cw_replace_context_get_node (CwReplaceContext *self);

/* Counts the values of the field on show in the whole file. */
CwValueCounter *cw_replace_context_get_counter (CwReplaceContext *self);

/* NULL until the first preview is ready. */
CwPreview *cw_replace_context_get_preview (CwReplaceContext *self);

/* The input's columns; NULL while it cannot be read. */
CwSchema *cw_replace_context_get_schema (CwReplaceContext *self);

/* @fields (element-type CwField) are set together; the (nullable) @field among them is on show. */
void cw_replace_context_select (CwReplaceContext *self, CwField *field, GPtrArray *fields);
GPtrArray *cw_replace_context_get_selection (CwReplaceContext *self);
CwField *cw_replace_context_get_field (CwReplaceContext *self);

/* The field's column of the input, or -1 where that has gone. */
int cw_replace_context_get_column (CwReplaceContext *self);
CwValueType cw_replace_context_get_value_type (CwReplaceContext *self);

/* NULL where the field has an error, or is not replaced. */
CwRecoder *cw_replace_context_get_recoder (CwReplaceContext *self);

/* The number of the port that the field has in @tab, or 0. */
guint cw_replace_context_get_port_number (CwReplaceContext *self, CwRuleHome tab);

/* The port with that @number, the node that feeds it, and its table. Each is (nullable). */
CwPort *cw_replace_context_get_port (CwReplaceContext *self, guint number);
CwNode *cw_replace_context_get_port_source (CwReplaceContext *self, guint number);
CwTable *cw_replace_context_get_port_table (CwReplaceContext *self, guint number);

/* Returns: (transfer full): the usage of each column of that table, which must be there */
CwUsage *cw_replace_context_dup_usages (CwReplaceContext *self, guint number);

/* Sets them, and drops the fields' keys for columns that are keys no longer. */
void cw_replace_context_set_usages (CwReplaceContext *self, guint number, const CwUsage *usages);

/* Gives the selected fields a method; @table counts from 1. */
void cw_replace_context_set_method (CwReplaceContext *self, CwMethod method, guint table);

/* Which of its tables the field has, and which is on show. */
gboolean cw_replace_context_has_tab (CwReplaceContext *self, CwRuleHome tab);
void cw_replace_context_prefer_tab (CwReplaceContext *self, CwRuleHome tab);
CwRuleHome cw_replace_context_get_tab (CwReplaceContext *self);
gboolean cw_replace_context_shows_manual (CwReplaceContext *self);

/* The table on show: the manual rules, the port's table, or NULL. */
CwTable *cw_replace_context_get_table (CwReplaceContext *self);
CwRowFilter *cw_replace_context_get_filter (CwReplaceContext *self);
const CwRuleMarks *cw_replace_context_get_marks (CwReplaceContext *self);

/* The row under the cursor, from 0, or -1. In manual rules it may be the one yet to be added. */
int cw_replace_context_get_rule (CwReplaceContext *self);
void cw_replace_context_set_rule (CwReplaceContext *self, int rule);

/* The table of the field that @place names a row of. */
CwRuleHome cw_place_get_tab (const CwPlace *place);

/* Whether @problem is one of the (nullable) field called @name. */
gboolean cw_replace_context_is_problem_of (CwReplaceContext *self, const GError *problem,
                                           const char *name);
