#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* Proposes a usage for each column of @table in @usages, from the columns' names and from what the
 * first rows have in common with the (nullable) @data.
 * Returns: the column of @data that the table seems to be for; -1 for none, or a codebook */
int cw_suggest_usages (const CwTable *table, const CwTable *data, CwUsage *usages);

/* The match that a table with these usages asks for: conditions, range or value. */
CwMatch cw_suggest_match (const CwUsage *usages, guint n_columns);

/* Sets @named for each column of @data that the codebook's @column of field names is for. */
void cw_suggest_codebook_fields (const CwTable *table, guint column, const CwSchema *data,
                                 gboolean *named);

/* Changes @usages so that @valid_column, or none for -1, is the new value, and the spare columns of
 * text are its spellings. */
void cw_suggest_dictionary_usages (const CwTable *table, int valid_column, CwUsage *usages);

/* Whether anything shows that the header of @table, rules for the (nullable) @data, is not its
 * first rule. In doubt it says no: the user notices an extra rule, but not a lost one. */
gboolean cw_suggest_has_header (const CwTable *table, const CwTable *data);
