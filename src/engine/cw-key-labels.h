#pragma once

#include <glib.h>

/* A message names the setting that mends a problem: by its key on the command line, and by the
 * title of its control in the window. The titles come from the key tables. */

typedef struct
{
  const char *value; /* as the project file spells it; NULL ends a list */
  const char *label; /* untranslated */
} CwValueLabel;

/* For the key tables. All is static; @label and @values are (nullable). */
void cw_key_labels_declare (const char *key, const char *label, const CwValueLabel *values);

/* Switches from keys to labels. Call cw_project_use_labels() instead, which loads the tables. */
void cw_key_labels_enable (void);

gboolean cw_key_labels_are_enabled (void);

/* Returns: (transfer none): the label for @key, or else @key */
const char *cw_key_label (const char *key);

/* Returns: (transfer none): the label for @value of @key, or else @value */
const char *cw_key_value_label (const char *key, const char *value);
