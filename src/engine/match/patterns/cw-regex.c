/* PCRE2's own limit counts afresh at each place in a text, and nothing interrupts it. So a search
 * first gets a small limit, on a short text only. Beyond that it runs a second compilation, which
 * calls back at each step to be counted and cancelled. */

#include "config.h"

#include "match/patterns/cw-regex.h"

#include <glib/gi18n-lib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define LONGEST_QUICK_TEXT 1024
#define QUICK_MATCH_LIMIT 5000
#define WATCHED_MATCH_LIMIT 100000000
#define HEAP_LIMIT_KIB (128 * 1024)

/* Work is counted in bytes passed over. */
#define STEP_WORK 64
#define LEAST_STEPS 20000000
#define STEPS_PER_BYTE 64
#define CANCEL_STRIDE 256

struct _CwRegex
{
  char *source;
  guint32 options;
  pcre2_code *plain;
  pcre2_code *quick, *watched; /* made by the first thread to need them */
};

struct _CwRegexRunner
{
  pcre2_match_context *quick, *watched;
  pcre2_match_data *data;

  gint64 work_left;
  gsize position;
  guint steps;
  GCancellable *cancellable;
};

static pcre2_code *
compile (const CwRegex *regex, guint32 more_options, int *failure)
{
  pcre2_compile_context *context = pcre2_compile_context_create (NULL);
  PCRE2_SIZE offset;

  pcre2_set_newline (context, PCRE2_NEWLINE_ANY);
  pcre2_set_bsr (context, PCRE2_BSR_UNICODE);
  pcre2_code *code = pcre2_compile ((PCRE2_SPTR) regex->source, PCRE2_ZERO_TERMINATED,
                                    regex->options | more_options, failure, &offset, context);
  pcre2_compile_context_free (context);
  return code;
}

/* GLib has the reasons in the user's language. */
static char *
describe_refusal (const char *source, int failure)
{
  if (failure == PCRE2_ERROR_BACKSLASH_C_CALLER_DISABLED)
    return g_strdup (_ ("A pattern cannot use \\C, which can cut a character in two. Use a dot."));

  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) accepted = g_regex_new (source, 0, 0, &error);
  PCRE2_UCHAR message[256];
  pcre2_get_error_message (failure, message, sizeof message);
  return g_strdup (accepted == NULL ? error->message : (const char *) message);
}

CwRegex *
cw_regex_new (const char *source, gboolean caseless, char **refusal)
{
  CwRegex *regex = g_new0 (CwRegex, 1);
  int failure;

  regex->source = g_strdup (source);
  regex->options =
      PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C | (caseless ? PCRE2_CASELESS : 0);
  regex->plain = compile (regex, 0, &failure);
  if (regex->plain != NULL)
    return regex;
  *refusal = describe_refusal (source, failure);
  cw_regex_free (regex);
  return NULL;
}

void
cw_regex_free (CwRegex *regex)
{
  pcre2_code_free (regex->plain);
  pcre2_code_free (regex->quick);
  pcre2_code_free (regex->watched);
  g_free (regex->source);
  g_free (regex);
}

static guint32
get_info (const CwRegex *regex, guint32 what)
{
  guint32 answer = 0;
  pcre2_pattern_info (regex->plain, what, &answer);
  return answer;
}

guint
cw_regex_count_groups (const CwRegex *regex)
{
  return get_info (regex, PCRE2_INFO_CAPTURECOUNT);
}

int
cw_regex_find_group (const CwRegex *regex, const char *name)
{
  return pcre2_substring_number_from_name (regex->plain, (PCRE2_SPTR) name);
}

static gboolean
has_any (const char *source, const char *const *parts)
{
  for (; *parts != NULL; parts++)
    if (strstr (source, *parts) != NULL)
      return TRUE;
  return FALSE;
}

#define HAS_ANY(source, ...) has_any (source, (const char *const[]){ __VA_ARGS__, NULL })

/* PCRE2 10.42's machine code has two faults. It loses its place after a $ that fails in a negative
 * lookaround or a condition: (?!$)a misses "a11". And it keeps a group that a failed branch set
 * where nothing backtracks: (\d)*+x|b gives "1" for $1 in "1b". */
static gboolean
is_safe_for_jit (const CwRegex *regex)
{
  const char *source = regex->source;
  return !(HAS_ANY (source, "$", "\\Z") && HAS_ANY (source, "!", "(?(", "(*")) &&
         !(cw_regex_count_groups (regex) > 0 &&
           HAS_ANY (source, "*+", "++", "?+", "}+", "(?>", "(?=", "(?<=", "(?!", "(?<!", "(*"));
}

static const pcre2_code *
obtain_code (CwRegex *regex, pcre2_code **place, guint32 options)
{
  if (g_atomic_pointer_get (place) == NULL)
    {
      gboolean jit = is_safe_for_jit (regex);
      int failure;

      /* The interpreter looks for a first letter in both cases, to the end of the text each time.
       */
      if (!jit && options != 0 && get_info (regex, PCRE2_INFO_FIRSTCODETYPE) == 1 &&
          !HAS_ANY (regex->source, "(*"))
        options |= PCRE2_NO_START_OPTIMIZE;

      pcre2_code *code = compile (regex, options, &failure);
      if (code == NULL) /* the callbacks make it too large */
        code = pcre2_code_copy (regex->plain);
      if (jit)
        pcre2_jit_compile (code, PCRE2_JIT_COMPLETE);
      if (!g_atomic_pointer_compare_and_exchange (place, NULL, code))
        pcre2_code_free (code);
    }
  return g_atomic_pointer_get (place);
}

static int
step_cb (pcre2_callout_block *step, void *data)
{
  CwRegexRunner *runner = data;
  runner->work_left -=
      STEP_WORK + ABS ((gint64) step->current_position - (gint64) runner->position);
  runner->position = step->current_position;
  if (runner->work_left < 0 ||
      (++runner->steps % CANCEL_STRIDE == 0 && g_cancellable_is_cancelled (runner->cancellable)))
    return PCRE2_ERROR_CALLOUT;
  return 0;
}

CwRegexRunner *
cw_regex_runner_new (void)
{
  CwRegexRunner *runner = g_new0 (CwRegexRunner, 1);
  runner->quick = pcre2_match_context_create (NULL);
  runner->watched = pcre2_match_context_create (NULL);
  runner->data = pcre2_match_data_create (1, NULL);
  pcre2_set_match_limit (runner->quick, QUICK_MATCH_LIMIT);
  pcre2_set_match_limit (runner->watched, WATCHED_MATCH_LIMIT);
  pcre2_set_heap_limit (runner->quick, HEAP_LIMIT_KIB);
  pcre2_set_heap_limit (runner->watched, HEAP_LIMIT_KIB);
  pcre2_set_callout (runner->watched, step_cb, runner);
  return runner;
}

void
cw_regex_runner_free (CwRegexRunner *runner)
{
  pcre2_match_context_free (runner->quick);
  pcre2_match_context_free (runner->watched);
  pcre2_match_data_free (runner->data);
  g_free (runner);
}

void
cw_regex_runner_allow (CwRegexRunner *runner, gsize len)
{
  runner->work_left = STEP_WORK * (LEAST_STEPS + STEPS_PER_BYTE * (gint64) len);
}

static int
run (CwRegex *regex, CwRegexRunner *runner, CwText subject, gsize from)
{
  PCRE2_SPTR text = (PCRE2_SPTR) subject.data;
  int result = PCRE2_ERROR_MATCHLIMIT;

  if (subject.len <= LONGEST_QUICK_TEXT)
    result = pcre2_match (obtain_code (regex, &regex->quick, 0), text, subject.len, from,
                          PCRE2_NO_UTF_CHECK, runner->data, runner->quick);
  if (result >= PCRE2_ERROR_NOMATCH)
    return result;

  const pcre2_code *watched = obtain_code (regex, &regex->watched, PCRE2_AUTO_CALLOUT);
  runner->position = from;
  result = pcre2_match (watched, text, subject.len, from, PCRE2_NO_UTF_CHECK, runner->data,
                        runner->watched);
  if (result != PCRE2_ERROR_JIT_STACKLIMIT)
    return result;
  return pcre2_match (watched, text, subject.len, from, PCRE2_NO_UTF_CHECK | PCRE2_NO_JIT,
                      runner->data, runner->watched);
}

CwSearch
cw_regex_search (CwRegex *regex, CwRegexRunner *runner, CwText subject, gsize from, CwGroup *groups,
                 guint n_groups, GCancellable *cancellable)
{
  if (pcre2_get_ovector_count (runner->data) < n_groups)
    {
      pcre2_match_data_free (runner->data);
      runner->data = pcre2_match_data_create (n_groups, NULL);
    }
  runner->cancellable = cancellable;

  int result = run (regex, runner, subject, from);
  if (result < 0)
    return result == PCRE2_ERROR_NOMATCH ? CW_SEARCH_ABSENT : CW_SEARCH_UNSURE;

  /* A result of 0 says that there are more groups than were asked for. */
  const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer (runner->data);
  for (gsize i = 0; i < n_groups; i++)
    groups[i] = (result > 0 && i >= (gsize) result) || offsets[2 * i] == PCRE2_UNSET
                    ? (CwGroup){ -1, -1 }
                    : (CwGroup){ (int) offsets[2 * i], (int) offsets[2 * i + 1] };

  /* \K in a lookaround can put the start of a match anywhere. */
  groups[0].end = MAX (groups[0].end, (int) from);
  groups[0].start = CLAMP (groups[0].start, (int) from, groups[0].end);
  return CW_SEARCH_FOUND;
}
