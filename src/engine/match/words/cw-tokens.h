#pragma once

#include "match/cw-probe.h"

/* The limit on the tokens of a text, and on the occurrences of terms among them. */
#define CW_MOST_TOKENS 2000000

/* How a field cuts text into tokens. */
typedef struct
{
  gboolean whole_words;
  CwSameness key_flags;
  char *delimiters;
  guint8 ascii_roles[128];
  gboolean letters_delimit; /* some delimiter is one that the vector scan would pass over */
} CwTokenizer;

void cw_tokenizer_init (CwTokenizer *tokenizer, const CwFieldOptions *options);
void cw_tokenizer_clear (CwTokenizer *tokenizer);

typedef enum
{
  CW_TOKEN_WORD,
  CW_TOKEN_MARK,  /* a delimiter, or what ends a sentence */
  CW_TOKEN_INNER, /* a further character of the key of the one before: no match starts here */
} CwTokenKind;

/* The tokens of some texts, end to end. Zeroed memory is an empty list. */
typedef struct
{
  gsize n, room;
  gsize most; /* once past this, the text being cut is left unfinished */
  CwText *sources;
  CwText *keys;
  guint8 *kinds;
  gsize starts[CW_PROBE_SIZE + 1]; /* each text's first token */
  CwArena arena;
} CwTokens;

/* Replaces @tokens by those of up to CW_PROBE_SIZE texts, which need CW_TEXT_SLACK. Of a text past
 * CW_MOST_TOKENS it gives only enough to show that. */
void cw_tokenize (const CwTokenizer *tokenizer, const CwText *texts, guint n, CwTokens *tokens);
void cw_tokens_clear (CwTokens *tokens);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwTokens, cw_tokens_clear)
