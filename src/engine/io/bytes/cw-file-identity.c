#include "io/bytes/cw-file-identity.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

static int
descriptor_at (const char *folder, const char *path)
{
  g_autofree char *real = realpath (folder, NULL);
  g_autofree char *own = realpath ("/proc/self/fd", NULL);
  guint64 number = 0;
  g_autofree char *name = g_path_get_basename (path);
  if (real == NULL || g_strcmp0 (real, own) != 0 ||
      !g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &number, NULL))
    return -1;
  return (int) number;
}

char *
cw_file_follow_links (const char *path, int *descriptor)
{
  char *target = g_strdup (path);
  *descriptor = -1;
  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);
      if (link != NULL)
        *descriptor = descriptor_at (folder, target);
      if (link == NULL || *descriptor >= 0)
        break;
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

static char *
find_real_path (const char *path, guint depth)
{
  char *real = realpath (path, NULL);
  if (real != NULL || depth == 64)
    return real != NULL ? real : g_strdup (path);
  g_autofree char *target = cw_file_follow_links (path, &(int){ 0 });
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *name = g_path_get_basename (target);
  g_autofree char *real_folder = find_real_path (folder, depth + 1);
  g_autofree char *joined = g_build_filename (real_folder, name, NULL);
  return g_canonicalize_filename (joined, NULL);
}

char *
cw_file_find_real_path (const char *path)
{
  return find_real_path (path, 0);
}

static char *
identify_status (const struct stat *status)
{
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status->st_dev, (uintmax_t) status->st_ino);
}

/* A terminal or a socket may be both standard input and standard output. */
static char *
identify_standard_stream (gboolean writing)
{
  struct stat status;
  if (fstat (writing ? STDOUT_FILENO : STDIN_FILENO, &status) == 0 &&
      (S_ISREG (status.st_mode) || S_ISFIFO (status.st_mode)))
    return identify_status (&status);
  return writing ? g_strdup ("-") : NULL;
}

const char *
cw_path_skip_portal (const char *path)
{
  g_autofree char *own = g_strconcat (g_get_user_runtime_dir (), "/doc/", NULL);
  const char *mounts[] = { own, "/run/flatpak/doc/" };
  for (guint i = 0; i < G_N_ELEMENTS (mounts); i++)
    if (g_str_has_prefix (path, mounts[i]))
      return path + strlen (mounts[i]);
  return NULL;
}

/* The portal gives a file a new inode each time, but keeps its name, size and times. */
char *
cw_file_identify_as_granted (const char *path)
{
  g_autofree char *real = cw_file_find_real_path (g_str_equal (path, "-") ? "/dev/stdin" : path);
  struct stat status;
  if (stat (real, &status) != 0)
    return NULL;
  g_autofree char *name = g_strdelimit (g_path_get_basename (real), "\n", ' ');
  return g_strdup_printf ("%s %jd %jd.%ld %jd.%ld", name, (intmax_t) status.st_size,
                          (intmax_t) status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                          (intmax_t) status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static gboolean
is_granted (const char *path)
{
  g_autofree char *real = realpath (path, NULL);
  return cw_path_skip_portal (path) != NULL || (real != NULL && cw_path_skip_portal (real) != NULL);
}

static char *
identify_path (const char *path)
{
  struct stat status;
  if (stat (path, &status) == 0)
    {
      if (is_granted (path))
        return cw_file_identify_as_granted (path);
      return S_ISCHR (status.st_mode) ? NULL : identify_status (&status);
    }

  /* Once a missing folder is made, “..” leads out of it again. */
  g_autofree char *real = cw_file_find_real_path (path);
  if (stat (real, &status) == 0)
    return identify_path (real);

  int descriptor;
  g_autofree char *target = cw_file_follow_links (path, &descriptor);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *name = g_path_get_basename (target);
  /* A link that leads into itself would never end. */
  gboolean goes_on = strlen (folder) < strlen (path) || g_file_test (folder, G_FILE_TEST_EXISTS);
  g_autofree char *parent = goes_on ? identify_path (folder) : g_strdup (folder);
  return g_strconcat (name, "/", parent, NULL);
}

char *
cw_file_identify (const char *path, gboolean writing)
{
  return g_str_equal (path, "-") ? identify_standard_stream (writing) : identify_path (path);
}
