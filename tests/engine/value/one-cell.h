/* Sends single cells through a field. */

#pragma once

#include "../match/match-fixture.h"

#define OPTIONS(...) .options = { DEFAULT_OPTIONS, __VA_ARGS__ }

static inline Outcome *
run_one (const Field *field, const char *cell, const char *day, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwRecoder) recoder = make_recoder (field, &error);
  g_assert_no_error (error);

  /* The value may be the recoder's own text. */
  Outcome *outcome = run_cells (recoder, &cell, &day, 1, cancellable);
  if (outcome->error == NULL)
    outcome->recoding.values[0] = cw_arena_copy (&outcome->arena, outcome->recoding.values[0]);
  return outcome;
}

static inline void
assert_becomes (Field field, const char *cell, const char *expected)
{
  g_autoptr (Outcome) outcome = run_one (&field, cell, NULL, NULL);
  g_assert_no_error (outcome->error);
  g_autofree char *value = cw_text_dup (outcome->recoding.values[0]);
  g_assert_cmpstr (value, ==, expected);
}

static inline void
assert_like (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_error ("“%s” is not like “%s”", text, pattern);
}

static inline void
assert_fails (Field field, const char *cell, const char *pattern)
{
  g_autoptr (Outcome) outcome = run_one (&field, cell, NULL, NULL);
  g_assert_nonnull (outcome->error);
  assert_like (outcome->error->message, pattern);
}

/* @pattern is for all the warnings about the manual rules, each ended by a line feed. */
static inline void
assert_rule_notes (Field field, const char *pattern)
{
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_autoptr (GString) all = g_string_new (NULL);
  CwMatcher *matcher = cw_recoder_get_manual (recoder);
  guint n;
  const CwRuleNote *notes = cw_matcher_get_notes (matcher, &n);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *sentence = cw_matcher_describe_note (matcher, &notes[i]);
      g_string_append_printf (all, "%s\n", sentence);
    }
  assert_like (all->str, pattern);
}
