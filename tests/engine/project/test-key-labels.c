#include "cw-error.h"
#include "cw-key-labels.h"

static void
test_keys_become_labels (void)
{
  g_assert_cmpstr (cw_with_labels ("Set “unreadable” to “other”."), ==,
                   "Set “Wrong type” to “Treat as other”.");
  g_assert_cmpstr (cw_with_labels ("Setzen Sie „other“, nicht «unknown»."), ==,
                   "Setzen Sie „100%% other“, nicht «unknown».");
  g_assert_cmpstr (cw_key_value_label ("unreadable", "other"), ==, "Treat as other");
  g_assert_cmpstr (cw_key_value_label ("unreadable", "stop"), ==, "stop");
}

static void
test_users_text_is_left_alone (void)
{
  g_autoptr (GError) error = NULL;

  cw_fail (&error, CW_ERROR_WARNING, NULL, "“%s” stops at “other”.", "other");
  g_assert_cmpstr (error->message, ==, "“other” stops at “100% other”.");
}

int
main (int argc, char **argv)
{
  GHashTable *labels = g_hash_table_new (g_str_hash, g_str_equal);

  g_test_init (&argc, &argv, NULL);
  g_hash_table_insert (labels, "other", "100% other");
  g_hash_table_insert (labels, "unreadable", "Wrong type");
  g_hash_table_insert (labels, "unreadable.other", "Treat as other");
  cw_key_labels_set (labels);
  g_test_add_func ("/labels/keys-become-labels", test_keys_become_labels);
  g_test_add_func ("/labels/users-text-is-left-alone", test_users_text_is_left_alone);
  return g_test_run ();
}
