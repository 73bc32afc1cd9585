#pragma once

#include "match/cw-rule-table.h"

/* The rows of a table, by the names in its column of the usage "field". Immutable. */
typedef struct _CwCodebook CwCodebook;

CwCodebook *cw_codebook_new (const CwTable *table, guint column);
void cw_codebook_free (CwCodebook *codebook);

/* Appends to the (nullable) @fingerprint a text that is equal for fields with the same rows.
 * Returns: (transfer full) (element-type CwOwnRow): the rows for @field, in their order */
GArray *cw_codebook_list_rows (const CwCodebook *codebook, const char *field, GString *fingerprint);

/* Names ignore case, yet the @data may have both q1 and Q1. Takes from those @rows of @field the
 * ones that spell the other, in the @column of the codebook's @table. Returns whether any did. */
gboolean cw_codebook_drop_rows_of_others (GArray *rows, const CwTable *table, guint column,
                                          const CwSchema *data, const char *field);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwCodebook, cw_codebook_free)
