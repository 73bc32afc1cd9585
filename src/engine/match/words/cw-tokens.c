#include "match/words/cw-tokens.h"

#include "table/cw-vector.h"

typedef enum
{
  ROLE_LETTER,
  ROLE_STOP,      /* a token of its own at the end of a word */
  ROLE_INVISIBLE, /* not there */
  ROLE_SPACE,
  ROLE_DELIMITER,
} Role;

/* Bytes that are surely inside a word: ASCII letters and digits, and those of the alphabets from
 * U+00C0 to U+0FFF, among which there is no white space. */
static inline guint
find_letters (CwVector bytes)
{
  CwVector lower = bytes | 0x20;
  return cw_vector_mask (((lower >= 'a') & (lower <= 'z')) | ((bytes >= '0') & (bytes <= '9')) |
                         ((bytes <= (gint8) 0xe0) & (bytes != (gint8) 0xc2)));
}

static Role
find_role (const CwTokenizer *tokenizer, gunichar c)
{
  if (cw_unichar_is_space (c))
    return ROLE_SPACE;
  if ((tokenizer->key_flags & CW_SAME_TRIM) && cw_unichar_is_invisible (c))
    return ROLE_INVISIBLE;
  for (const char *at = tokenizer->delimiters; *at != '\0';)
    if (cw_utf8_take (&at) == c)
      return ROLE_DELIMITER;
  return c == '.' || c == '!' || c == '?' ? ROLE_STOP : ROLE_LETTER;
}

static inline Role
get_role (const CwTokenizer *tokenizer, gunichar c)
{
  return c < G_N_ELEMENTS (tokenizer->ascii_roles) ? tokenizer->ascii_roles[c]
                                                   : find_role (tokenizer, c);
}

void
cw_tokenizer_init (CwTokenizer *tokenizer, const CwFieldOptions *options)
{
  *tokenizer = (CwTokenizer){
    .whole_words = options->whole_words,
    .key_flags = cw_sameness (options->case_sensitive, options->trim) |
                 (options->ignore_accents ? CW_SAME_ACCENTS : 0),
    .delimiters =
        g_strdup (options->delimiters != NULL ? options->delimiters : CW_DEFAULT_DELIMITERS),
  };
  for (gunichar c = 0; c < G_N_ELEMENTS (tokenizer->ascii_roles); c++)
    tokenizer->ascii_roles[c] = find_role (tokenizer, c);
  for (const char *at = tokenizer->delimiters; *at != '\0'; at = g_utf8_next_char (at))
    tokenizer->letters_delimit |= find_letters ((CwVector){ (gint8) *at }) & 1;
}

void
cw_tokenizer_clear (CwTokenizer *tokenizer)
{
  g_free (tokenizer->delimiters);
}

void
cw_tokens_clear (CwTokens *tokens)
{
  g_free (tokens->sources);
  g_free (tokens->keys);
  g_free (tokens->kinds);
  cw_arena_clear (&tokens->arena);
}

G_GNUC_NO_INLINE static void
grow (CwTokens *tokens)
{
  tokens->room = 2 * tokens->room + 256;
  tokens->sources = g_renew (CwText, tokens->sources, tokens->room);
  tokens->keys = g_renew (CwText, tokens->keys, tokens->room);
  tokens->kinds = g_renew (guint8, tokens->kinds, tokens->room);
}

static inline void
push (CwTokens *tokens, const char *start, const char *end, CwTokenKind kind)
{
  gsize i = tokens->n++;
  if (G_UNLIKELY (i == tokens->room))
    grow (tokens);
  tokens->sources[i] = (CwText){ start, end - start };
  tokens->kinds[i] = kind;
}

/* Parts a run of characters from the stops at its end. */
static void
push_run (const CwTokenizer *tokenizer, const char *start, const char *end, CwTokens *tokens)
{
  const char *at = end;
  gboolean has_letter = FALSE;
  while (at > start && !has_letter)
    {
      const char *after = at;
      has_letter = get_role (tokenizer, cw_utf8_take_back (&at)) == ROLE_LETTER;
      if (has_letter)
        at = after;
    }

  for (const char *next = at;
       next < end && get_role (tokenizer, cw_utf8_take (&next)) == ROLE_INVISIBLE;)
    at = next;
  if (has_letter)
    push (tokens, start, at, CW_TOKEN_WORD);
  for (const char *next = at; at < end && tokens->n <= tokens->most; at = next)
    if (get_role (tokenizer, cw_utf8_take (&next)) == ROLE_STOP)
      push (tokens, at, next, CW_TOKEN_MARK);
}

static void
cut_words (const CwTokenizer *tokenizer, CwText text, CwTokens *tokens)
{
  const char *at = text.data, *end = at + text.len, *start = at;
  const guint trusted = tokenizer->letters_delimit ? 0 : G_MAXUINT;
  gboolean plain = TRUE; /* the run has neither stops nor invisible characters */

  for (;;)
    {
      guint letters = __builtin_ctz (~(find_letters (cw_vector_load (at)) & trusted));
      at = MIN (at + letters, end);
      if (letters == CW_VECTOR_SIZE && at < end)
        continue;

      const char *next = at;
      Role role = at < end ? get_role (tokenizer, cw_utf8_take (&next)) : ROLE_SPACE;
      if (role < ROLE_SPACE)
        {
          plain &= role == ROLE_LETTER;
          at = next;
          continue;
        }

      if (!plain)
        push_run (tokenizer, start, at, tokens);
      else if (at > start)
        push (tokens, start, at, CW_TOKEN_WORD);
      if (role == ROLE_DELIMITER)
        push (tokens, at, next, CW_TOKEN_MARK);
      if (at == end || tokens->n > tokens->most)
        return;
      start = at = next;
      plain = TRUE;
    }
}

/* One token for each character of the key of @source: ß has two. */
static void
push_characters (CwText source, CwSameness flags, CwTokens *tokens)
{
  CwText key = cw_arena_key (&tokens->arena, source, flags & ~CW_SAME_TRIM);
  for (const char *at = key.data; at < key.data + key.len; at = g_utf8_next_char (at))
    {
      push (tokens, source.data, source.data + source.len,
            at == key.data ? CW_TOKEN_WORD : CW_TOKEN_INNER);
      tokens->keys[tokens->n - 1] = (CwText){ at, g_utf8_skip[(guint8) *at] };
    }
}

static void
cut_characters (const CwTokenizer *tokenizer, CwText text, CwTokens *tokens)
{
  const char *end = text.data + text.len, *settled = text.data;
  CwSameness flags = tokenizer->key_flags;

  for (const char *at = text.data, *next = at; at < end && tokens->n <= tokens->most; at = next)
    {
      gunichar c = cw_utf8_take (&next);
      if ((flags & CW_SAME_TRIM) && cw_unichar_is_invisible (c))
        continue;
      if ((flags & CW_SAME_TRIM) && cw_unichar_is_space (c))
        {
          push (tokens, at, next, CW_TOKEN_WORD);
          tokens->keys[tokens->n - 1] = cw_arena_copy (&tokens->arena, cw_text (" "));
          continue;
        }

      /* A letter and its marks are one character if its key makes anything of them. */
      if (at >= settled)
        {
          settled = next;
          for (const char *p = next; p < end && cw_unichar_attaches (cw_utf8_take (&p));)
            settled = p;
          CwText cluster = { at, settled - at };
          if (settled > next && !cw_text_equal (cluster, cw_arena_key (&tokens->arena, cluster,
                                                                       flags & CW_SAME_ACCENTS)))
            next = settled;
        }
      push_characters ((CwText){ at, next - at }, flags, tokens);
    }
}

void
cw_tokenize (const CwTokenizer *tokenizer, const CwText *texts, guint n, CwTokens *tokens)
{
  tokens->n = 0;
  cw_arena_reset (&tokens->arena);
  for (guint i = 0; i < n; i++)
    {
      tokens->most = tokens->n + CW_MOST_TOKENS;
      if (tokenizer->whole_words)
        cut_words (tokenizer, texts[i], tokens);
      else
        cut_characters (tokenizer, texts[i], tokens);
      tokens->starts[i + 1] = tokens->n;
    }
  if (tokenizer->whole_words)
    cw_arena_keys (&tokens->arena, tokens->sources, tokens->n, tokenizer->key_flags, tokens->keys);
}
