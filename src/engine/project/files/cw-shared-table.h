#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-audience.h"
#include "io/cw-file-options.h"
#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* Ends the header of a column of tests whose own name has another meaning there, such as "date". */
#define CW_TEST_SUFFIX " (when)"

/* Returns: (transfer full): the tests of @rules, in columns named as in a shared table */
CwTable *cw_shared_table_get_tests (const CwTable *rules);

typedef struct
{
  CwAudience audience; /* of a new file */
  const char *note;    /* (nullable) */
  CwSchema *data;      /* (nullable): what the field's node gets, to tell its q1 from its Q1 */
  gboolean replaces;   /* the rows that say something else of one of the values */

  /* Where the project reads the file already; each is (nullable). */
  const CwReadOptions *reading;
  const CwRuleTable *known; /* as a port of the field's node has it */
  gboolean is_own_table;    /* the field's table, and not its corrections */

  /* Set where it fails for want of "replaces": how many rules are contradicted. In a codebook a
   * rule counts once for each column of its set. */
  guint n_contradictions;
} CwSharing;

/* Adds the manual @rules of a field with @options to the CSV file at @path, new or existing, with
 * today's date. The file's columns are named by the rule keys, then "date" and "note"; one that an
 * existing file lacks is added. Rules that it holds already are left out. Conditions get a column
 * for each test, and all go to the top, since the first row wins. Rows that others add meanwhile
 * stay. Fails, changing nothing, where the file cannot hold a rule safely. May wait for another
 * writer: call it in a worker. Returns: (transfer full) (nullable): the file as it now is, with the
 * usage of each column, for the port that it is wired to */
CwRuleTable *cw_shared_table_append (const char *path, const CwTable *rules,
                                     const CwFieldOptions *options, CwSharing *sharing,
                                     GCancellable *cancellable, GError **error);
