/* What the tests of documents share. */

#pragma once

#include "document/running/cw-preflight.h"
#include "widget-test.h"

static GAsyncResult *last_result;

static inline void
keep_result_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  last_result = g_object_ref (result);
}

static inline GAsyncResult *
await (void)
{
  wait_until (last_result != NULL);
  return g_steal_pointer (&last_result);
}

static inline void
settle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

static inline void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static inline gboolean
is_modified (CwDocument *document)
{
  return cw_history_is_modified (cw_document_get_history (document));
}

static inline GPtrArray *
find_hazards (CwDocument *document)
{
  g_autoptr (GAsyncResult) result = NULL;

  cw_preflight_async (document, NULL, keep_result_cb, NULL);
  result = await ();
  return cw_preflight_finish (result);
}
