#include "config.h"

#include "formats/json/cw-json-scanner.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"

#define READ_BYTES ((gsize) 64 * 1024)
#define MOST_DEPTH 100
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* An escape takes up to six bytes for one. */
#define MOST_TOKEN_BYTES (6 * CW_MAX_CELL_BYTES)

void
cw_json_scanner_init (CwJsonScanner *self, CwInput *input, const char *encoding)
{
  *self =
      (CwJsonScanner){ input, encoding != NULL ? encoding : "UTF-8", .buffer = g_string_new (NULL),
                       .unescaped = g_string_new (NULL), .copy = g_string_new (NULL) };
}

void
cw_json_scanner_clear (CwJsonScanner *self)
{
  cw_input_free (self->input);
  g_clear_error (&self->error);
  g_string_free (self->buffer, TRUE);
  g_string_free (self->unescaped, TRUE);
  g_string_free (self->copy, TRUE);
}

/* Faults */

gboolean
cw_json_fail (CwJsonScanner *self, int code, const char *format)
{
  self->token = CW_JSON_FAULT;
  if (self->error != NULL)
    return FALSE;
  cw_fail (&self->error, code, "path", format, self->input->name, (gulong) self->place.line);
  cw_error_get_place (self->error)->line = self->place.line;
  return FALSE;
}

static gboolean
fail_cut_short (CwJsonScanner *self)
{
  return cw_json_fail (self, CW_ERROR_FILE,
                       _ ("%s, line %lu: the JSON is cut short. Get a fresh copy of the file."));
}

static gboolean
fail_long_cell (CwJsonScanner *self)
{
  return cw_json_fail (
      self, CW_ERROR_LIMIT,
      _ ("%s, line %lu: a cell is over the limit of 16 MiB. Shorten it, or look for a stray quote."));
}

/* Quotes the text from @start to the end of its line, or says that it is no text. */
static gboolean
refuse_text (CwJsonScanner *self, const char *start)
{
  const char *name = self->input->name, *end = NULL;
  gulong line = self->place.line;
  g_utf8_validate_len (start, strcspn (start, "\r\n"), &end);
  g_autofree char *excerpt = cw_text_excerpt ((CwText){ start, end - start });
  self->token = CW_JSON_FAULT;
  if (self->error != NULL)
    return FALSE;
  if (end == start || (*end == '\0' && end < self->buffer->str + self->buffer->len))
    cw_fail (
        &self->error, CW_ERROR_FILE, "encoding",
        _ ("%s, line %lu: this is not %s text. Set “%s” to the one that the file was saved in."),
        name, line, self->encoding, cw_key_label ("encoding"));
  else
    cw_fail (&self->error, CW_ERROR_FILE, "path",
             _ ("%s, line %lu: this is not valid JSON, at “%s”. Correct it there."), name, line,
             excerpt);
  cw_error_get_place (self->error)->line = line;
  return FALSE;
}

static const char *
get_token_start (const CwJsonScanner *self)
{
  return self->buffer->str + (self->place.offset - self->buffer_offset);
}

gboolean
cw_json_refuse_token (CwJsonScanner *self)
{
  if (self->token == CW_JSON_END || self->token == CW_JSON_FAULT)
    return fail_cut_short (self);
  return refuse_text (self, get_token_start (self));
}

/* Tokens */

/* Drops what has been passed, and reads more. The buffer always ends in a NUL, which stops every
 * loop over it. Returns FALSE where there is no more. */
static gboolean
refill (CwJsonScanner *self)
{
  GString *buffer = self->buffer;
  if (self->drained || self->error != NULL)
    return FALSE;
  g_string_erase (buffer, 0, (gssize) self->at);
  self->buffer_offset += self->at;
  self->at = 0;
  gsize kept = buffer->len, n_read = 0;
  if (kept > MOST_TOKEN_BYTES)
    return fail_long_cell (self);
  g_string_set_size (buffer, kept + READ_BYTES);
  cw_input_read (self->input, buffer->str + kept, READ_BYTES, &n_read, self->cancellable,
                 &self->error);
  g_string_truncate (buffer, kept + n_read);
  self->drained = n_read < READ_BYTES;
  return n_read > 0;
}

/* The byte that is @ahead of the position; -1 past the end. */
static inline int
peek (CwJsonScanner *self, gsize ahead)
{
  while (G_UNLIKELY (self->at + ahead >= self->buffer->len))
    if (!refill (self))
      return -1;
  return (guchar) self->buffer->str[self->at + ahead];
}

/* A copy keeps its spaces, but not line breaks and the indents after them. */
static int
skip_space (CwJsonScanner *self)
{
  guint64 line = self->place.line;
  int c;
  for (; (c = peek (self, 0)) == ' ' || c == '\n' || c == '\r' || c == '\t'; self->at++)
    {
      self->place.line += c == '\n';
      if (self->copies && c == ' ' && self->place.line == line &&
          self->copy->len <= CW_MAX_CELL_BYTES)
        g_string_append_c (self->copy, ' ');
    }
  return c;
}

/* The code unit of a \uXXXX at @at, or -1. */
static int
read_code_unit (const char *at)
{
  int unit = 0;
  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

static gboolean
unescape (CwJsonScanner *self)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  GString *out = g_string_truncate (self->unescaped, 0);
  for (const char *at = self->text.data, *end = at + self->text.len; at < end;)
    {
      int unit = read_code_unit (at);
      if (*at != '\\')
        g_string_append_c (out, *at++);
      else if (unit >= 0)
        {
          at += 6;
          int low = unit >> 10 == 0xd800 >> 10 ? read_code_unit (at) : -1;
          if (low >= 0xdc00 && low <= 0xdfff)
            {
              unit = 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff);
              at += 6;
            }
          self->is_text &= unit != 0 && g_unichar_validate (unit);
          g_string_append_unichar (out, unit);
        }
      else if (strchr (letters, at[1]) != NULL)
        {
          g_string_append_c (out, meanings[strchr (letters, at[1]) - letters]);
          at += 2;
        }
      else
        return refuse_text (self, at);
    }
  self->text = (CwText){ out->str, out->len };
  return TRUE;
}

/* These two return the token's length. */

static gsize
scan_string (CwJsonScanner *self)
{
  gboolean has_escapes = FALSE, escaped = FALSE;
  gsize len = 1;
  int c, all_bits = 0;
  for (; (c = peek (self, len)) >= ' ' && (c != '"' || escaped); len++)
    {
      escaped = c == '\\' && !escaped;
      has_escapes |= escaped;
      all_bits |= c;
    }
  const char *start = self->buffer->str + self->at, *invalid = NULL;
  self->token = CW_JSON_STRING;
  self->text = (CwText){ start + 1, len - 1 };
  self->is_text = TRUE;
  if (all_bits >= 0x80 && !g_utf8_validate_len (start, len, &invalid) &&
      (c >= 0 || g_utf8_get_char_validated (invalid, -1) != (gunichar) -2))
    refuse_text (self, invalid);
  else if (c < 0)
    fail_cut_short (self);
  else if (c != '"')
    refuse_text (self, start);
  else if (has_escapes)
    unescape (self);
  return len + (c >= 0);
}

static const char *
skip_digits (const char *at)
{
  while (g_ascii_isdigit (*at))
    at++;
  return at;
}

static gboolean
is_number (CwText text)
{
  const char *at = text.data + (*text.data == '-');
  if (!g_ascii_isdigit (*at))
    return FALSE;
  at = *at == '0' ? at + 1 : skip_digits (at);
  if (*at == '.' && g_ascii_isdigit (at[1]))
    at = skip_digits (at + 1);
  if (*at == 'e' || *at == 'E')
    {
      const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
      at = g_ascii_isdigit (*exponent) ? skip_digits (exponent) : at;
    }
  return at == text.data + text.len;
}

static gsize
scan_word (CwJsonScanner *self)
{
  gsize len = 0;
  for (int c; (c = peek (self, len)) > 0 && (g_ascii_isalnum (c) || strchr ("+-.", c) != NULL);)
    len++;
  CwText word = self->text = (CwText){ self->buffer->str + self->at, len };
  self->is_text = TRUE;
  if (is_number (word) || cw_text_equal (word, cw_text ("true")) ||
      cw_text_equal (word, cw_text ("false")))
    self->token = CW_JSON_LITERAL;
  else if (cw_text_equal (word, cw_text ("null")))
    self->token = CW_JSON_NULL;
  else if (self->depth > 0 && self->at + len == self->buffer->len)
    fail_cut_short (self);
  else
    refuse_text (self, word.data);
  return len;
}

void
cw_json_advance (CwJsonScanner *self)
{
  if (self->copies && self->error == NULL)
    {
      const char *start = get_token_start (self);
      g_string_append_len (self->copy, start, self->buffer->str + self->at - start);
      if (self->copy->len > CW_MAX_CELL_BYTES)
        fail_long_cell (self);
    }
  if (self->error != NULL)
    {
      self->token = CW_JSON_FAULT;
      return;
    }
  int c = skip_space (self);
  gsize len = c >= 0;
  self->place.offset = self->buffer_offset + self->at;
  if (c < 0)
    self->token = CW_JSON_END;
  else if (c == ',' || c == ':' || c == '{' || c == '}' || c == '[' || c == ']')
    self->token = c;
  else
    len = c == '"' ? scan_string (self) : scan_word (self);
  self->at += len;
  if (self->error != NULL)
    self->token = CW_JSON_FAULT;
}

void
cw_json_go_to (CwJsonScanner *self, CwJsonPlace place)
{
  g_clear_error (&self->error);
  g_string_truncate (self->buffer, 0);
  self->buffer_offset = self->at = self->depth = 0;
  self->drained = self->copies = FALSE;
  self->place = place;
  cw_input_rewind (self->input, &self->error);
  while (self->buffer_offset + self->at < place.offset && peek (self, 0) >= 0)
    self->at = MIN (place.offset - self->buffer_offset, self->buffer->len);
  if (place.offset == 0 && refill (self) && g_str_has_prefix (self->buffer->str, BYTE_ORDER_MARK))
    self->at = strlen (BYTE_ORDER_MARK);
  cw_json_advance (self);
}

/* Values */

static gboolean
next_within (CwJsonScanner *self, gboolean first, int closing)
{
  if (first && ++self->depth > MOST_DEPTH)
    return cw_json_fail (
        self, CW_ERROR_LIMIT,
        _ ("%s, line %lu: the JSON is nested deeper than the limit of 100 levels. Check that the file is a table."));
  if (first)
    cw_json_advance (self);
  if (self->token == closing)
    {
      self->depth--;
      cw_json_advance (self);
      return FALSE;
    }
  if (!first && self->token != ',')
    return cw_json_refuse_token (self);
  if (!first)
    cw_json_advance (self);
  return self->error == NULL;
}

static void
append_text (CwJsonScanner *self, GString *out)
{
  if (self->text.len > CW_MAX_CELL_BYTES)
    fail_long_cell (self);
  else if (self->is_text)
    g_string_append_len (out, self->text.data, (gssize) self->text.len);
  else
    cw_json_fail (
        self, CW_ERROR_FILE,
        _ ("%s, line %lu: a \\u escape stands for a NUL or for half of a character, which no text has. Remove it."));
}

gboolean
cw_json_next_item (CwJsonScanner *self, gboolean first)
{
  return next_within (self, first, ']');
}

gboolean
cw_json_next_member (CwJsonScanner *self, gboolean first, GString *name)
{
  if (!next_within (self, first, '}'))
    return FALSE;
  if (self->token != CW_JSON_STRING)
    return cw_json_refuse_token (self);
  if (name != NULL)
    append_text (self, name);
  cw_json_advance (self);
  if (self->token != ':')
    return cw_json_refuse_token (self);
  cw_json_advance (self);
  return self->error == NULL;
}

void
cw_json_skip (CwJsonScanner *self)
{
  if (self->token == '[')
    for (gboolean first = TRUE; cw_json_next_item (self, first); first = FALSE)
      cw_json_skip (self);
  else if (self->token == '{')
    for (gboolean first = TRUE; cw_json_next_member (self, first, NULL); first = FALSE)
      cw_json_skip (self);
  else if (self->token >= CW_JSON_STRING)
    cw_json_advance (self);
  else
    cw_json_refuse_token (self);
}

CwText
cw_json_take_cell (CwJsonScanner *self)
{
  GString *copy = g_string_truncate (self->copy, 0);
  gboolean is_nested = self->token == '[' || self->token == '{';
  if (self->token == CW_JSON_STRING || self->token == CW_JSON_LITERAL)
    append_text (self, copy);
  self->copies = is_nested;
  cw_json_skip (self);
  self->copies = FALSE;
  while (is_nested && copy->len > 0 && copy->str[copy->len - 1] == ' ')
    g_string_truncate (copy, copy->len - 1);
  return (CwText){ copy->str, copy->len };
}
