#pragma once

#include "suggest/similar/cw-names.h"

/* In how many different names each word is, up to 255. */
typedef struct _CwWordCounts CwWordCounts;

/* Of the first @n of @names. */
CwWordCounts *cw_word_counts_new (const CwNames *names, guint n);
void cw_word_counts_free (CwWordCounts *counts);
guint cw_word_counts_get (const CwWordCounts *counts, const CwWord *word);
