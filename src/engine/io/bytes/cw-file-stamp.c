#include "config.h"

#include "io/bytes/cw-file-stamp.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "cw-error.h"

static CwFileStamp
take_stamp (int fd, const char *path)
{
  struct stat status;
  if (fstatat (fd, path, &status, AT_EMPTY_PATH) != 0 || !S_ISREG (status.st_mode))
    return (CwFileStamp){ 0 };
  return (CwFileStamp){ status.st_size,
                        { status.st_mtim.tv_sec, status.st_mtim.tv_nsec },
                        { status.st_ctim.tv_sec, status.st_ctim.tv_nsec },
                        status.st_ino };
}

CwFileStamp
cw_file_stamp_get (int fd)
{
  return take_stamp (fd, "");
}

CwFileStamp
cw_file_stamp_get_for_path (const char *path)
{
  return take_stamp (AT_FDCWD, path);
}

/* An open file stays whole when another is renamed over it, so being touched does not count. */
gboolean
cw_file_stamp_check (CwFileStamp stamp, int fd, const char *name, GError **error)
{
  CwFileStamp now = cw_file_stamp_get (fd);
  return memcmp (&now, &stamp, offsetof (CwFileStamp, touched)) == 0 ||
         cw_fail (error, CW_ERROR_FILE, "path",
                  _ ("%s changed while it was being read. Try again once it is complete."), name);
}

char *
cw_file_stamp_to_key (CwFileStamp stamp, const char *path)
{
  g_autofree char *bytes = g_base64_encode ((const guchar *) &stamp, sizeof stamp);
  return g_strconcat (path, ":", bytes, NULL);
}

char *
cw_file_dup_stamp (const char *path)
{
  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  CwFileStamp stamp = cw_file_stamp_get_for_path (path);
  return g_strdup_printf ("%" PRId64 ":%" PRId64 ":%" PRId64 " %" PRId64, stamp.written[0],
                          stamp.written[1] / 1000, stamp.written[1], stamp.size);
}

/* Without the inode, which the document portal makes up anew. */
char *
cw_stamp_files (GPtrArray *paths)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  for (guint i = 0; i < paths->len; i++)
    {
      CwFileStamp stamp = cw_file_stamp_get_for_path (paths->pdata[i]);
      g_checksum_update (sum, paths->pdata[i], strlen (paths->pdata[i]) + 1);
      g_checksum_update (sum, (const guchar *) &stamp, offsetof (CwFileStamp, inode));
    }
  return g_strdup (g_checksum_get_string (sum));
}
