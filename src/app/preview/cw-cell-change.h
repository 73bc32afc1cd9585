#pragma once

#include <gtk/gtk.h>

#include "preview/cw-comparison.h"
#include "preview/cw-previewer.h"
#include "run/values/cw-trial.h"

/* What a rule can be made for: a cell, one item of it, or under conditions its record. */
typedef struct
{
  CwText value;
  CwText result; /* where no rule matches, the value itself after any tidying */
  gint32 rule;   /* as in CwRecoding */
} CwCellValue;

/* A cell of a preview on its way to a manual rule. */
typedef struct
{
  CwField *field;
  const char *name;   /* of its column */
  CwRecoder *recoder; /* (nullable) */
  GArray *values;     /* (element-type CwCellValue): at least one */

  /*< private >*/
  CwDocument *document;
  CwNode *node;
  CwPreview *preview;
  guint row, column; /* of the preview's input */
  int day_column;
  CwTrial *rules, *table; /* (nullable) */
} CwCellChange;

/* Returns: (nullable): NULL where no rule can change the cell, with a sentence in @obstacle */
CwCellChange *cw_cell_change_new (CwPreviewer *previewer, const CwComparedColumn *column, guint row,
                                  const char **obstacle);
void cw_cell_change_free (CwCellChange *change);

/* Whether the field's table has @text as a value, and if so its @result for this record. */
gboolean cw_cell_change_look_up (CwCellChange *change, CwText text, CwText *result);

/* Makes @value become @text or, with @look_up, what the table gives for that. It is one undo step.
 * A failure is shown in an alert over @widget. */
void cw_cell_change_apply (CwCellChange *change, const CwCellValue *value, CwText text,
                           gboolean look_up, GtkWidget *widget);
