#pragma once

#include "table/cw-text.h"

/* Words as the match "contains" sees them: runs of letters, their marks and digits. Zeroed memory
 * is an empty list. */
typedef struct
{
  CwText *all;
  gsize n, room;
} CwWordList;

/* Appends the words of @text, which needs CW_TEXT_SLACK, as slices of it. The match cuts a cell's
 * key, from which case and invisible characters may be gone. */
void cw_word_list_cut (CwWordList *words, CwText text);
void cw_word_list_add (CwWordList *words, CwText word);
void cw_word_list_clear (CwWordList *words);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwWordList, cw_word_list_clear)
