#include "config.h"

#include "table/cw-origin.h"

#include <glib/gi18n-lib.h>

CwOrigin
cw_origin_copy (const CwOrigin *origin)
{
  CwOrigin copy = *origin;
  copy.name = g_strdup (origin->name);
  copy.sheet = g_strdup (origin->sheet);
  return copy;
}

void
cw_origin_clear (CwOrigin *origin)
{
  g_clear_pointer (&origin->name, g_free);
  g_clear_pointer (&origin->sheet, g_free);
}

char *
cw_origin_describe (const CwOrigin *origin, guint64 line, int column)
{
  if (origin->sheet != NULL && column >= 0)
    {
      g_autoptr (GString) letters = g_string_new (NULL);
      for (guint n = origin->first_column + column + 1; n > 0; n = (n - 1) / 26)
        g_string_prepend_c (letters, 'A' + (n - 1) % 26);
      return g_strdup_printf ("%s, %s!%s%lu", origin->name, origin->sheet, letters->str,
                              (gulong) line);
    }
  g_autofree char *name = g_strjoin (", ", origin->name, origin->sheet, NULL);
  if (origin->sheet != NULL || origin->no_lines)
    /* Translators: the name of a sheet, or of a table in a database. */
    return g_strdup_printf (_ ("%s, row %lu"), name, (gulong) line);
  /* Translators: a file's name. */
  return g_strdup_printf (_ ("%s, line %lu"), name, (gulong) line);
}
