#pragma once

#include "run/values/cw-decisions.h"
#include "run/values/cw-suggestions.h"

/* Something that the user can decide for: a new value, or a row of the table. */
typedef struct
{
  CwVerdict verdict;
  char *text;
  char *detail;    /* (nullable): what the table's row gives */
  const char *tag; /* (nullable) */
} CwChoice;

/* Returns: (transfer full) (element-type CwChoice): an empty array that frees its choices */
GArray *cw_choices_new (void);
void cw_choices_add (GArray *choices, CwText new_value, const char *tag);

/* Adds the table's cell at @row and @column as a spelling. */
void cw_choices_add_row (GArray *choices, const CwRuleTable *table, guint row, guint column,
                         const char *tag);

/* Adds the rows of the field's table, or else the new values in use, that hold @text: those that
 * start with it first, and none that @choices has. It stops at a few screens of them. Without
 * @text it is quick. @suggester is (nullable), as are the @keys that rows must fit. */
void cw_choices_add_found (GArray *choices, const CwValueList *list, const CwSuggester *suggester,
                           const CwText *keys, const char *text, GCancellable *cancellable);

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
} CwSelectedValues;

CwSelectedValues *cw_selected_values_new (CwValueList *list, guint64 id);
void cw_selected_values_free (CwSelectedValues *selected);

/* Returns: (nullable): those of its most frequent value */
const CwText *cw_selected_values_get_keys (const CwSelectedValues *selected);

/* The sum of its values' counts. */
guint64 cw_selected_values_count_rows (const CwSelectedValues *selected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSelectedValues, cw_selected_values_free)
