#pragma once

#include <gio/gio.h>

/* The titles and descriptions are still to be translated. */
typedef struct
{
  const char *id;
  const char *title;
  const char *description;
} CwExample;

#define CW_N_EXAMPLES 7
extern const CwExample cw_examples[CW_N_EXAMPLES];

/* Gives the user a copy of an example, which can be run and saved. Files that an earlier copy left
 * are kept as they are. Blocks.
 * Returns: (transfer full): the path of the copy's project */
char *cw_example_copy (const char *id, GCancellable *cancellable, GError **error);
