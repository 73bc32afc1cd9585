#include "config.h"

#include "io/bytes/cw-output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cw-error.h"
#include "cw-limits.h"

#define MAX_LINKS 40
#define WRITEBACK_STRIDE (4 * CW_MIB)

struct _CwOutputFile
{
  int fd;
  char *name;      /* for messages */
  char *target;    /* NULL when written directly */
  char *temporary; /* NULL while the new file has no name */
  goffset size;
  goffset written_back;
  gboolean synced;
};

static gboolean
fail (const CwOutputFile *file, GError **error)
{
  int code = errno;
  if (code == ENOSPC || code == EDQUOT || code == EFBIG)
    return cw_fail (error, CW_ERROR_OUTPUT, "path",
                    _ ("Cannot write %s: %s. Free some space, or choose another place for it."),
                    file->name, g_strerror (code));
  return cw_fail (error, CW_ERROR_OUTPUT, "path",
                  _ ("Cannot write %s: %s. Choose another place for it."), file->name,
                  g_strerror (code));
}

/* Unlike realpath(), follows a link to a file that is not there yet. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);
  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      if (link == NULL)
        break;
      g_autofree char *folder = g_path_get_dirname (target);
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

static char *
temporary_name (const CwOutputFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->target);
  g_autofree char *unique = g_uuid_string_random ();
  return g_strconcat (folder, "/.crosswalk-", unique, NULL);
}

/* A nameless file leaves nothing behind after a kill; not every file system has them. */
static int
open_temporary (CwOutputFile *file, mode_t mode)
{
  g_autofree char *folder = g_path_get_dirname (file->target);
  int fd = access ("/proc/self/fd", X_OK) == 0
               ? open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
               : -1;
  if (fd >= 0)
    return fd;
  file->temporary = temporary_name (file);
  return open (file->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
}

static void
inherit_access (int fd, const struct stat *previous)
{
  /* Only root may give a file away; the group alone is the next best. */
  gboolean same_group = fchown (fd, previous->st_uid, previous->st_gid) == 0 ||
                        fchown (fd, (uid_t) -1, previous->st_gid) == 0;
  fchmod (fd, previous->st_mode & (same_group ? 0777 : 0707));
}

static int
open_path (CwOutputFile *file, const char *path)
{
  if (g_str_equal (path, "-"))
    return fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);

  struct stat previous;
  gboolean exists = stat (path, &previous) == 0;
  if (exists ? access (path, W_OK) != 0 : errno != ENOENT)
    return -1;
  if (exists && !S_ISREG (previous.st_mode))
    return open (path, O_WRONLY | O_CLOEXEC);

  file->target = follow_links (path);
  int fd = open_temporary (file, exists ? 0600 : 0666);
  if (fd >= 0 && exists)
    inherit_access (fd, &previous);
  return fd;
}

CwOutputFile *
cw_output_file_open (const char *path, GError **error)
{
  g_autoptr (CwOutputFile) file = g_new0 (CwOutputFile, 1);
  file->name =
      g_str_equal (path, "-") ? g_strdup (_ ("standard output")) : g_filename_display_name (path);
  file->fd = open_path (file, path);
  if (file->fd < 0)
    {
      fail (file, error);
      return NULL;
    }
  return g_steal_pointer (&file);
}

gboolean
cw_output_file_write (CwOutputFile *file, const void *bytes, gsize len, GError **error)
{
  for (gsize done = 0; done < len;)
    {
      gssize written = write (file->fd, (const char *) bytes + done, len - done);
      if (written < 0 && errno != EINTR)
        return fail (file, error);
      done += MAX (written, 0);
    }
  file->size += len;

  /* Keeps the disk busy during the run, so that the final sync has little left to wait for. */
  goffset whole = file->size - file->size % WRITEBACK_STRIDE;
  if (file->target != NULL && whole > file->written_back)
    {
      sync_file_range (file->fd, file->written_back, whole - file->written_back,
                       SYNC_FILE_RANGE_WRITE);
      file->written_back = whole;
    }
  return TRUE;
}

gboolean
cw_output_file_sync (CwOutputFile *file, GError **error)
{
  if (file->target == NULL || file->synced)
    return TRUE;
  if (fsync (file->fd) != 0 && errno != EINVAL)
    return fail (file, error);
  if (file->temporary == NULL)
    {
      g_autofree char *descriptor = g_strdup_printf ("/proc/self/fd/%d", file->fd);
      file->temporary = temporary_name (file);
      if (linkat (AT_FDCWD, descriptor, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) != 0)
        return fail (file, error);
    }
  file->synced = TRUE;
  return TRUE;
}

gboolean
cw_output_file_commit (CwOutputFile *file, GError **error)
{
  if (!cw_output_file_sync (file, error))
    return FALSE;
  if (file->target != NULL && g_rename (file->temporary, file->target) != 0)
    return fail (file, error);
  g_clear_pointer (&file->temporary, g_free);
  return TRUE;
}

void
cw_output_file_free (CwOutputFile *file)
{
  if (file->fd >= 0)
    close (file->fd);
  if (file->temporary != NULL)
    g_unlink (file->temporary);
  g_free (file->name);
  g_free (file->target);
  g_free (file->temporary);
  g_free (file);
}

gboolean
cw_output_file_save (const char *path, const void *bytes, gsize len, GError **error)
{
  g_autoptr (CwOutputFile) file = cw_output_file_open (path, error);
  return file != NULL && cw_output_file_write (file, bytes, len, error) &&
         cw_output_file_commit (file, error);
}
