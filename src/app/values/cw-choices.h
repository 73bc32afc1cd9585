#pragma once

#include "run/values/cw-proposals.h"

/* Something that the user can decide for: a new value, or a row of the table. */
typedef struct
{
  CwVerdict verdict;
  char *text;
  char *name;      /* (nullable): shown in place of a text that is a code */
  char *detail;    /* (nullable): what the table's row gives */
  char *why;       /* (nullable): why it is suggested, or was found */
  const char *tag; /* (nullable) */
  CwConfidence confidence;
  gboolean refusable;
} CwChoice;

/* Returns: (transfer full) (element-type CwChoice): an empty array that frees its choices */
GArray *cw_choices_new (void);
void cw_choices_add_copies (GArray *choices, const GArray *others);

/* Each of these returns the choice, until another is added. */
CwChoice *cw_choices_add (GArray *choices, CwText new_value);
CwChoice *cw_choices_add_row (GArray *choices, const CwTableNames *names, guint row,
                              CwText spelling);
CwChoice *cw_choices_add_candidate (GArray *choices, const CwSuggestions *suggestions,
                                    const CwCandidate *candidate);
