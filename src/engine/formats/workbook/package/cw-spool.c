#include "config.h"

#include "formats/workbook/package/cw-spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "cw-error.h"
#include "io/bytes/cw-shutdown.h"

gboolean
cw_spool_fail (const char *cause, GError **error)
{
  g_autofree char *folder = g_filename_display_name (g_get_tmp_dir ());
  return cw_fail (
      error, CW_ERROR_OUTPUT, "path",
      _ ("Cannot put the workbook together in the temporary folder %s: %s. Make room there, or set TMPDIR to another."),
      folder, cause);
}

FILE *
cw_spool_open (char **path, GError **error)
{
  g_autoptr (CwShutdownHold) hold = cw_shutdown_hold ();
  g_autofree char *name = g_build_filename (g_get_tmp_dir (), "crosswalk-XXXXXX", NULL);
  int fd = g_mkstemp_full (name, O_RDWR | O_CLOEXEC, 0600);
  FILE *spool = fd >= 0 ? fdopen (fd, "w+") : NULL;
  if (spool == NULL)
    cw_spool_fail (g_strerror (errno), error);
  if (spool == NULL && fd >= 0)
    close (fd);
  if (spool != NULL && path != NULL)
    {
      cw_shutdown_add_leftover (name);
      *path = g_steal_pointer (&name);
    }
  else if (fd >= 0)
    unlink (name);
  return spool;
}

gboolean
cw_spool_check (FILE *spool, GError **error)
{
  errno = ENOSPC;
  return (fflush (spool) == 0 && !ferror (spool)) || cw_spool_fail (g_strerror (errno), error);
}
