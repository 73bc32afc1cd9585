#pragma once

#include "formats/delimited/cw-batch.h"
#include "table/cw-schema.h"

/* START_DATE, END_DATE, START_TIME and END_TIME, which open every record. */
#define CW_CCR_FIXED_CELLS 4

/* The identifiers and resources that a CC Record file names. */
typedef struct _CwCcrNames CwCcrNames;

CwCcrNames *cw_ccr_names_new (void);
void cw_ccr_names_free (CwCcrNames *names);

/* Both check the records' counts, and set the batch's fault at the first that is wrong. */
void cw_ccr_names_learn (CwCcrNames *names, CwBatch *batch);
void cw_ccr_names_assign_columns (const CwCcrNames *names, CwBatch *batch);

/* Numbers the columns as they are known so far.
 * Returns: (transfer full) */
CwSchema *cw_ccr_names_make_schema (CwCcrNames *names, const char *origin, CwNotation notation);
gboolean cw_ccr_names_is_resource (const CwCcrNames *names, guint column);

/* The count in @cell of @record, or -1 where there is none. */
int cw_ccr_read_count (const CwBatch *batch, const CwRecord *record, guint cell);
