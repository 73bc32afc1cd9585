#include "config.h"

#include "io/bytes/cw-shared-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#include "cw-error.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-output-file.h"

#define MOST_ATTEMPTS 5
#define LOCK_POLL_MICROSECONDS 20000
#define MOST_LOCK_POLLS 500

static GBytes *
read_bytes (const char *path, GError **error)
{
  char *bytes = NULL;
  gsize len = 0;
  g_autoptr (GError) cause = NULL;
  if (g_file_get_contents (path, &bytes, &len, &cause))
    return g_bytes_new_take (bytes, len);
  if (cause->code == G_FILE_ERROR_NOENT)
    return g_bytes_new_static ("", 0);
  cw_fail (error, CW_ERROR_FILE, NULL, "%s", cause->message);
  return NULL;
}

/* Fails with no error where the file changed meanwhile. */
static gboolean
attempt (const char *path, CwAudience audience, CwRewriteFunc rewrite, gpointer data,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) before = read_bytes (path, error);
  g_autoptr (GBytes) after = before != NULL ? rewrite (before, data, error) : NULL;
  if (after != NULL && g_bytes_equal (before, after))
    return TRUE;
  g_autoptr (CwOutputFile) file = after != NULL ? cw_output_file_new (path, audience, error) : NULL;
  if (file == NULL ||
      !cw_output_file_write (file, g_bytes_get_data (after, NULL), g_bytes_get_size (after),
                             error) ||
      !cw_output_file_sync (file, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  g_autoptr (GBytes) again = read_bytes (path, error);
  return again != NULL && g_bytes_equal (before, again) && cw_output_file_commit (file, error);
}

/* The folder is locked, since the file is replaced. Other programs take no lock, and some file
 * systems have none: for those the file is read twice. Returns a descriptor to close, or -1. */
static int
lock_folder (const char *path, GCancellable *cancellable)
{
  g_autofree char *real = cw_file_find_real_path (path);
  g_autofree char *folder = g_path_get_dirname (real);
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  for (guint i = 0; fd >= 0 && i < MOST_LOCK_POLLS && flock (fd, LOCK_EX | LOCK_NB) != 0 &&
                    errno == EWOULDBLOCK && !g_cancellable_is_cancelled (cancellable);
       i++)
    g_usleep (LOCK_POLL_MICROSECONDS);
  return fd;
}

gboolean
cw_shared_file_update (const char *path, CwAudience audience, CwRewriteFunc rewrite, gpointer data,
                       GCancellable *cancellable, GError **error)
{
  int lock = lock_folder (path, cancellable);
  gboolean done = FALSE;
  GError *failure = NULL;
  for (guint i = 0; i < MOST_ATTEMPTS && !done && failure == NULL; i++)
    done = attempt (path, audience, rewrite, data, cancellable, &failure);
  if (lock >= 0)
    close (lock);

  g_autofree char *name = g_filename_display_basename (path);
  if (failure != NULL)
    g_propagate_error (error, failure);
  else if (!done)
    cw_fail (error, CW_ERROR_OUTPUT, NULL,
             _ ("Another program keeps changing %s. Try again later."), name);
  return done;
}
