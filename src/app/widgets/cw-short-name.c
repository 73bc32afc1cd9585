#include "widgets/cw-short-name.h"

#include <string.h>

/* Where names share fewer bytes than this, cutting off the end still tells them apart. */
#define MIN_COMMON_BYTES 4

/* No more than this is worth measuring. */
#define MAX_SHOWN_BYTES 256

static const char *
find_difference (const char *name, const char *const *neighbours)
{
  gsize longest = 0;

  for (; *neighbours != NULL; neighbours++)
    {
      gsize n = 0;

      while (name[n] != '\0' && name[n] == (*neighbours)[n])
        n++;
      if (name[n] != (*neighbours)[n])
        longest = MAX (longest, n);
    }
  return longest < MIN_COMMON_BYTES ? NULL : g_utf8_find_prev_char (name, name + longest + 1);
}

static char *
dup_part (const char *name, const char *start, const char *end)
{
  return g_strdup_printf ("%s%.*s%s", start > name ? "…" : "", (int) (end - start), start,
                          *end != '\0' ? "…" : "");
}

char *
cw_shorten_name (const char *name, const char *const *neighbours, CwFitsFunc fits,
                 gpointer user_data)
{
  const char *start = find_difference (name, neighbours);
  const char *end = start;
  char *shown;

  if (start == NULL || (strlen (name) < MAX_SHOWN_BYTES && fits (name, user_data)))
    return g_strdup (name);

  /* Grows both ways, forwards twice as fast: what follows a difference tends to differ too. */
  shown = dup_part (name, start, end);
  for (guint step = 0; end - start < MAX_SHOWN_BYTES; step++)
    {
      char *longer;

      if (*end != '\0' && (start == name || step % 3 != 2))
        end = g_utf8_next_char (end);
      else
        start = g_utf8_prev_char (start);
      longer = dup_part (name, start, end);
      if (!fits (longer, user_data))
        {
          g_free (longer);
          break;
        }
      g_free (shown);
      shown = longer;
    }
  return shown;
}
