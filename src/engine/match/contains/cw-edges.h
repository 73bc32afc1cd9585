#pragma once

#include "match/contains/cw-word-cutter.h"

#define CW_MOST_EDGE_SYMBOLS 7

/* What a keyword asks of the text beside one of its words: the ++ of C++, or the $ of $5. Without
 * symbols it asks that the word be no piece of a longer number. Equal edges have equal bytes. */
typedef struct
{
  guint32 word;
  gboolean after;
  gboolean spaced;    /* a space may stand between the word and the symbols */
  gboolean in_number; /* they stand between two digits */
  gunichar symbols[CW_MOST_EDGE_SYMBOLS + 1]; /* from the word outwards, up to a 0 */
} CwEdge;

/* Appends to @edges (element-type CwEdge) those of @keyword, which has just these @words.
 * Returns: how many characters they add to its words and one gap between each two */
guint cw_edges_read (GArray *edges, CwText keyword, const CwWordList *words);

/* Whether @cell has all @n @edges round the keyword that starts with its word @first. */
gboolean cw_edges_fit (const CwEdge *edges, guint n, CwText cell, const CwText *first);

/* Appends to @words each run of one symbol in @text. Those stand in for words in a keyword that has
 * none, such as € or ★★★. */
void cw_word_list_add_symbols (CwWordList *words, CwText text);
