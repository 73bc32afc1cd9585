#include "io/cw-rows.h"

const char cw_null_data[CW_TEXT_SLACK];

static void
aside_clear (gpointer data)
{
  CwAside *aside = data;
  g_strfreev (aside->cells);
  g_free (aside->raw);
}

GArray *
cw_asides_new (void)
{
  GArray *asides = g_array_new (FALSE, FALSE, sizeof (CwAside));
  g_array_set_clear_func (asides, aside_clear);
  return asides;
}

void
cw_rows_free (CwRows *rows)
{
  g_clear_pointer (&rows->asides, g_array_unref);
  g_clear_pointer (&rows->closing_lines, g_array_unref);
  g_clear_error (&rows->error);
  rows->class->free (rows);
}

void
cw_rows_add_aside (CwRows *rows, CwAside aside)
{
  if (rows->asides == NULL)
    rows->asides = cw_asides_new ();
  g_array_append_val (rows->asides, aside);
}

guint64
cw_rows_get_line (const CwRows *rows, guint row)
{
  g_autofree guint64 *lines = g_new (guint64, row + 1);
  rows->class->get_lines (rows, row + 1, lines);
  return lines[row];
}
