#include "config.h"

#include "io/bytes/cw-shared-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#include "cw-error.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-input.h"
#include "io/bytes/cw-output-file.h"
#include "io/bytes/cw-whole-text.h"

#define MOST_ATTEMPTS 5
#define LOCK_POLL_MICROSECONDS 20000
#define MOST_LOCK_POLLS 500

static GBytes *
read_bytes (const CwSharedFile *self, const char *name, GError **error)
{
  char *bytes = NULL;
  gsize len = 0;
  g_autoptr (GError) cause = NULL;
  if (g_file_get_contents (self->path, &bytes, &len, &cause))
    return g_bytes_new_take (bytes, len);
  if (cause->code != G_FILE_ERROR_NOENT)
    cw_fail_to_read (name, cause->message, error);
  else if (self->may_be_new)
    return g_bytes_new_static ("", 0);
  else
    cw_fail_missing_file (name, error);
  return NULL;
}

GBytes *
cw_shared_file_read (const CwSharedFile *self, GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autoptr (GBytes) bytes = read_bytes (self, name, error);
  return bytes != NULL ? cw_whole_text_decode (bytes, self->encoding, name, error) : NULL;
}

gboolean
cw_shared_file_check (const CwSharedFile *self, GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autoptr (GBytes) bytes = read_bytes (self, name, error);
  g_autoptr (GBytes) text =
      bytes != NULL ? cw_whole_text_decode (bytes, self->encoding, name, error) : NULL;
  return text != NULL && cw_whole_text_check (text, bytes, self->encoding, name, error);
}

/* Fails with no error where the file changed meanwhile. */
static gboolean
attempt (const CwSharedFile *self, const char *name, CwRewriteFunc rewrite, gpointer data,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) before = read_bytes (self, name, error);
  g_autoptr (GBytes) text =
      before != NULL ? cw_whole_text_decode (before, self->encoding, name, error) : NULL;
  g_autoptr (GBytes) rewritten = text != NULL ? rewrite (text, data, error) : NULL;
  if (rewritten == NULL || !cw_whole_text_check (text, before, self->encoding, name, error))
    return FALSE;
  g_autoptr (GBytes) after = cw_whole_text_encode (rewritten, before, self->encoding, name, error);
  if (after != NULL && g_bytes_equal (before, after))
    return TRUE;
  g_autoptr (CwOutputFile) file =
      after != NULL ? cw_output_file_new (self->path, self->audience, error) : NULL;
  if (file == NULL ||
      !cw_output_file_write (file, g_bytes_get_data (after, NULL), g_bytes_get_size (after),
                             error) ||
      !cw_output_file_sync (file, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  g_autoptr (GBytes) again = read_bytes (self, name, error);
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
cw_shared_file_update (const CwSharedFile *self, CwRewriteFunc rewrite, gpointer data,
                       GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  int lock = lock_folder (self->path, cancellable);
  gboolean done = FALSE;
  GError *failure = NULL;
  for (guint i = 0; i < MOST_ATTEMPTS && !done && failure == NULL; i++)
    done = attempt (self, name, rewrite, data, cancellable, &failure);
  if (lock >= 0)
    close (lock);

  if (failure != NULL)
    g_propagate_error (error, failure);
  else if (!done)
    cw_fail (error, CW_ERROR_OUTPUT, NULL,
             _ ("Another program keeps changing %s. Try again later."), name);
  return done;
}
