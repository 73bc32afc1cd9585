#pragma once

#include "editors/replace/cw-replace-context.h"

/* One line of the list of fields. All of it is borrowed from the context, until its next change. */
typedef struct
{
  const char *name;
  int column;     /* -1 where the data lacks it */
  CwField *field; /* (nullable): that has settings for it */
  gboolean leads; /* it is that field's own name */
  const GError *problem;
  const char *neighbours[3]; /* the names that start most like it, and then NULL */
} CwFieldEntry;

/* Returns: (transfer full) (element-type CwFieldEntry): the input's columns in their order, and
 * then the other names that fields have */
GArray *cw_field_entries_list (CwReplaceContext *context);

/* Returns: (transfer full): as much of the name as tells it from the others in @n_chars */
char *cw_field_entry_shorten (const CwFieldEntry *entry, guint n_chars);
