#include "plain-match.h"

#include "match/cw-recoder.h"
#include "plain-text.h"
#include "table/cw-value.h"

static char *
key_of (const PlainField *field, const char *text)
{
  return plain_key (text, field->options->case_sensitive, field->options->trim);
}

static gboolean
is_empty (const PlainField *field, const char *text)
{
  g_autofree char *key = key_of (field, text);
  return *key == '\0';
}

static gboolean
read_value (const PlainField *field, const char *text, CwValue *value)
{
  return field->type != CW_VALUE_TEXT &&
         cw_value_parse (cw_text (text), field->type, &CW_NOTATION_PLAIN, value);
}

static gboolean
is_undated (const PlainRow *row)
{
  return *row->from == '\0' && *row->until == '\0';
}

static int
compare_revisions (gconstpointer a, gconstpointer b)
{
  const PlainRow *x = *(const PlainRow **) a, *y = *(const PlainRow **) b;
  int order = strcmp (y->from, x->from);
  return order != 0 ? order : is_undated (x) - is_undated (y);
}

static GPtrArray *
rows_in_force (const PlainField *field, int first, int end, const char *day)
{
  GPtrArray *rows = g_ptr_array_new ();
  for (const PlainRow *row = field->rows + first; row < field->rows + end; row++)
    if (is_undated (row) || (*day != '\0' && strcmp (row->from, day) <= 0 &&
                             (*row->until == '\0' || strcmp (day, row->until) <= 0)))
      g_ptr_array_add (rows, (gpointer) row);
  g_ptr_array_sort (rows, compare_revisions);
  return rows;
}

static const PlainRow *
find_text (const PlainField *field, GPtrArray *rows, const char *cell)
{
  g_autofree char *key = key_of (field, cell);
  for (guint i = 0; i < rows->len; i++)
    {
      const PlainRow *row = rows->pdata[i];
      g_autofree char *one = key_of (field, row->values[0]);
      g_autofree char *other = key_of (field, row->values[1]);
      if (*key == '\0' ? *one == '\0' && *other == '\0' && *row->regex == '\0' &&
                             field->options->match != CW_MATCH_RANGE
                       : g_str_equal (key, one) || g_str_equal (key, other))
        return row;
    }
  return NULL;
}

static const PlainRow *
find_nearest (const PlainField *field, GPtrArray *rows, CwValue cell)
{
  const PlainRow *best = NULL;
  CwValue precision = 0, nearest = 0, value;
  if (field->options->precision != NULL && field->options->match != CW_MATCH_RANGE)
    g_assert_true (read_value (field, field->options->precision, &precision));

  for (guint i = 0; i < 2 * rows->len; i++)
    {
      const PlainRow *row = rows->pdata[i / 2];
      if (!read_value (field, row->values[i % 2], &value) ||
          !(value == cell || (value - precision <= cell && cell < value + precision)))
        continue;
      if (best == NULL || ABS (value - cell) < ABS (nearest - cell) ||
          (ABS (value - cell) == ABS (nearest - cell) && value > nearest))
        {
          best = row;
          nearest = value;
        }
    }
  return best;
}

static void
append_expanded (GString *out, const char *text, const GMatchInfo *match)
{
  for (; *text != '\0'; text++)
    if (*text != '$')
      g_string_append_c (out, *text);
    else
      {
        g_autofree char *group = g_match_info_fetch (match, *++text - '0');
        g_string_append (out, group != NULL ? group : "");
      }
}

static void
add_hit (PlainResult *result, int rule)
{
  if (result->rule < 0)
    result->rule = rule;
  else
    g_array_append_val (result->more_hits, rule);
}

/* Appends the bytes from @start to @end of the NFC of @written, each whole letter as written. */
static void
append_kept (GString *text, const char *written, int start, int end)
{
  int at = 0;
  for (const char *next; *written != '\0'; written = next)
    {
      for (next = g_utf8_next_char (written); g_unichar_ismark (g_utf8_get_char (next));)
        next = g_utf8_next_char (next);
      g_autofree char *letter = g_utf8_normalize (written, next - written, G_NORMALIZE_NFC);
      int len = (int) strlen (letter), from = MAX (start - at, 0), to = MIN (end - at, len);
      if (from == 0 && to == len)
        g_string_append_len (text, written, next - written);
      else if (from < to)
        g_string_append_len (text, letter + from, to - from);
      at += len;
    }
}

static void
substitute (const GRegex *regex, const char *replacement, int rule, GString *text,
            PlainResult *result)
{
  g_autofree char *written = g_strdup (text->str);
  g_autofree char *subject = g_utf8_normalize (written, -1, G_NORMALIZE_NFC);
  int len = (int) strlen (subject), copied = -1;

  g_string_truncate (text, 0);
  for (int from = 0, start, end; from <= len;
       from = end + (start == end ? g_utf8_skip[(guint8) subject[end]] : 0))
    {
      g_autoptr (GMatchInfo) match = NULL;
      if (!g_regex_match_full (regex, subject, len, from, 0, &match, NULL))
        break;
      g_match_info_fetch_pos (match, 0, &start, &end);
      if (end == copied)
        continue;
      append_kept (text, written, MAX (copied, 0), start);
      append_expanded (text, replacement, match);
      add_hit (result, rule);
      copied = end;
    }
  append_kept (text, written, MAX (copied, 0), len);
}

static void
apply_patterns (const PlainField *field, GPtrArray *rows, const char *cell, PlainResult *result)
{
  const CwFieldOptions *options = field->options;
  g_autofree char *composed = g_utf8_normalize (cell, -1, G_NORMALIZE_NFC);
  g_autoptr (GString) text = g_string_new (options->in_place ? cell
                                           : options->trim   ? g_strstrip (composed)
                                                             : composed);

  for (guint i = 0; i < rows->len && (options->in_place || result->rule < 0); i++)
    {
      const PlainRow *row = rows->pdata[i];
      if (*row->regex == '\0')
        continue;
      g_autofree char *source = g_utf8_normalize (row->regex, -1, G_NORMALIZE_NFC);
      g_autoptr (GRegex) regex =
          g_regex_new (source, options->case_sensitive ? 0 : G_REGEX_CASELESS, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      if (options->in_place)
        substitute (regex, row->replace, row - field->rows, text, result);
      else if (g_regex_match (regex, text->str, 0, &match))
        {
          result->rule = row - field->rows;
          append_expanded (g_string_truncate (result->value, 0), row->replace, match);
        }
    }
  if (options->in_place && result->rule >= 0)
    g_string_assign (result->value, text->str);
}

static gboolean
fits (const char *wildcard, const char *text)
{
  if (*wildcard == '*')
    return fits (wildcard + 1, text) || (*text != '\0' && fits (wildcard, text + 1));
  return *wildcard == *text && (*text == '\0' || fits (wildcard + 1, text + 1));
}

static gboolean
holds_text (const PlainField *field, GPtrArray *rows, const PlainRow *row, const char *cell)
{
  g_autofree char *key = key_of (field, cell);
  g_autofree char *low = key_of (field, row->low);
  g_autofree char *high = key_of (field, row->high);
  g_autofree char *wildcard = key_of (field, row->wildcard);
  if (*wildcard != '\0')
    return fits (wildcard, key);
  if (*high != '\0')
    {
      g_autofree char *head =
          g_utf8_substring (key, 0, MIN (g_utf8_strlen (high, -1), g_utf8_strlen (key, -1)));
      return *key != '\0' && strcmp (key, low) >= 0 && strcmp (head, high) <= 0;
    }

  gboolean held = g_str_has_prefix (key, low);
  for (guint i = 0; held && field->options->several != CW_SEVERAL_JOIN && i < rows->len; i++)
    {
      const PlainRow *other = rows->pdata[i];
      g_autofree char *prefix = key_of (field, other->low);
      held = !is_empty (field, other->high) || !is_empty (field, other->wildcard) ||
             strlen (prefix) <= strlen (low) || !g_str_has_prefix (key, prefix);
    }
  return held;
}

static gboolean
is_strict (const PlainRow *row)
{
  return row->written != NULL && strchr ("<>", *row->written) != NULL && row->written[1] != '=';
}

/* The least value that the row holds. */
static gboolean
read_start (const PlainField *field, const PlainRow *row, CwValue *start)
{
  if (!read_value (field, row->low, start))
    return FALSE;
  if (is_strict (row))
    *start += field->type == CW_VALUE_INTEGER ? CW_VALUE_ONE : 1;
  return TRUE;
}

static gboolean
is_under_high (const PlainField *field, const PlainRow *row, CwValue value, CwValue high)
{
  gboolean is_comparison = row->written != NULL && *row->low == '\0';
  if (is_comparison ? is_strict (row) : field->options->exclude_high)
    return value < high;
  if (field->type != CW_VALUE_TIME)
    return value <= high;
  gint64 unit = G_GINT64_CONSTANT (1000000000) *
                (strchr (row->high, ':') == strrchr (row->high, ':') ? 60 : 1);
  return value / unit <= high / unit;
}

static gboolean
holds_value (const PlainField *field, GPtrArray *rows, const PlainRow *row, const char *cell)
{
  CwValue value, low = 0, high, next;
  if (!read_value (field, cell, &value))
    return FALSE;
  gboolean has_low = read_start (field, row, &low), has_started = !has_low || value >= low;
  if (read_value (field, row->high, &high))
    {
      gboolean over_midnight = has_low && low > high && !is_under_high (field, row, low, high);
      return over_midnight ? has_started || is_under_high (field, row, value, high)
                           : has_started && is_under_high (field, row, value, high);
    }
  for (guint i = 0; i < rows->len; i++)
    {
      const PlainRow *other = rows->pdata[i];
      if (read_start (field, other, &next) && next > low && next <= value &&
          (row->written == NULL || is_empty (field, other->high)))
        return FALSE;
    }
  return has_started;
}

static gboolean
is_range (const PlainField *field, const PlainRow *row)
{
  return !is_empty (field, row->low) || !is_empty (field, row->high) ||
         !is_empty (field, row->wildcard);
}

static gboolean
is_default (const PlainField *field, const PlainRow *row)
{
  return !is_range (field, row) && is_empty (field, row->values[0]);
}

static gboolean
holds (const PlainField *field, GPtrArray *rows, const PlainRow *row, const char *cell)
{
  return is_range (field, row) &&
         (field->type == CW_VALUE_TEXT ? holds_text : holds_value) (field, rows, row, cell);
}

static const PlainRow *
find_range (const PlainField *field, GPtrArray *rows, const char *cell)
{
  const PlainRow *fallback = NULL;
  for (guint i = 0; i < rows->len; i++)
    {
      const PlainRow *row = rows->pdata[i];
      if (is_default (field, row))
        fallback = fallback != NULL ? fallback : row;
      else if (holds (field, rows, row, cell))
        return row;
    }
  return fallback;
}

void
plain_match_cell (const PlainField *field, const char *cell, const char *day, PlainResult *result)
{
  CwValue value;
  gboolean typed = read_value (field, cell, &value);
  gboolean unreadable = field->type != CW_VALUE_TEXT && !typed && !is_empty (field, cell);

  for (int own = TRUE; own >= FALSE && result->rule < 0; own--)
    {
      g_autoptr (GPtrArray) rows = own ? rows_in_force (field, 0, field->n_manual, day)
                                       : rows_in_force (field, field->n_manual, field->n_rows, day);
      const PlainRow *row =
          typed ? find_nearest (field, rows, value) : find_text (field, rows, cell);
      if (row == NULL && field->options->match == CW_MATCH_RANGE && !unreadable)
        row = find_range (field, rows, cell);

      if (row == NULL)
        apply_patterns (field, rows, cell, result);
      else
        {
          result->rule = row - field->rows;
          g_string_assign (result->value, row->replace);
        }
    }
  if (unreadable && result->rule < 0)
    result->rule = CW_RULE_UNREADABLE;
}

/* Whether @row has the value that is nearest of all: alone with the winner it then wins too. */
static gboolean
is_equal (const PlainField *field, GPtrArray *rows, const PlainRow *row, const char *cell)
{
  CwValue value;
  g_autoptr (GPtrArray) few = g_ptr_array_new ();
  g_ptr_array_add (few, (gpointer) row);
  if (!read_value (field, cell, &value))
    return find_text (field, few, cell) != NULL;
  g_ptr_array_extend (few, rows, NULL, NULL);
  return find_nearest (field, few, value) == row;
}

/* Where the keyword stands in @padded, from @from on, with a space on either side. */
static const char *
find_keyword (const char *from, const PlainRow *row)
{
  g_autofree char *keyword = g_strconcat (" ", row->values[0], " ", NULL);
  return strstr (from, keyword);
}

/* Whether the keyword stands somewhere that is not inside a longer one. */
static gboolean
stands_alone (GPtrArray *rows, const PlainRow *row, const char *padded)
{
  for (const char *at = padded; (at = find_keyword (at, row)) != NULL; at++)
    {
      gboolean inside = FALSE;
      for (guint i = 0; i < rows->len; i++)
        {
          const PlainRow *other = rows->pdata[i];
          gssize more = strlen (other->values[0]) - strlen (row->values[0]);
          for (const char *start = padded;
               more > 0 && (start = find_keyword (start, other)) != NULL; start++)
            inside |= start <= at && at <= start + more;
        }
      if (!inside)
        return TRUE;
    }
  return FALSE;
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (int) strlen ((*(const PlainRow **) b)->values[0]) -
         (int) strlen ((*(const PlainRow **) a)->values[0]);
}

/* The length of the row's prefix, or 0 for a rule of another kind. */
static gsize
measure_prefix (const PlainRow *row)
{
  return *row->high == '\0' && *row->wildcard == '\0' ? strlen (row->low) : 0;
}

/* Again and again, takes the first of @found that waits for no longer prefix. */
static void
order_prefixes (const PlainField *field, GArray *found)
{
  for (guint done = 0, i = 0; done < found->len;)
    {
      int row = g_array_index (found, int, i);
      gsize length = measure_prefix (&field->rows[row]);
      gboolean waits = FALSE;
      for (guint k = done; length > 0 && k < found->len; k++)
        waits |= measure_prefix (&field->rows[g_array_index (found, int, k)]) > length;
      if (!waits)
        g_array_insert_val (g_array_remove_index (found, i), done++, row);
      i = waits ? i + 1 : done;
    }
}

static gboolean
fits_at (const PlainField *field, GPtrArray *rows, const PlainRow *row, const char *cell,
         PlainStep step, gboolean is_first)
{
  CwMatch match = field->options->match;
  g_autofree char *padded = g_strconcat (" ", cell, " ", NULL);
  switch (step)
    {
    case PLAIN_EQUAL:
      return (match == CW_MATCH_VALUE || match == CW_MATCH_RANGE) &&
             is_equal (field, rows, row, cell);
    case PLAIN_PATTERN:
      return *row->regex != '\0' && g_regex_match_simple (row->regex, cell, G_REGEX_CASELESS, 0);
    case PLAIN_RANGE:
      return match == CW_MATCH_RANGE && holds (field, rows, row, cell);
    case PLAIN_DEFAULT:
      return match == CW_MATCH_RANGE && is_default (field, row);
    case PLAIN_KEYWORD:
      return match == CW_MATCH_CONTAINS &&
             (is_first ? find_keyword (padded, row) != NULL : stands_alone (rows, row, padded));
    default:
      return TRUE;
    }
}

GArray *
plain_match_list (const PlainField *field, const char *cell, const char *day, PlainStep step)
{
  g_autoptr (GPtrArray) rows = rows_in_force (field, 0, field->n_rows, day);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (int));
  if (step == PLAIN_KEYWORD && field->n_manual == 0)
    g_ptr_array_sort (rows, compare_lengths);
  for (guint i = 0; i < rows->len; i++)
    {
      int row = (int) ((const PlainRow *) rows->pdata[i] - field->rows);
      if (fits_at (field, rows, rows->pdata[i], cell, step, found->len == 0))
        g_array_append_val (found, row);
    }
  if (step == PLAIN_RANGE && field->type == CW_VALUE_TEXT)
    order_prefixes (field, found);
  return found;
}
