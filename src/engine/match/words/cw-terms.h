#pragma once

#include "match/words/cw-tokens.h"

/* The terms of a table, as a trie of tokens. On a CwAutomaton, which cannot fetch its states
 * ahead of time, the benchmark's job took about a tenth longer. */
typedef struct _CwTerms CwTerms;

/* As CwFinder's build. */
gpointer cw_terms_new (CwRules *rules, GCancellable *cancellable, GError **error);
void cw_terms_free (CwTerms *terms);
const CwTokenizer *cw_terms_get_tokenizer (const CwTerms *terms);

/* A run of tokens that is a term, or a valid value. */
typedef struct
{
  guint64 priority; /* the lower takes its tokens first */
  guint32 first, end;
  gint32 row; /* CW_NONE for a valid value */
  guint32 dictionary : 20, stars : 12;
} CwOccurrence;

/* Zeroed memory is an empty list. */
typedef struct
{
  CwOccurrence *all;
  gsize n, room;
} CwOccurrences;

/* Writes a number for each of @tokens to @words: CW_NONE for one that is in no term. */
void cw_terms_look_up (const CwTerms *terms, const CwTokens *tokens, gint32 *words);

/* Appends every occurrence that is in scope among the @n tokens of one text, from left to right.
 * Returns FALSE, and stops, where terms overlap past the limit. */
gboolean cw_terms_find (const CwTerms *terms, const gint32 *words, const guint8 *kinds, guint n,
                        CwOccurrences *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTerms, cw_terms_free)
