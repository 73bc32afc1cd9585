#pragma once

#include "io/cw-file-options.h"
#include "table/cw-schema.h"

/* What the two databases have in common: names in statements, and what is said of their tables. */

/* The only way by which a name enters a statement. Cells go as parameters or as COPY data. */
void cw_sql_append_name (GString *sql, const char *name);

/* Returns: (transfer full): @name for a statement, after its (nullable) @schema */
char *cw_sql_quote (const char *schema, const char *name);

/* Appends ("a", "b"), each name followed by its entry of the (nullable) @types. */
void cw_sql_append_columns (GString *sql, const char *const *names, const char *const *types);

/* Fails unless just one of "table" and "query" is set. @tables are those to choose from. */
gboolean cw_database_check_choice (const CwReadOptions *options, const char *database,
                                   const char *const *tables, GError **error);
gboolean cw_database_check_target (const CwWriteOptions *options, GError **error);

/* Each sets @error, and returns FALSE. */
gboolean cw_database_lacks_table (const char *database, const char *table,
                                  const char *const *tables, GError **error);
gboolean cw_database_has_table (const char *database, const char *table, GError **error);
gboolean cw_database_reads_table (const char *table, GError **error);
gboolean cw_database_table_changed (const char *table, GError **error);
gboolean cw_database_refuses_query (GError **error);

/* For each column of @output, that of the table which has the columns @table.
 * Returns: (transfer full) (nullable) */
guint *cw_database_place_columns (const CwSchema *output, const CwSchema *table, GError **error);
