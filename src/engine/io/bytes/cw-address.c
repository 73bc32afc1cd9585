#include "io/bytes/cw-address.h"

#include <string.h>

gboolean
cw_path_is_address (const char *path)
{
  return path != NULL &&
         (g_str_has_prefix (path, "postgresql://") || g_str_has_prefix (path, "postgres://"));
}

static const char *
skip_scheme (const char *address)
{
  return strstr (address, "://") + strlen ("://");
}

/* The last "@" ahead of the parameters, whose values may hold one too. */
static const char *
find_end_of_user (const char *rest)
{
  const char *found = NULL;
  for (const char *at = rest; *at != '\0'; at++)
    if (*at == '@')
      found = at;
    else if (*at == '?' && at[1 + strspn (at + 1, "abcdefghijklmnopqrstuvwxyz_")] == '=' &&
             (found != NULL || memchr (rest, '/', at - rest) != NULL || strchr (at, '@') == NULL))
      break;
  return found;
}

gboolean
cw_address_is_clear (const char *address)
{
  const char *rest = skip_scheme (address), *end = find_end_of_user (rest);
  return end == NULL || end == strpbrk (rest, "@/");
}

static gboolean
is_secret (const char *parameter)
{
  g_autofree char *name = g_uri_unescape_segment (parameter, strchr (parameter, '='), NULL);
  return name == NULL || g_str_has_suffix (name, "password") || g_str_has_suffix (name, "secret");
}

char *
cw_path_without_password (const char *path)
{
  if (!cw_path_is_address (path))
    return g_strdup (path);

  const char *rest = skip_scheme (path), *end = find_end_of_user (rest);
  GString *shown = g_string_new_len (path, rest - path);
  if (end != NULL)
    {
      g_string_append_len (shown, rest, MIN ((gssize) strcspn (rest, ":"), end - rest));
      rest = end;
    }
  gsize len = strcspn (rest, "?");
  g_string_append_len (shown, rest, (gssize) len);

  g_auto (GStrv) parameters = g_strsplit (rest + len + (rest[len] == '?'), "&", -1);
  for (guint i = 0, n = 0; parameters[i] != NULL; i++)
    if (!is_secret (parameters[i]))
      g_string_append_printf (shown, "%c%s", n++ == 0 ? '?' : '&', parameters[i]);
  return g_string_free (shown, FALSE);
}
