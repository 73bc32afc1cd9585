#pragma once

#include "cw-error.h"
#include "editors/replace/rules/cw-rule-marks.h"
#include "preview/cw-value-counter.h"
#include "project/edits/cw-table-edits.h"
#include "project/rules/cw-rule-edits.h"
#include "widgets/cw-row-filter.h"

/* What the areas of a Replace editor share: the selected field, the table on show, the rule under
 * the cursor, and what the latest preview says of them. The areas read its members, and
 * change them only through its functions. Whatever those return is borrowed.
 *
 * Signals:
 *  "switched": another field or another of its tables is on show; "changed" follows
 *  "changed": anything here may have changed
 *  "rule-moved": the cursor is on another rule
 */
#define CW_TYPE_REPLACE_CONTEXT (cw_replace_context_get_type ())
G_DECLARE_FINAL_TYPE (CwReplaceContext, cw_replace_context, CW, REPLACE_CONTEXT, GObject)

struct _CwReplaceContext
{
  GObject parent_instance;

  CwDocument *document;
  CwProject *project;
  CwReplaceNode *node;
  GCancellable *cancellable; /* cancelled when the editor goes */
  CwPreview *preview;        /* NULL until the first is ready */
  CwSchema *schema;          /* the input's columns; NULL while it cannot be read */

  /* Selected columns that have no settings, or the same as the field on show, join its set with its
   * next edit. Selecting alone changes nothing. */
  GStrv names;             /* of the selected columns; the first is on show */
  CwField *field;          /* (nullable): that one's */
  GPtrArray *selection;    /* (element-type CwField): it, and selected ones with other settings */
  guint n_sharing;         /* the columns that its rules reach, or will after that edit */
  guint n_differing;       /* the selected columns with other settings */
  guint n_members;         /* the selected columns that are the field's already */
  int column;              /* its column of the input, or -1 where that has gone */
  gboolean adds_column;    /* the data lacks it, and the field makes it */
  int previewed;           /* its number in the preview, also where it is added; or -1 */
  CwValueType value_type;  /* of that column */
  CwRecoder *recoder;      /* NULL where the field has an error, or is not replaced */
  CwValueCounter *counter; /* of its values in the whole file */

  CwRuleHome tab; /* which of its tables is on show */
  gboolean shows_manual;
  guint port;     /* the number of that table's port, or 0 */
  CwTable *table; /* (nullable): with the latest edits, so it may be ahead of the preview */
  int edit_step;  /* of those edits, for a connected table */
  CwRowFilter *filter;
  CwRuleMarks marks;
  int rule; /* the cursor's row, from 0, or -1; in manual rules it may be the one yet to be added */

  /*< private >*/
  CwPreviewer *previewer;
  CwValueList *values; /* the counter's, whose hits the marks borrow */
  GSignalGroup *field_signals;
  GStrv joining;     /* the column on show, and then those that will join */
  gboolean regroups; /* columns are moving between fields */
  guint64 *set_hits; /* that the marks borrow */
  CwRuleHome preferred_tab;
};

CwReplaceContext *cw_replace_context_new (CwPreviewer *previewer);

/* Stores the context in @slot, and keeps it alive until @area is finalized. Calls @changed now and
 * on every change. */
void cw_replace_context_watch (CwReplaceContext *self, CwReplaceContext **slot, gpointer area,
                               GCallback changed);

void cw_replace_context_select (CwReplaceContext *self, const char *const *names);

/* Returns: (transfer full): the column on show, after the size of its set if it has one */
char *cw_replace_context_dup_title (CwReplaceContext *self);

/* Gives all the selected columns the field on show, whatever they had. */
void cw_replace_context_share (CwReplaceContext *self);

/* Whether some columns of the set are selected, and not all. Those can be taken out, with a copy of
 * its settings. */
gboolean cw_replace_context_can_take_out (CwReplaceContext *self);
void cw_replace_context_take_out (CwReplaceContext *self);

/* Fits the manual rules of @field to its new match. A condition names the column that it tests, so
 * where values become conditions, each column of a set gets a field of its own.
 * Returns: whether a set was taken apart */
gboolean cw_replace_context_carry_rules_over (CwReplaceContext *self, CwField *field);

/* Leaves the selected columns with no settings. */
void cw_replace_context_clear (CwReplaceContext *self);

/* Puts the column @name, which has no settings, in the place of the one on show. */
void cw_replace_context_move (CwReplaceContext *self, const char *name);

/* The number of the port that the field has in @tab, or 0. */
guint cw_replace_context_get_port_number (CwReplaceContext *self, CwRuleHome tab);

/* The port with that @number, the node that feeds it, and its table. Each is (nullable). */
CwPort *cw_replace_context_get_port (CwReplaceContext *self, guint number);
CwNode *cw_replace_context_get_port_source (CwReplaceContext *self, guint number);
CwTable *cw_replace_context_get_port_table (CwReplaceContext *self, guint number);

/* Returns: (nullable): those of the connected table on show */
CwTableEdits *cw_replace_context_get_edits (CwReplaceContext *self);

/* Makes @table the rows of that table, which must come straight from a CSV file. */
void cw_replace_context_edit_table (CwReplaceContext *self, const CwTable *table);

/* For the update. @earlier, (nullable), is what it gave last time, for the same port and preview.
 * Returns: (transfer full) (nullable) */
CwTable *cw_replace_context_dup_edited_table (CwReplaceContext *self, CwTable *earlier);

/* Follows an edit at once, and not in the next turn of the main loop. */
void cw_replace_context_update (CwReplaceContext *self);

/* The usages that the port in @tab gives to any column. */
CwColumnSet cw_replace_context_get_usages (CwReplaceContext *self, CwRuleHome tab);

/* Returns: (transfer full): the usage of each column of that table, which must be there */
CwUsage *cw_replace_context_dup_usages (CwReplaceContext *self, guint number);

/* Sets them, and drops the fields' keys for columns that are keys no longer. */
void cw_replace_context_set_usages (CwReplaceContext *self, guint number, const CwUsage *usages);

/* A method as one number, the target of the action replace.method: a port's number, or these. */
enum
{
  CW_CHOICE_NO_TABLE = -2,
  CW_CHOICE_NONE = -1,
  CW_CHOICE_MANUAL = 0,
};

/* Whether the (nullable) @field makes its column @name, which the data lacks. */
gboolean cw_replace_context_is_added (CwReplaceContext *self, CwField *field, const char *name);

/* Returns: (transfer none): a field with that @name, which has conditions. It adds the column if
 * the @data lacks it. */
CwField *cw_replace_node_ensure_conditions (CwReplaceNode *node, const CwSchema *data,
                                            const char *name);

/* Gives the selected fields a method. */
void cw_replace_context_set_method (CwReplaceContext *self, int choice);

/* After its result or its method has changed: a column that is added from a table is left empty
 * where nothing matches, so that old values do not pass for new ones. Going back restores that. */
void cw_replace_context_fit_unmatched (CwReplaceContext *self, CwField *field);

/* Whether the field has that table, and which to show where it has. */
gboolean cw_replace_context_has_tab (CwReplaceContext *self, CwRuleHome tab);
void cw_replace_context_prefer_tab (CwReplaceContext *self, CwRuleHome tab);

void cw_replace_context_set_rule (CwReplaceContext *self, int rule);

/* The table of the field that @place names a row of. */
CwRuleHome cw_place_get_tab (const CwPlace *place);

/* Whether @problem is one of the (nullable) field called @name, or of the set that it is in. */
gboolean cw_replace_context_is_problem_of (CwReplaceContext *self, const GError *problem,
                                           const char *name);
