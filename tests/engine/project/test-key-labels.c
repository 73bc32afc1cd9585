#include "project/cw-part-private.h"
#include "project/cw-project.h"

static void
test_keys_become_labels (void)
{
  g_assert_cmpstr (cw_key_label ("unreadable"), ==, "Wrong type");
  g_assert_cmpstr (cw_key_label ("valid_from"), ==, "Valid from");
  g_assert_cmpstr (cw_key_label ("unknown"), ==, "unknown");
  g_assert_cmpstr (cw_key_value_label ("unreadable", "other"), ==, "Treat as other");
  g_assert_cmpstr (cw_key_value_label ("unreadable", "unknown"), ==, "unknown");
}

/* Labels are looked up by key alone, so a key has the same one on every kind of part. */
static void
test_every_setting_has_one_label (void)
{
  const GType types[] = { CW_TYPE_READ_NODE, CW_TYPE_REPLACE_NODE, CW_TYPE_WRITE_NODE, CW_TYPE_PORT,
                          CW_TYPE_FIELD };
  static const char *const drawn[] = { "position", "input", NULL };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      const CwPartClass *owner = g_type_class_peek (types[i]);
      for (guint k = 0; k < owner->keys->len; k++)
        {
          const CwKey *key = owner->keys->pdata[k];
          if (!(key->flags & CW_KEY_IDENTITY) && !g_strv_contains (drawn, key->name))
            g_assert_cmpstr (cw_key_label (key->name), ==, key->label);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  cw_project_use_labels ();
  g_test_add_func ("/labels/keys-become-labels", test_keys_become_labels);
  g_test_add_func ("/labels/every-setting-has-one-label", test_every_setting_has_one_label);
  return g_test_run ();
}
