/* Finds where records end without parsing them. A quote may be plain text, so counting quotes
 * would not do: only one at the start of a cell opens anything. */

#include "formats/delimited/cw-csv-parse.h"

#define LOOK_BACK 4096

static gboolean
is_separator (char c, CwCsvSyntax syntax)
{
  return cw_is_line_end (c) || (c == syntax.delimiter && c != 0);
}

static gboolean
starts_cell (const char *text, gsize quote, CwCsvSyntax syntax)
{
  while (quote > 0 && cw_is_padding (text[quote - 1], syntax))
    quote--;
  return quote == 0 || is_separator (text[quote - 1], syntax);
}

static gsize
next_quote (const char *text, gsize from, gsize len)
{
  const char *quote = from < len ? memchr (text + from, '"', len - from) : NULL;
  return quote != NULL ? (gsize) (quote - text) : len;
}

/* Where the quoted cell that opens at @quote ends, or @len. */
static gsize
pass_quoted (const char *text, gsize quote, gsize len)
{
  for (;;)
    {
      quote = next_quote (text, quote + 1, len);
      if (quote + 1 >= len)
        return len;
      if (text[++quote] != '"')
        return quote;
    }
}

/* The same with backslashes. Those that escape a quote are added to (nullable) @escapes. */
static gsize
pass_escaped (const char *text, gsize quote, gsize len, GArray *escapes)
{
  for (guint32 at = quote + 1; at + 1 < len; at++)
    {
      if (text[at] == '"' && text[at + 1] != '"')
        return at + 1;
      if (text[at] == '\\' && text[at + 1] == '"' && escapes != NULL)
        g_array_append_val (escapes, at);
      at += text[at] == '"' || text[at] == '\\';
    }
  return len;
}

GArray *
cw_csv_find_escapes (const char *text, gsize len, CwCsvSyntax syntax)
{
  GArray *escapes = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (gsize at = 0; syntax.quotes && (at = next_quote (text, at, len)) < len;)
    at = starts_cell (text, at, syntax) ? pass_escaped (text, at, len, escapes) : at + 1;
  return escapes;
}

gboolean
cw_csv_may_hold_comment (const char *text, gsize len, CwCsvSyntax syntax)
{
  for (const char *at = text; syntax.comment != NULL; at++)
    {
      at = memmem (at, text + len - at, syntax.comment, strlen (syntax.comment));
      if (at == NULL || at == text || cw_is_line_end (at[-1]))
        return at != NULL;
    }
  return FALSE;
}

/* Where the first record's line ending is, or @len. */
static gsize
find_line_end (const char *text, gsize len, CwCsvSyntax syntax)
{
  gboolean quotes = syntax.quotes && !cw_csv_is_comment (text, len, syntax);
  gsize at = 0;
  while (at < len && !cw_is_line_end (text[at]))
    if (text[at] != '"' || !quotes || !starts_cell (text, at, syntax))
      at++;
    else
      at = syntax.backslash ? pass_escaped (text, at, len, NULL) : pass_quoted (text, at, len);
  return at;
}

/* The plain way, which knows of comments and backslashes. */
static gsize
walk_records (const char *text, gsize len, CwCsvSyntax syntax)
{
  gsize at = 0;
  for (gsize end; (end = at + find_line_end (text + at, len - at, syntax)) < len;)
    at = cw_skip_line_end (text, len, end);
  return at;
}

/* Walks from @at, which is outside quotes. Returns where the last record ends, or 0. */
static gsize
last_record_end (const char *text, gsize at, gsize len, CwCsvSyntax syntax)
{
  gsize found = 0;
  while (at < len)
    {
      gsize quote = syntax.quotes ? next_quote (text, at, len) : len;
      gsize end = quote;
      while (end > at && !cw_is_line_end (text[end - 1]))
        end--;
      if (end > at)
        found = end;
      at = quote < len && starts_cell (text, quote, syntax) ? pass_quoted (text, quote, len)
                                                            : quote + 1;
    }
  return found;
}

/* A place before @limit that is outside quotes whatever came earlier: just after a lone quote that
 * follows text, which either closes a cell or is itself text; or else the first quote of all. */
static gsize
find_anchor (const char *text, gsize limit, CwCsvSyntax syntax)
{
  gsize earliest = limit;
  for (const char *quote; (quote = memrchr (text, '"', earliest)) != NULL;)
    {
      earliest = quote - text;
      if (earliest > 0 && quote[1] != '"' && quote[-1] != '"' &&
          !starts_cell (text, earliest, syntax))
        return earliest + 1;
    }
  return earliest;
}

gsize
cw_csv_whole_records (const char *text, gsize len, CwCsvSyntax syntax)
{
  /* A final CR may be half of a CRLF. */
  if (len > 0 && text[len - 1] == '\r')
    len--;
  if (syntax.backslash || cw_csv_may_hold_comment (text, len, syntax))
    return walk_records (text, len, syntax);
  gsize anchor = syntax.quotes && len > LOOK_BACK ? find_anchor (text, len - LOOK_BACK, syntax) : 0;
  gsize end = last_record_end (text, anchor, len, syntax);
  return end == 0 && anchor > 0 ? last_record_end (text, 0, len, syntax) : end;
}

gsize
cw_csv_first_record (const char *text, gsize len, CwCsvSyntax syntax)
{
  return cw_skip_line_end (text, len, find_line_end (text, len, syntax));
}
