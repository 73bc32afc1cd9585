#include "config.h"

#include "io/bytes/cw-output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-shutdown.h"

#define ACCESS_LIST "system.posix_acl_access"
#define WRITEBACK_STRIDE (4 * CW_MIB)

struct _CwOutputFile
{
  int fd;
  char *name;      /* for messages */
  char *target;    /* NULL when written directly */
  char *temporary; /* NULL while the new file has no name */
  goffset size;
  goffset written_back;
  gboolean committed;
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

static void
name_temporary (CwOutputFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->target);
  g_autofree char *unique = g_uuid_string_random ();
  file->temporary = g_strconcat (folder, "/.crosswalk-", unique, NULL);
  cw_shutdown_add_leftover (file->temporary);
}

static void
forget_temporary (CwOutputFile *file)
{
  cw_shutdown_forget_leftover (file->temporary);
  g_clear_pointer (&file->temporary, g_free);
}

/* A nameless file leaves nothing behind after a kill; not every file system has them. */
static int
open_temporary (CwOutputFile *file, CwAudience audience)
{
  g_autofree char *folder = g_path_get_dirname (file->target);
  int fd = access ("/proc/self/fd", X_OK) == 0
               ? cw_audience_create_file (audience, folder, O_TMPFILE | O_WRONLY)
               : -1;
  if (fd >= 0)
    return fd;
  g_autoptr (CwShutdownHold) hold = cw_shutdown_hold ();
  name_temporary (file);
  return cw_audience_create_file (audience, file->temporary, O_CREAT | O_EXCL | O_WRONLY);
}

/* Without its access list a file's group would gain the rights of the list's mask, so that one
 * must be copied. The rest, such as tags and security labels, is copied where that is allowed. */
static gboolean
inherit_attributes (int fd, const char *previous)
{
  g_autofree char *names = g_malloc (XATTR_LIST_MAX);
  g_autofree char *value = g_malloc (XATTR_SIZE_MAX);
  gssize len = listxattr (previous, names, XATTR_LIST_MAX);

  /* The folder may have handed one down that the previous file does not have. */
  fremovexattr (fd, ACCESS_LIST);
  for (const char *name = names; name < names + MAX (len, 0); name += strlen (name) + 1)
    {
      gssize size = getxattr (previous, name, value, XATTR_SIZE_MAX);
      if ((size < 0 || fsetxattr (fd, name, value, size, 0) != 0) &&
          g_str_equal (name, ACCESS_LIST))
        return FALSE;
    }
  return TRUE;
}

static void
inherit_access (int fd, const char *path, const struct stat *previous)
{
  /* Only root may give a file away; the group alone is the next best. */
  gboolean same_group = fchown (fd, previous->st_uid, previous->st_gid) == 0 ||
                        fchown (fd, (uid_t) -1, previous->st_gid) == 0;
  gboolean same_list = inherit_attributes (fd, path);
  fchmod (fd, previous->st_mode & (same_group && same_list ? 0777 : 0707));
}

/* What stands at an output's path. */
typedef struct
{
  int descriptor; /* of this process, or -1 */
  char *target;   /* (nullable): the regular file to replace or make */
  gboolean exists;
  struct stat status;
} Place;

static gboolean
inspect (Place *place, const char *path)
{
  /* Opening /dev/stdout anew would lose its place in the file, and whether it appends. */
  *place = (Place){ STDOUT_FILENO };
  g_autofree char *target =
      g_str_equal (path, "-") ? NULL : cw_file_follow_links (path, &place->descriptor);
  if (place->descriptor >= 0)
    return TRUE;

  place->exists = stat (path, &place->status) == 0;
  if (place->exists ? access (path, W_OK) != 0 : errno != ENOENT)
    return FALSE;
  if (!place->exists || S_ISREG (place->status.st_mode))
    place->target = g_steal_pointer (&target);
  errno = EISDIR;
  return !place->exists || !S_ISDIR (place->status.st_mode);
}

static int
open_path (CwOutputFile *file, const char *path, CwAudience audience)
{
  Place place;
  if (!inspect (&place, path))
    return -1;
  if (place.descriptor >= 0)
    return fcntl (place.descriptor, F_DUPFD_CLOEXEC, 0);
  if (place.target == NULL)
    return open (path, O_WRONLY | O_CLOEXEC);

  file->target = place.target;
  int fd = open_temporary (file, place.exists ? CW_AUDIENCE_OWNER : audience);
  if (fd >= 0 && place.exists)
    inherit_access (fd, file->target, &place.status);
  return fd;
}

static gboolean
can_open (const char *path)
{
  Place place;
  if (!inspect (&place, path))
    return FALSE;
  g_autofree char *target = place.target;
  g_autofree char *folder = target != NULL ? g_path_get_dirname (target) : NULL;
  return folder == NULL || access (folder, W_OK | X_OK) == 0;
}

gboolean
cw_output_file_check (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  return can_open (path) || fail (&(CwOutputFile){ .name = name }, error);
}

CwOutputFile *
cw_output_file_new (const char *path, CwAudience audience, GError **error)
{
  g_autoptr (CwOutputFile) file = g_new0 (CwOutputFile, 1);
  file->name =
      g_str_equal (path, "-") ? g_strdup (_ ("standard output")) : g_filename_display_name (path);
  file->fd = open_path (file, path, audience);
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
  if (file->target == NULL || file->fd < 0)
    return TRUE;
  if (fsync (file->fd) != 0 && errno != EINVAL)
    return fail (file, error);
  if (file->temporary == NULL)
    {
      g_autofree char *descriptor = g_strdup_printf ("/proc/self/fd/%d", file->fd);
      g_autoptr (CwShutdownHold) hold = cw_shutdown_hold ();
      name_temporary (file);
      if (linkat (AT_FDCWD, descriptor, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) != 0)
        return fail (file, error);
    }
  int fd = file->fd;
  file->fd = -1;
  return close (fd) == 0 || errno == EINTR || fail (file, error);
}

const char *
cw_output_file_get_temporary (const CwOutputFile *file)
{
  return file->temporary;
}

/* Until this is done, a power cut may undo the rename. The file is in place whatever comes of it.
 */
static void
sync_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return;
  fsync (fd);
  close (fd);
}

gboolean
cw_output_file_commit (CwOutputFile *file, GError **error)
{
  if (!cw_output_file_sync (file, error))
    return FALSE;
  if (file->target == NULL)
    return TRUE;
  if (g_rename (file->temporary, file->target) != 0)
    return fail (file, error);
  forget_temporary (file);
  file->committed = TRUE;
  return TRUE;
}

void
cw_output_file_free (CwOutputFile *file)
{
  if (file->fd >= 0)
    close (file->fd);
  if (file->temporary != NULL)
    {
      g_unlink (file->temporary);
      forget_temporary (file);
    }

  /* This waits until after the commit, so that the renames of several files follow closely. */
  if (file->committed)
    sync_folder (file->target);
  g_free (file->name);
  g_free (file->target);
  g_free (file);
}

gboolean
cw_output_file_save (const char *path, CwAudience audience, const void *bytes, gsize len,
                     GError **error)
{
  g_autoptr (CwOutputFile) file = cw_output_file_new (path, audience, error);
  return file != NULL && cw_output_file_write (file, bytes, len, error) &&
         cw_output_file_commit (file, error);
}
