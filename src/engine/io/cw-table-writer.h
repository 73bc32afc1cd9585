#pragma once

#include "io/cw-sink.h"
#include "table/cw-table.h"

/* Writes rows as they come to a file for people to read, outside any project: a workbook where its
 * name says so, and else CSV in which no cell runs as a formula. Freeing it without a commit leaves
 * the previous file. */
typedef struct CwTableWriter CwTableWriter;

/* A workbook stores the columns of @schema that have a type as that type. */
CwTableWriter *cw_table_writer_open (const char *path, CwSchema *schema, CwAudience audience,
                                     GError **error);

/* @cells has one for each column. */
gboolean cw_table_writer_add (CwTableWriter *writer, const CwText *cells, GError **error);

/* Returns: (transfer none) (nullable): its sink, which is then to be committed */
CwSink *cw_table_writer_finish (CwTableWriter *writer, GError **error);
void cw_table_writer_free (CwTableWriter *writer);

/* All of that for a table in memory. */
gboolean cw_table_export (const CwTable *table, const char *path, CwAudience audience,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTableWriter, cw_table_writer_free)
