#include "example.h"

void
try_example (const Example *example, gsize len, gsize block_size)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  box->block_size = block_size;
  sandbox_write (box, "data.csv", example->data, len);
  sandbox_write (box, "result.csv", "previous", -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report =
      sandbox_run (box,
                   sandbox_flow (box, example->read != NULL ? example->read : "",
                                 example->fields != NULL ? example->fields : A_TO_B,
                                 example->write != NULL ? example->write : ""),
                   &error);
  g_assert_cmpuint (sandbox_count_files (box), ==, 3);
  if (example->result == NULL)
    {
      g_assert_nonnull (error);
      assert_mentions (error->message, example->says);
      g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "previous");
      return;
    }
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, example->result);
  if (example->says != NULL)
    assert_some_problem_mentions (report->warnings, example->says);
  else if (report->warnings->len > 0)
    g_assert_no_error ((GError *) report->warnings->pdata[0]);
}

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  try_example (example, strlen (example->data), 1 << 16);
  try_example (example, strlen (example->data), 1);
}

void
add_examples (const char *prefix, const Example *examples, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *path = g_strconcat (prefix, examples[i].name, NULL);
      g_test_add_data_func (path, &examples[i], test_example);
    }
}
