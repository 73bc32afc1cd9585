#pragma once

#include "document/cw-document.h"

G_BEGIN_DECLS

/* What the user must settle before a run, the gravest first. */
typedef enum
{
  CW_HAZARD_LOST,        /* the sandbox may not write in the output's folder */
  CW_HAZARD_INPUT,       /* the output is a file that the project reads, under another name */
  CW_HAZARD_FOREIGN,     /* it would overwrite a file that is not as a run left it */
  CW_HAZARD_TABLE,       /* it would replace the rows of a database's table, or add to them */
  CW_HAZARD_OUTSIDE,     /* the project came with a new file outside its own folder */
  CW_HAZARD_OTHER_INPUT, /* it would replace the result of another input */
} CwHazardKind;

typedef struct
{
  CwHazardKind kind;
  char *node;
  char *path;    /* for a table, what to call its database */
  char *outside; /* (nullable): where the path leads, if outside the project's folder */
  char *input;   /* (nullable): the name of the other input */
} CwHazard;

/* Finds at most one hazard for each file that a run would write.
 * Returns: (transfer full) (nullable) (element-type CwHazard): NULL when cancelled */
void cw_preflight_async (CwDocument *document, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *cw_preflight_finish (GAsyncResult *result);

/* Notes what a run of @project has just written, and from what. Blocks. */
void cw_preflight_remember (CwProject *project, const CwReport *report);

G_END_DECLS
