#include "project/cw-paths.h"

#include <stdlib.h>
#include <string.h>

#define MOST_LEVELS_UP 2

gboolean
cw_path_is_local (const char *path)
{
  return path != NULL && !g_str_equal (path, "-") && !cw_path_is_address (path);
}

char *
cw_path_get_real_folder (const char *file)
{
  g_autofree char *folder = g_path_get_dirname (file);
  char *real = realpath (folder, NULL);
  return real != NULL ? real : g_canonicalize_filename (folder, NULL);
}

char *
cw_path_resolve (const char *folder, const char *path)
{
  if (g_path_is_absolute (path))
    return g_strdup (path);

  g_autofree char *base = folder != NULL ? g_strdup (folder) : cw_path_get_real_folder (".");
  /* A later ".." may follow a link, and is left to the system. */
  for (; g_str_has_prefix (path, "./") || g_str_has_prefix (path, "../");
       path = strchr (path, '/') + 1)
    if (path[1] == '.')
      {
        g_autofree char *child = base;
        base = g_path_get_dirname (child);
      }
  if (g_str_equal (path, "."))
    return g_steal_pointer (&base);
  return g_str_equal (path, "..") ? g_path_get_dirname (base) : g_build_filename (base, path, NULL);
}

static const char *
skip_folder (const char *path, const char *folder)
{
  gsize len = strlen (folder);
  return g_str_has_prefix (path, folder) && path[len] == '/' ? path + len + 1 : NULL;
}

char *
cw_path_make_relative (const char *folder, const char *path)
{
  if (folder == NULL)
    return g_strdup (path);

  g_autofree char *real_folder = cw_path_get_real_folder (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real = g_build_filename (real_folder, name, NULL);
  g_autofree char *base = g_strdup (folder);
  g_autoptr (GString) relative = g_string_new (NULL);
  for (int up = 0; up <= MOST_LEVELS_UP && *base != '\0'; up++)
    {
      if (g_str_equal (path, base) || g_str_equal (real, base))
        return up == 0 ? g_strdup (".") : g_strndup (relative->str, relative->len - 1);
      const char *rest = skip_folder (path, base);
      if (rest == NULL)
        rest = skip_folder (real, base);
      /* A file called "-" must not turn into standard input. */
      if (rest != NULL)
        return g_strconcat (up == 0 && g_str_equal (rest, "-") ? "./" : relative->str, rest, NULL);
      g_string_append (relative, "../");
      *strrchr (base, '/') = '\0';
    }
  return g_strdup (path);
}

const char *
cw_path_cut_suffix (char *name)
{
  gsize len = strlen (name);
  if (len > 3 && g_ascii_strcasecmp (name + len - 3, ".gz") == 0)
    name[len - 3] = '\0';
  char *dot = strrchr (name, '.');
  if (dot == NULL || dot == name)
    return "";
  *dot = '\0';
  return dot + 1;
}

char *
cw_output_name_expand (const char *name, const char *input)
{
  g_autofree char *stem =
      cw_path_is_local (input) ? g_path_get_basename (input) : g_strdup ("data");
  cw_path_cut_suffix (stem);
  g_auto (GStrv) pieces = g_strsplit (name, "{name}", -1);
  return g_strjoinv (stem, pieces);
}
