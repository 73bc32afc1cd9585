/* Nothing interrupts GRegex, and the only limit on its work is a (*LIMIT_MATCH) in the pattern,
 * which counts afresh at each place where a match could start. So there are two ways to search:
 *
 * - At once. A short text gets one call, with a limit low enough to be spent at every place.
 * - In pieces, if the text is long or that limit is reached. The pattern is wrapped so that one
 * call tries a few places under one limit. Between calls the work is added up, and a cancel is
 * seen. */

#include "config.h"

#include "match/patterns/cw-regex.h"

#include <glib/gi18n-lib.h>

#include "match/patterns/cw-outline.h"
#include "table/cw-text-key.h"

/* A pattern is compiled once for each limit that it needs. GRegex allows 10 million at most. */
#define N_LEVELS 8
#define USUAL_LEVEL 2
#define LIMIT_AT(level) ((gsize) 512 << (2 * (level)))
#define HEAP_LIMIT_KIB (128 * 1024)

#define LONGEST_AT_ONCE ((gsize) 32 * 1024)
#define STEPS_AT_ONCE (LIMIT_AT (0) * LONGEST_AT_ONCE)

#define PLACES_IN_PIECE 64
#define LEAST_WINDOW 512
#define LEAST_STEPS 20000000
#define STEPS_PER_BYTE 16
#define BYTES_SCANNED_PER_STEP 64

struct _CwRegex
{
  GRegex *plain; /* as it was written; never run */
  GRegexCompileFlags flags;
  gboolean can_optimize;
  gboolean can_wrap;
  gboolean scans_uncounted; /* one step may pass over all the text */
  gboolean once_a_line;     /* if it fails at one place, it fails in the rest of that line */
  GRegex *at_once[N_LEVELS], *in_pieces[N_LEVELS]; /* made by the first thread to need them */
};

static gboolean
has_any (const char *source, const char *const *parts)
{
  for (; *parts != NULL; parts++)
    if (strstr (source, *parts) != NULL)
      return TRUE;
  return FALSE;
}

#define HAS_ANY(source, ...) has_any (source, (const char *const[]){ __VA_ARGS__, NULL })

/* G_REGEX_OPTIMIZE has two faults with PCRE2 10.42. It loses its place after a $ that fails in a
 * negative lookaround or a condition: (?!$)a misses "a11". And it keeps a group that a failed
 * branch set where nothing backtracks: (\d)*+x|b gives "1" for $1 in "1b". */
static gboolean
is_safe_to_optimize (const char *source, guint n_groups)
{
  return !(HAS_ANY (source, "$", "\\Z") && HAS_ANY (source, "!", "(?(")) &&
         !(n_groups > 0 &&
           HAS_ANY (source, "*+", "++", "?+", "}+", "(?>", "(?=", "(?<=", "(?!", "(?<!"));
}

/* GRegex counts a step for each character that a repeat gives back, and none for one it keeps. */
static gboolean
has_repeat_that_keeps (const char *source)
{
  return HAS_ANY (source, "*+", "++", ",}+", "(?>") ||
         (HAS_ANY (source, "(?=", "(?!") && HAS_ANY (source, "*)", "+)"));
}

/* An unknown escape in its place breaks the pattern only where \C is neither quoted nor escaped. */
static gboolean
uses_byte_escape (const char *source)
{
  g_autoptr (GString) changed = g_string_new (source);
  if (g_string_replace (changed, "\\C", "\\IC", 0) == 0)
    return FALSE;
  g_autoptr (GRegex) accepted = g_regex_new (changed->str, 0, 0, NULL);
  return accepted == NULL;
}

CwRegex *
cw_regex_new (const char *source, gboolean caseless, char **refusal)
{
  GRegexCompileFlags flags = caseless ? G_REGEX_CASELESS : 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) plain = g_regex_new (source, flags, 0, &error);
  const char *fault = NULL;

  if (plain == NULL)
    fault = error->message;
  else if (uses_byte_escape (source))
    fault = _ ("A pattern cannot use \\C, which can cut a character in two. Use a dot.");
  else if (g_str_has_prefix (source, "(*") && HAS_ANY (source, "(*LIMIT_MATCH=", "(*LIMIT_HEAP="))
    fault = _ ("A pattern cannot set its own limit. Remove (*LIMIT_MATCH) and (*LIMIT_HEAP).");
  if (fault != NULL)
    {
      *refusal = g_strdup (fault);
      return NULL;
    }

  CwRegex *regex = g_new0 (CwRegex, 1);
  regex->plain = g_steal_pointer (&plain);
  regex->flags = flags;
  regex->scans_uncounted = has_repeat_that_keeps (source);
  gboolean is_common = cw_outline_is_understood (source, &regex->once_a_line);

  /* Wrapping would change what verbs, \G and a recursion of the whole pattern mean. */
  regex->can_wrap = is_common || !HAS_ANY (source, "(*", "\\G", "(?R", "(?0", "\\g<0", "\\g'0");

  /* Optimised code has a small stack. When that is full, the search in pieces must take over. */
  regex->can_optimize =
      regex->can_wrap && is_safe_to_optimize (source, cw_regex_count_groups (regex));
  return regex;
}

void
cw_regex_free (CwRegex *regex)
{
  for (guint level = 0; level < N_LEVELS; level++)
    {
      g_clear_pointer (&regex->at_once[level], g_regex_unref);
      g_clear_pointer (&regex->in_pieces[level], g_regex_unref);
    }
  g_regex_unref (regex->plain);
  g_free (regex);
}

guint
cw_regex_count_groups (const CwRegex *regex)
{
  return g_regex_get_capture_count (regex->plain);
}

int
cw_regex_find_group (const CwRegex *regex, const char *name)
{
  return g_regex_get_string_number (regex->plain, name);
}

gboolean
cw_regex_is_text_too_long (const CwRegex *regex, gsize len)
{
  return !regex->can_wrap && len > LONGEST_AT_ONCE;
}

/* GRegex moves on from a carriage return to past its line feed, unless the pattern names either. */
static gboolean
skips_line_feed (const CwRegex *regex)
{
  return !g_regex_get_has_cr_or_lf (regex->plain);
}

static GRegex *
compile (const CwRegex *regex, guint level, gboolean in_pieces)
{
  const char *source = g_regex_get_pattern (regex->plain);
  gboolean optimize = regex->can_optimize && !in_pieces;
  g_autoptr (GString) pattern = g_string_new (NULL);

  g_string_printf (pattern, "(*LIMIT_MATCH=%zu)(*LIMIT_HEAP=%d)", LIMIT_AT (level), HEAP_LIMIT_KIB);

  /* Left alone, GRegex stops counting the work of repeats such as that in \S+@. They may run so
   * only where the limit is low and the window measures them. */
  if (!in_pieces || level > USUAL_LEVEL)
    g_string_append (pattern, "(*NO_AUTO_POSSESS)");

  /* The \E ends an open \Q, and the line feed ends a comment. */
  if (in_pieces)
    g_string_append_printf (pattern, "\\G(?s:.{0,%d}?)%s\\K(?:%s\\E(?x)\n)",
                            regex->once_a_line ? 0 : PLACES_IN_PIECE - 1,
                            skips_line_feed (regex) ? "(?!(?<=\\r)(?!\\G)\\n)" : "", source);
  else
    g_string_append (pattern, source);

  GRegex *compiled =
      g_regex_new (pattern->str, regex->flags | (optimize ? G_REGEX_OPTIMIZE : 0), 0, NULL);

  /* Newer GLib optimises during the first match, without a lock. */
  if (compiled != NULL && optimize)
    g_regex_match (compiled, "", 0, NULL);
  return compiled;
}

/* Returns: (nullable): NULL if wrapping makes the pattern too large */
static const GRegex *
get_compiled (CwRegex *regex, guint level, gboolean in_pieces)
{
  GRegex **place = in_pieces ? &regex->in_pieces[level] : &regex->at_once[level];
  if (g_atomic_pointer_get (place) == NULL)
    {
      GRegex *compiled = compile (regex, level, in_pieces);
      if (compiled != NULL && !g_atomic_pointer_compare_and_exchange (place, NULL, compiled))
        g_regex_unref (compiled);
    }
  return g_atomic_pointer_get (place);
}

typedef struct
{
  CwRegex *regex;
  CwText text;
  CwCapture *groups;
  guint n_groups;
  gint64 *steps_left;
  GCancellable *cancellable;
  gboolean needs_more_text; /* why the last call stopped, if not for its limit */
} Search;

/* One call of GRegex, which sees the text up to @end. */
static CwSearch
match (Search *search, const GRegex *compiled, gsize from, gsize end)
{
  g_autoptr (GMatchInfo) info = NULL;
  g_autoptr (GError) error = NULL;

  search->needs_more_text = FALSE;
  if (compiled == NULL)
    return CW_SEARCH_STOPPED;
  if (!g_regex_match_full (compiled, search->text.data, (gssize) end, (int) from,
                           end < search->text.len ? G_REGEX_MATCH_PARTIAL_HARD : 0, &info, &error))
    {
      search->needs_more_text = g_match_info_is_partial_match (info);
      return error != NULL || search->needs_more_text ? CW_SEARCH_STOPPED : CW_SEARCH_ABSENT;
    }

  CwCapture *groups = search->groups;
  for (int i = 0; i < (int) search->n_groups; i++)
    if (!g_match_info_fetch_pos (info, i, &groups[i].start, &groups[i].end))
      groups[i] = (CwCapture){ -1, -1 };

  /* \K in a lookaround can put the start of a match anywhere. */
  groups[0].end = MAX (groups[0].end, (int) from);
  groups[0].start = CLAMP (groups[0].start, (int) from, groups[0].end);
  return CW_SEARCH_FOUND;
}

static CwSearch
search_at_once (Search *search, gsize from)
{
  guint level = search->regex->can_wrap ? USUAL_LEVEL : N_LEVELS - 1;
  while (LIMIT_AT (level) * search->text.len > STEPS_AT_ONCE)
    level--;
  return match (search, get_compiled (search->regex, level, FALSE), from, search->text.len);
}

/* Unless it is optimised, each call checks that all the text ahead is UTF-8, which would make many
 * calls quadratic. So a call sees only a window. The window and the limit grow until they are
 * enough, and their growth is the measure of the work. */
static CwSearch
search_piece (Search *search, gsize from)
{
  CwText text = search->text;
  gsize window = LEAST_WINDOW;

  for (guint level = USUAL_LEVEL; level < N_LEVELS;)
    {
      gsize end = MIN (from + window, text.len);
      while (end < text.len && (text.data[end] & 0xc0) == 0x80)
        end++;
      if (search->regex->scans_uncounted && level > USUAL_LEVEL)
        *search->steps_left -=
            (gint64) LIMIT_AT (level) * (gint64) (end - from) / BYTES_SCANNED_PER_STEP;
      if (*search->steps_left <= 0 || g_cancellable_is_cancelled (search->cancellable))
        break;

      CwSearch outcome = match (search, get_compiled (search->regex, level, TRUE), from, end);
      if (outcome != CW_SEARCH_STOPPED)
        return outcome;
      if (search->needs_more_text)
        window *= 4;
      else
        level++;
      *search->steps_left -=
          (gint64) (search->needs_more_text ? MIN (window, text.len - from) : LIMIT_AT (level) / 2);
    }
  return CW_SEARCH_STOPPED;
}

static gboolean
is_line_end (gunichar c)
{
  return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* Where the piece after that at @from starts: past the end of @text if there is none. */
static gsize
find_next_piece (const CwRegex *regex, CwText text, gsize from)
{
  const char *at = text.data + from, *end = text.data + text.len;
  for (guint n = 1; at < end; n++)
    {
      gunichar c = cw_utf8_take (&at);
      if (regex->once_a_line ? is_line_end (c) : n == PLACES_IN_PIECE)
        return at - text.data + (c == '\r' && at < end && *at == '\n' && skips_line_feed (regex));
    }
  return text.len + 1;
}

CwSearch
cw_regex_search (CwRegex *regex, CwText text, gsize from, CwCapture *groups, guint n_groups,
                 gint64 *steps_left, GCancellable *cancellable)
{
  Search search = { regex, text, groups, n_groups, steps_left, cancellable };
  CwSearch outcome = CW_SEARCH_STOPPED;

  if (from == 0)
    *steps_left = LEAST_STEPS + STEPS_PER_BYTE * (gint64) text.len;
  if (g_cancellable_is_cancelled (cancellable))
    return CW_SEARCH_STOPPED;

  /* Unoptimised, a search that goes on from an earlier match would check the same text again. */
  gboolean rereads = from > 0 && !regex->can_optimize && text.len - from > LEAST_WINDOW;
  gboolean may_scan_far = regex->scans_uncounted && text.len > LEAST_WINDOW;
  if (text.len <= LONGEST_AT_ONCE && !(regex->can_wrap && (rereads || may_scan_far)))
    outcome = search_at_once (&search, from);
  if (outcome != CW_SEARCH_STOPPED || !regex->can_wrap)
    return outcome;

  do
    outcome = search_piece (&search, from);
  while (outcome == CW_SEARCH_ABSENT && (from = find_next_piece (regex, text, from)) <= text.len);
  return outcome;
}
