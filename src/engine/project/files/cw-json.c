#include "config.h"

#include "project/files/cw-json.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "table/cw-text.h"

/* json-glib recurses without limit, lets a repeated key replace the first, reads "\d" as "d" and
 * cuts a string at \u0000. Version 1.6 also reads 010 as 8, and takes control characters in text.
 * A scan ahead of it refuses all that. */
typedef struct
{
  const char *at;
  const char *end;
  guint line;
  guint depth;
  guint n_values;
  guint n_nodes;
  GHashTable *keys[CW_MAX_JSON_DEPTH]; /* of each object that is open */
} Scan;

static gboolean
fail_at_line (GError **error, CwErrorCode code, guint line, const char *message)
{
  /* Translators: a line of the project file, then a sentence on what is wrong there */
  cw_fail (error, code, NULL, _ ("line %u: %s"), line, message);
  if (error != NULL)
    cw_error_get_place (*error)->line = line;
  return FALSE;
}

static gboolean
fail (const Scan *scan, GError **error, const char *message)
{
  return fail_at_line (error, CW_ERROR_PROJECT, scan->line, message);
}

static gboolean
is_json_number (const char *at)
{
  static const char digits[] = "0123456789";
  at += *at == '-';
  if (!g_ascii_isdigit (*at))
    return FALSE;
  at += *at == '0' ? 1 : strspn (at, digits);
  if (*at == '.' && g_ascii_isdigit (at[1]))
    at += 1 + strspn (at + 1, digits);
  if (*at != 'e' && *at != 'E')
    return *at == '\0';
  at += at[1] == '+' || at[1] == '-' ? 2 : 1;
  return *at != '\0' && at[strspn (at, digits)] == '\0';
}

/* The cursor is past the first character. */
static gboolean
take_number (Scan *scan, GError **error)
{
  const char *start = scan->at - 1;
  while (scan->at < scan->end && (g_ascii_isalnum (*scan->at) || strchr ("+-.", *scan->at) != NULL))
    scan->at++;
  g_autofree char *number = g_strndup (start, scan->at - start);
  return is_json_number (number) ||
         fail (scan, error, _ ("This number is not valid JSON. Write it like 10, -3 or 0.5."));
}

/* The parser makes an object of each value, at fifty times the size of the shortest. */
static gboolean
count_value (Scan *scan, GError **error)
{
  if (scan->depth == 2 && ++scan->n_nodes >= CW_MAX_NODES)
    return cw_fail (error, CW_ERROR_LIMIT, NULL,
                    _ ("A project can have at most %u nodes. Split it into several projects."),
                    CW_MAX_NODES);
  return ++scan->n_values <= CW_MAX_PROJECT_VALUES ||
         cw_fail (
             error, CW_ERROR_LIMIT, NULL,
             _ ("A project can hold at most %u settings and cells. Move rules to replacement tables."),
             CW_MAX_PROJECT_VALUES);
}

/* Returns the code of the \uXXXX at the cursor, or 0. */
static gunichar
take_code (Scan *scan)
{
  if (scan->end - scan->at < 6 || scan->at[0] != '\\' || scan->at[1] != 'u')
    return 0;
  gunichar code = 0;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (scan->at[i]))
        return 0;
      code = code * 16 + g_ascii_xdigit_value (scan->at[i]);
    }
  scan->at += 6;
  return code;
}

static gboolean
take_escape (Scan *scan, GError **error)
{
  if (scan->end - scan->at >= 2 && strchr ("\"\\/bfnrt", scan->at[1]) != NULL)
    {
      scan->at += 2;
      return TRUE;
    }
  if (scan->end - scan->at < 2 || scan->at[1] != 'u')
    return fail (scan, error, _ ("A backslash in text must be written twice, as in “\\\\d”."));

  gunichar code = take_code (scan);
  gboolean starts_pair = (code & 0xfc00) == 0xd800;
  if (starts_pair ? (take_code (scan) & 0xfc00) == 0xdc00 : code != 0 && g_unichar_validate (code))
    return TRUE;
  return fail (scan, error, _ ("A “\\u” escape does not name a character."));
}

/* @quoted has its quotes. Keys are compared once their escapes are read. */
static gboolean
note_key (Scan *scan, CwText quoted, GError **error)
{
  CwText key = { quoted.data + 1, quoted.len - 2 };
  g_autoptr (JsonNode) unescaped = NULL;
  if (memchr (key.data, '\\', key.len) != NULL)
    {
      g_autofree char *json = cw_text_dup (quoted);
      unescaped = json_from_string (json, NULL);
    }
  if (unescaped != NULL)
    key = cw_text (json_node_get_string (unescaped));

  GHashTable **keys = &scan->keys[scan->depth - 1];
  if (*keys == NULL)
    *keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add (*keys, cw_text_dup (key)))
    return TRUE;
  g_autofree char *shown = cw_text_excerpt (key);
  g_autofree char *message =
      g_strdup_printf (_ ("The key “%s” is given twice. Remove one."), shown);
  return fail (scan, error, message);
}

static gboolean
take_string (Scan *scan, GError **error)
{
  const char *start = scan->at - 1;
  while (scan->at < scan->end && *scan->at != '"' && (guchar) *scan->at >= ' ')
    if (*scan->at != '\\')
      scan->at++;
    else if (!take_escape (scan, error))
      return FALSE;
  if (scan->at == scan->end || *scan->at == '\n' || *scan->at == '\r')
    return fail (scan, error, _ ("A quote is not closed on its line."));
  if (*scan->at != '"')
    return fail (
        scan, error,
        _ ("A control character in text must be written as an escape, such as “\\t” for a tab."));

  const char *next = ++scan->at;
  while (next < scan->end && g_ascii_isspace (*next))
    next++;
  gboolean is_key = next < scan->end && *next == ':' && scan->depth > 0;
  return !is_key || note_key (scan, (CwText){ start, scan->at - start }, error);
}

static gboolean
take_token (Scan *scan, GError **error)
{
  char c = *scan->at++;
  if (c == '"')
    return take_string (scan, error);
  if (c == ',')
    return count_value (scan, error);
  if (g_ascii_isdigit (c) || c == '-' || c == '.')
    return take_number (scan, error);
  if (c == '\n')
    scan->line++;
  else if (c == '{' || c == '[')
    {
      if (scan->depth++ < CW_MAX_JSON_DEPTH)
        return TRUE;
      g_autofree char *message =
          g_strdup_printf (_ ("Brackets are nested past the limit of %u."), CW_MAX_JSON_DEPTH);
      return fail_at_line (error, CW_ERROR_LIMIT, scan->line, message);
    }
  else if ((c == '}' || c == ']') && scan->depth > 0)
    {
      if (scan->keys[--scan->depth] != NULL)
        g_hash_table_remove_all (scan->keys[scan->depth]);
    }
  else if (!g_ascii_isspace (c) && !g_ascii_isalnum (c) && strchr (":+", c) == NULL)
    {
      g_autofree char *found = g_utf8_substring (scan->at - 1, 0, 1);
      g_autofree char *message = g_strdup_printf (
          _ ("“%s” is not JSON here. Text takes double quotes, and there are no comments."), found);
      return fail (scan, error, message);
    }
  return TRUE;
}

static gboolean
scan_text (const char *text, gsize len, GError **error)
{
  Scan scan = { text, text + len, 1 };
  const char *invalid;
  if (!g_utf8_validate_len (text, len, &invalid))
    {
      for (; text < invalid; text++)
        scan.line += *text == '\n';
      return fail (&scan, error, _ ("This is not UTF-8 text. Save the project in that encoding."));
    }

  while (scan.at < scan.end && g_ascii_isspace (*scan.at))
    scan.line += *scan.at++ == '\n';
  if (scan.at == scan.end || *scan.at != '{')
    return fail (&scan, error, _ ("This is not a Crosswalk project, which starts with “{”."));

  gboolean ok = TRUE;
  do
    ok = take_token (&scan, error);
  while (ok && scan.at < scan.end && scan.depth > 0);
  for (guint i = 0; i < CW_MAX_JSON_DEPTH; i++)
    g_clear_pointer (&scan.keys[i], g_hash_table_unref);
  if (!ok)
    return FALSE;

  while (scan.at < scan.end && g_ascii_isspace (*scan.at))
    scan.line += *scan.at++ == '\n';
  if (scan.depth > 0)
    return fail (&scan, error, _ ("The project ends before its last bracket is closed."));
  return scan.at == scan.end || fail (&scan, error, _ ("Text follows the project’s last bracket."));
}

static void
parse_error_cb (JsonParser *parser, GError *error, guint *line)
{
  *line = json_parser_get_current_line (parser);
}

JsonNode *
cw_json_parse (const char *text, gsize len, GError **error)
{
  if (len > CW_MAX_PROJECT_BYTES)
    {
      cw_fail (error, CW_ERROR_LIMIT, NULL, _ ("The project is larger than the limit of %u MiB."),
               (guint) (CW_MAX_PROJECT_BYTES / CW_MIB));
      return NULL;
    }
  if (len >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0)
    {
      text += 3;
      len -= 3;
    }
  if (!scan_text (text, len, error))
    return NULL;

  guint line = 1;
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) cause = NULL;
  g_signal_connect (parser, "error", G_CALLBACK (parse_error_cb), &line);
  if (json_parser_load_from_data (parser, text, (gssize) len, &cause))
    return json_parser_steal_root (parser);
  fail_at_line (
      error, CW_ERROR_PROJECT, line,
      _ ("This is not valid JSON. Look for a comma, colon or quote too many or too few."));
  return NULL;
}
