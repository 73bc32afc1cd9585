#pragma once

#include "formats/statistics/cw-stat-dictionary.h"
#include "io/cw-cell-rows.h"

/* The rows of a statistics file, in batches. ReadStat cannot pause, so it runs in a thread of its
 * own, which works only while cw_stat_rows_read() waits for it. */
typedef struct CwStatRows CwStatRows;

/* Starts at the first row. @file and @dictionary must outlast it. */
CwStatRows *cw_stat_rows_new (CwStatFile *file, const CwStatDictionary *dictionary, GError **error);
void cw_stat_rows_free (CwStatRows *self);

/* As a source's read. It leaves the numbers to cw_stat_rows_spell(), for any thread. */
gboolean cw_stat_rows_read (CwStatRows *self, CwCellRows *rows, gsize size);
void cw_stat_rows_spell (CwCellRows *rows, const CwStatDictionary *dictionary, char decimal);
