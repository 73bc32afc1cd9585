#pragma once

#include "match/patterns/cw-outline.h"
#include "match/patterns/cw-template.h"

G_BEGIN_DECLS

/* A call to PCRE2 costs far more than matching a short cell does, so a pattern that only repeats
 * single characters and chooses between branches is run here. GRegex still says which characters
 * each class holds, and PCRE2 takes over whenever a program is unsure. Threads may share one. */
typedef struct _CwProgram CwProgram;

/* Returns: (transfer full): the classes that one table's programs share */
GHashTable *cw_program_classes_new (void);

/* Fills in the first @n_groups groups when run. @classes must outlive it.
 * Returns: (nullable): NULL for a pattern that only PCRE2 can run */
CwProgram *cw_program_new (const CwOutline *outline, gboolean caseless, guint n_groups,
                           GHashTable *classes);
void cw_program_free (CwProgram *program);

CwSearch cw_program_search (const CwProgram *program, CwText subject, gsize from, CwGroup *groups);

G_END_DECLS
