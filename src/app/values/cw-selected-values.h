#pragma once

#include "values/cw-choices.h"

/* The values that the user is deciding on: those selected, or those of a phrase or a group. */
typedef struct
{
  guint64 id; /* the same from one edit to the next */
  char *title;
  char *subtitle;
  CwValueList *list;
  CwValueList *in_use;    /* (nullable): a later list, whose new values complete what is typed */
  CwSuggester *suggester; /* (nullable) */
  GArray *values;         /* (element-type guint): of the list */
  GArray *choices;        /* (element-type CwChoice): those made for it, the best first */
  gboolean has_default;   /* Enter takes the first of them */
  gboolean can_keep;
  gboolean are_records; /* a rule for them is a row of conditions, made on the Rules page */
} CwSelectedValues;

CwSelectedValues *cw_selected_values_new (CwValueList *list, guint64 id);
void cw_selected_values_free (CwSelectedValues *selected);

/* Returns: (nullable): those of its most frequent value */
const CwText *cw_selected_values_get_keys (const CwSelectedValues *selected);

/* The sum of its values' counts. */
guint64 cw_selected_values_count_rows (const CwSelectedValues *selected);

/* Returns: (transfer full): that count in rows or, for a set of columns, in cells */
char *cw_selected_values_describe_count (const CwSelectedValues *selected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSelectedValues, cw_selected_values_free)
