#include "plain-match.h"

#include <string.h>

#include "plain-text.h"

#define FREE (-2)
#define VALID (-1)

typedef struct
{
  int start, end;
  gboolean word;
  char *key;
  int owner;  /* FREE, VALID or a rule */
  int length; /* on the first token of a match, how many it has */
} Token;

typedef struct
{
  GArray *tokens;
  int rule;
  long length;
} Term;

static void
token_clear (gpointer token)
{
  g_free (((Token *) token)->key);
}

static void
term_clear (gpointer term)
{
  g_array_unref (((Term *) term)->tokens);
}

static gboolean
is_delimiter (const CwFieldOptions *options, const char *at)
{
  return g_utf8_strchr (options->delimiters, -1, g_utf8_get_char (at)) != NULL;
}

static gboolean
ends_run (const CwFieldOptions *options, const char *at)
{
  return *at == '\0' || plain_is_space (g_utf8_get_char (at)) || is_delimiter (options, at);
}

static gboolean
ends_word (const CwFieldOptions *options, const char *at)
{
  while (!ends_run (options, at) && strchr (".!?", *at) != NULL)
    at++;
  return ends_run (options, at);
}

static GArray *
cut (const CwFieldOptions *options, const char *text)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (Token));
  g_array_set_clear_func (tokens, token_clear);
  for (const char *at = text, *end; *at != '\0'; at = end)
    {
      gboolean space = plain_is_space (g_utf8_get_char (at));
      gboolean word = !options->whole_words || !ends_word (options, at);
      end = g_utf8_next_char (at);
      while (options->whole_words && word && !ends_word (options, end))
        end = g_utf8_next_char (end);
      if (space && options->whole_words)
        continue;

      g_autofree char *source = g_strndup (at, end - at);
      Token token = { at - text, end - text, word,
                      plain_key (source, options->case_sensitive, options->trim), FREE };
      g_array_append_val (tokens, token);
    }
  return tokens;
}

static void
add_term (GArray *terms, const CwFieldOptions *options, const char *text, int rule)
{
  Term term = { cut (options, text), rule, -1 };
  for (guint i = 0; i < term.tokens->len; i++)
    term.length += 1 + g_utf8_strlen (g_array_index (term.tokens, Token, i).key, -1);
  g_array_append_val (terms, term);
}

static int
compare_terms (gconstpointer a, gconstpointer b)
{
  const Term *x = a, *y = b;
  return x->length != y->length ? (int) (y->length - x->length)
                                : (x->rule == VALID) - (y->rule == VALID);
}

static void
take_tokens (GArray *cell, const Term *term, CwScope scope)
{
  Token *tokens = (Token *) cell->data;
  guint n = term->tokens->len;
  for (guint first = 0; n > 0 && first + n <= cell->len; first++)
    {
      gboolean found = TRUE;
      for (guint i = 0; i < cell->len; i++)
        if (i >= first && i < first + n)
          found &= tokens[i].owner == FREE &&
                   g_str_equal (tokens[i].key, g_array_index (term->tokens, Token, i - first).key);
        else if (term->rule != VALID && scope == (i < first ? CW_SCOPE_START : CW_SCOPE_END))
          found &= !tokens[i].word;
      for (guint i = first; found && i < first + n; i++)
        {
          tokens[i].owner = term->rule;
          tokens[i].length = i == first ? (int) n : 0;
        }
    }
}

static void
apply_table (const PlainField *field, gboolean own, GArray *cell)
{
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (Term));
  g_array_set_clear_func (terms, term_clear);
  for (int rule = own ? 0 : field->n_manual; rule < (own ? field->n_manual : field->n_rows); rule++)
    {
      add_term (terms, field->options, field->rows[rule].values[0], rule);
      add_term (terms, field->options, field->rows[rule].values[1], rule);
      if (!own && field->options->replace_with == NULL)
        add_term (terms, field->options, field->rows[rule].replace, VALID);
    }
  if (!own)
    g_array_sort (terms, compare_terms);
  for (guint i = 0; i < terms->len; i++)
    take_tokens (cell, &g_array_index (terms, Term, i), field->options->scope);
}

/* In @marks, a copy of the cell, what is removed becomes GONE and any other match is all KEPT.
 * The cells' white space is ASCII. */
#define GONE '\1'
#define KEPT '\2'

static gboolean
remove_run (char *marks, int at, int step, const char *set)
{
  gboolean any = FALSE;
  for (; at >= 0 && marks[at] != '\0' && (marks[at] == GONE || strchr (set, marks[at]) != NULL);
       at += step)
    {
      any |= marks[at] != GONE;
      marks[at] = GONE;
    }
  return any;
}

static void
remove_term (char *marks, int start, int end)
{
  memset (marks + start, GONE, end - start);
  if (!remove_run (marks, start, -1, " \t"))
    remove_run (marks, start, 1, " \t");
  if (strspn (marks, "\1 \t") > (gsize) start)
    remove_run (marks, 0, 1, " \t,;");
  if (strspn (marks + start, "\1 \t") == strlen (marks + start))
    remove_run (marks, (int) strlen (marks) - 1, -1, " \t,;");
}

static const char *
new_text (const PlainField *field, int rule)
{
  return field->options->replace_with != NULL ? field->options->replace_with
                                              : field->rows[rule].replace;
}

void
plain_match_words (const PlainField *field, const char *cell, PlainResult *result)
{
  g_autoptr (GArray) tokens = cut (field->options, cell);
  g_autofree char *marks = g_strdup (cell);
  g_autofree const char **inserts = g_new0 (const char *, strlen (cell) + 1);
  const Token *all = (const Token *) tokens->data;

  apply_table (field, TRUE, tokens);
  apply_table (field, FALSE, tokens);
  for (guint i = 0; i < tokens->len; i++)
    if (all[i].length > 0)
      memset (marks + all[i].start, KEPT, all[i + all[i].length - 1].end - all[i].start);

  for (guint i = 0; i < tokens->len; i++)
    {
      if (all[i].length == 0 || all[i].owner == VALID)
        continue;
      if (result->rule < 0)
        result->rule = all[i].owner;
      else
        g_array_append_val (result->more_hits, all[i].owner);

      int start = all[i].start, end = all[i + all[i].length - 1].end;
      inserts[start] = new_text (field, all[i].owner);
      if (*inserts[start] != '\0' || !field->options->whole_words)
        memset (marks + start + 1, GONE, end - start - 1);
      else
        remove_term (marks, start,
                     end + (marks[end] == '.' && all[i + all[i].length].end == end + 1));
    }

  g_string_truncate (result->value, 0);
  for (int i = 0; cell[i] != '\0'; i++)
    if (inserts[i] != NULL)
      g_string_append (result->value, inserts[i]);
    else if (marks[i] != GONE)
      g_string_append_c (result->value, cell[i]);
}
