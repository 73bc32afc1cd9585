#include "config.h"

#include "cw-counts.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>

/* Stands before each count until that has its marks. It is not UTF-8, so no text has it. */
#define COUNT_SIGN "\xfe\xfd"

const char *
cw_get_thousands_mark (void)
{
  if (*nl_langinfo (THOUSEP) != '\0')
    return nl_langinfo (THOUSEP);
  /* Translators: as in 1,000 */
  return *nl_langinfo (RADIXCHAR) == ',' ? "\u202f" : C_ ("thousands mark", ",");
}

static char *
sign_counts (const char *format)
{
  GString *out = g_string_new (NULL);
  for (const char *at = format; *at != '\0'; g_string_append_c (out, *at++))
    if (at[0] == '%' && at[1] == '%')
      g_string_append_c (out, *at++);
    else if (at[0] == '%' && at[1 + strspn (at + 1, "123456789$")] == '\'')
      g_string_append (out, COUNT_SIGN);
  return g_string_free (out, FALSE);
}

char *
cw_counts_vprintf (const char *format, va_list args)
{
  if (strchr (format, '\'') == NULL || *nl_langinfo (THOUSEP) != '\0')
    return g_strdup_vprintf (format, args);

  g_autofree char *signed_format = sign_counts (format);
  g_autofree char *plain = g_strdup_vprintf (signed_format, args);
  GString *text = g_string_new (NULL);
  const char *at = plain;
  for (const char *sign; (sign = strstr (at, COUNT_SIGN)) != NULL;)
    {
      g_string_append_len (text, at, sign - at);
      at = sign + strlen (COUNT_SIGN);
      for (gsize left = strspn (at, "0123456789"); left-- > 0;)
        g_string_append (g_string_append_c (text, *at++),
                         left > 0 && left % 3 == 0 ? cw_get_thousands_mark () : "");
    }
  return g_string_free (g_string_append (text, at), FALSE);
}

char *
cw_counts_printf (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  char *text = cw_counts_vprintf (format, args);
  va_end (args);
  return text;
}

void
cw_counts_append (GString *string, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = cw_counts_vprintf (format, args);
  va_end (args);
  g_string_append (string, text);
}

void
cw_counts_append_more (GString *list, guint n)
{
  if (n > 0)
    cw_counts_append (g_string_append_c (list, ' '),
                      /* Translators: ends a list, as in: “a”, “b” and 3 more */
                      g_dngettext (GETTEXT_PACKAGE, "and %'u more", "and %'u more", n), n);
}
