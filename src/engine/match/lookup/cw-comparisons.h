#pragma once

#include "match/cw-rules.h"
#include "table/cw-arena.h"

/* Whether @text is like <100, 65+ or 10-20, of numbers or of dates. */
gboolean cw_is_comparison (CwText text, const CwNotation *notation);

/* Says that the @key of @row cannot compare. Returns FALSE. */
gboolean cw_fail_for_comparison (const CwRules *rules, guint row, const CwKeyColumn *key,
                                 CwErrorCode code, GError **error);

/* The keys of that form in a column of text. They may be plain names, such as the age band 10-20,
 * so only a number among the data's cells shows that a comparison was meant. Immutable. */
typedef struct _CwComparisons CwComparisons;

/* Returns: (nullable): NULL where @key has none */
CwComparisons *cw_comparisons_new (const CwRules *rules, const CwKeyColumn *key);
void cw_comparisons_free (CwComparisons *comparisons);

/* Fails for a @cell that is no key of the table, but a number or date within their reach. */
gboolean cw_comparisons_check (const CwComparisons *comparisons, CwText cell, CwArena *scratch,
                               GError **error);
