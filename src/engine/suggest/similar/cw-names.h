#pragma once

#include "table/cw-text.h"

/* Words past these are not compared one by one. */
#define CW_NAME_MOST_WORDS 32

typedef enum
{
  CW_WORD_DIGITS = 1 << 0,
  CW_WORD_ROMAN = 1 << 1,     /* a Roman numeral below 40 */
  CW_WORD_BRACKETED = 1 << 2, /* it stands in brackets, after other words */
  CW_WORD_AFTER_COMMA = 1 << 3,
  CW_WORD_DOTTED = 1 << 4, /* a full stop follows it */
} CwWordFlags;

#define CW_WORD_NUMBER (CW_WORD_DIGITS | CW_WORD_ROMAN)
#define CW_WORD_ASIDE (CW_WORD_BRACKETED | CW_WORD_AFTER_COMMA)

typedef struct
{
  guint64 hash;
  guint32 start; /* among the letters of its name */
  guint32 len : 27;
  guint32 flags : 5;
} CwWord;

/* A text as runs of letters or of digits, without case, accents and punctuation. Single letters in
 * a row are one word: "B.C." is "bc". The words' letters lie end to end. */
typedef struct
{
  const guint16 *letters; /* those past U+FFFF are told apart by the words' hashes alone */
  const CwWord *words;
  guint n_letters;
  guint n_words;
} CwName;

/* Names, numbered as they are added. */
typedef struct _CwNames CwNames;

CwNames *cw_names_new (void);
void cw_names_free (CwNames *names);
void cw_names_reset (CwNames *names);
void cw_names_add (CwNames *names, CwText text);

/* Valid until the next is added. */
CwName cw_names_get (const CwNames *names, guint index);

/* Equal for names with the same letters in the same order, however they are cut into words. */
guint64 cw_name_hash (const CwName *name);

/* Writes @text to @buffer as a field with "ignore_accents" compares it. */
CwText cw_fold_name (GString *buffer, CwText text);

static inline gboolean
cw_is_word_character (gunichar c)
{
  return c < 0x80 ? g_ascii_isalnum (c) : g_unichar_isalnum (c) || g_unichar_ismark (c);
}

/* A word's hash is that of its letters, added in turn to 0. */
static inline guint64
cw_hash_add (guint64 hash, guint64 letter)
{
  return cw_hash_mix (hash ^ letter ^ 0x9e3779b97f4a7c15U, 0xd6e8feb86659fd93U);
}

static inline guint64
cw_hash_letters (guint64 hash, const guint16 *letters, guint n)
{
  for (guint i = 0; i < n; i++)
    hash = cw_hash_add (hash, letters[i]);
  return hash;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwNames, cw_names_free)
