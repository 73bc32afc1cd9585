#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-audience.h"
#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* Ends the header of a column of tests whose own name has another meaning there, such as "date". */
#define CW_TEST_SUFFIX " (when)"

/* Returns: (transfer full): the tests of @rules, in columns named as in a shared table */
CwTable *cw_shared_table_get_tests (const CwTable *rules);

/* Adds the manual @rules of a field with @options to the CSV file at @path, new or existing, with
 * today's date and the (nullable) @note. The file's columns are named by the rule keys, then "date"
 * and "note"; one that an existing file lacks is added. Rules that it holds already are left out.
 * Conditions get a column for each test, and all go to the top, since the first row wins.
 * The file is read again just before it is replaced, so rows that others added stay. Fails,
 * changing nothing, where the file says something else of one of the values, or cannot hold a rule
 * safely. May wait for another writer: call it in a worker. Returns: (transfer full) (nullable):
 * the file as it now is, with the usage of each column, for the port that it is wired to */
CwRuleTable *cw_shared_table_append (const char *path, CwAudience audience, const CwTable *rules,
                                     const CwFieldOptions *options, const char *note,
                                     GCancellable *cancellable, GError **error);
