#include "config.h"

#include "io/bytes/cw-input.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/bytes/cw-encoding.h"

#define STAGE_BYTES ((gsize) 64 * 1024)

/* One converter on the way from the file to the text. */
typedef struct Stage
{
  struct Stage *before;
  GConverter *converter;
  gboolean drained;  /* nothing more comes from before */
  gboolean finished; /* nothing more comes from here */
  gboolean between_members;
  gsize in_at, in_len, out_at, out_len;
  char in[STAGE_BYTES], out[STAGE_BYTES];
} Stage;

static gssize read_stage (CwInput *input, Stage *stage, char *buffer, gsize len,
                          GCancellable *cancellable, GError **error);

static void
add_stage (CwInput *input, GConverter *converter)
{
  Stage *stage = g_new0 (Stage, 1);
  stage->before = input->last;
  stage->converter = converter;
  input->last = stage;
}

gboolean
cw_fail_missing_file (const char *name, GError **error)
{
  return cw_fail (error, CW_ERROR_MISSING_FILE, "path",
                  _ ("There is no file %s. Put it back, or set “%s” to where it is now."), name,
                  cw_key_label ("path"));
}

gboolean
cw_fail_to_read (const char *name, const char *reason, GError **error)
{
  return cw_fail (error, CW_ERROR_FILE, "path",
                  _ ("Cannot read %s: %s. Check the file, or choose another."), name, reason);
}

static gboolean
pass_on (const CwInput *input, GError *cause, GError **error)
{
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else
    cw_fail_to_read (input->name, cause->message, error);
  return FALSE;
}

static gboolean
refill (CwInput *input, Stage *stage, GCancellable *cancellable, GError **error)
{
  stage->in_len -= stage->in_at;
  memmove (stage->in, stage->in + stage->in_at, stage->in_len);
  stage->in_at = 0;
  gssize n = read_stage (input, stage->before, stage->in + stage->in_len,
                         STAGE_BYTES - stage->in_len, cancellable, error);
  stage->drained = n == 0;
  stage->in_len += MAX (n, 0);
  return n >= 0;
}

static gboolean
convert_some (CwInput *input, Stage *stage, GCancellable *cancellable, GError **error)
{
  gboolean gzip = G_IS_ZLIB_DECOMPRESSOR (stage->converter);
  if (!stage->drained && stage->in_len - stage->in_at < STAGE_BYTES / 2 &&
      !refill (input, stage, cancellable, error))
    return FALSE;
  stage->out_at = stage->out_len = 0;
  /* Tapes and some servers pad a file with zeros. */
  while (stage->between_members && stage->in_at < stage->in_len && stage->in[stage->in_at] == 0)
    stage->in_at++;
  if (stage->between_members && stage->in_at == stage->in_len)
    {
      stage->finished = stage->drained;
      return TRUE;
    }

  g_autoptr (GError) cause = NULL;
  gsize used = 0;
  GConverterResult result = g_converter_convert (
      stage->converter, stage->in + stage->in_at, stage->in_len - stage->in_at, stage->out,
      STAGE_BYTES, stage->drained ? G_CONVERTER_INPUT_AT_END : 0, &used, &stage->out_len, &cause);
  stage->in_at += used;
  stage->between_members = FALSE;
  if (result == G_CONVERTER_FINISHED && gzip)
    {
      /* A .gz file may hold several members. */
      g_converter_reset (stage->converter);
      stage->between_members = TRUE;
    }
  else if (result == G_CONVERTER_FINISHED)
    stage->finished = TRUE;
  else if (result == G_CONVERTER_ERROR &&
           (stage->drained || !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)))
    {
      if (gzip)
        return cw_fail (
            error, CW_ERROR_FILE, "path",
            _ ("%s is cut short, damaged or not a gzip file. Get a fresh copy, or take “.gz” off its name."),
            input->name);
      stage->out[0] = (char) 0xff;
      stage->out_len = 1;
      stage->finished = TRUE;
    }
  return TRUE;
}

static gssize
read_stage (CwInput *input, Stage *stage, char *buffer, gsize len, GCancellable *cancellable,
            GError **error)
{
  if (stage == NULL)
    {
      g_autoptr (GError) cause = NULL;
      gssize n = g_input_stream_read (input->stream, buffer, len, cancellable, &cause);
      if (n < 0)
        pass_on (input, cause, error);
      if (n < 0 || !cw_file_stamp_check (input->opened, input->fd, input->name, error))
        return -1;
      input->position += n;
      return n;
    }
  while (stage->out_at == stage->out_len && !stage->finished)
    if (!convert_some (input, stage, cancellable, error))
      return -1;
  len = MIN (len, stage->out_len - stage->out_at);
  memcpy (buffer, stage->out + stage->out_at, len);
  stage->out_at += len;
  return len;
}

gboolean
cw_input_read (CwInput *input, char *buffer, gsize len, gsize *n_read, GCancellable *cancellable,
               GError **error)
{
  gssize n = 1;
  for (*n_read = 0; *n_read < len && n > 0; *n_read += MAX (n, 0))
    n = read_stage (input, input->last, buffer + *n_read, len - *n_read, cancellable, error);
  return n >= 0;
}

static void
use_descriptor (CwInput *input, int fd)
{
  g_clear_object (&input->stream);
  input->fd = fd;
  input->opened = cw_file_stamp_get (fd);
  input->stream = g_unix_input_stream_new (fd, TRUE);
}

static void
drop_stages (CwInput *input)
{
  while (input->last != NULL)
    {
      Stage *stage = input->last;
      input->last = stage->before;
      g_object_unref (stage->converter);
      g_free (stage);
    }
}

/* Goes on with a temporary copy of what comes from @stage or, for NULL, of the file's own bytes. */
static gboolean
spool (CwInput *input, Stage *stage, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("crosswalk-XXXXXX", &path, &cause);
  if (fd < 0)
    return pass_on (input, cause, error);
  g_unlink (path);
  g_autoptr (GOutputStream) copy = g_unix_output_stream_new (fd, FALSE);
  g_autofree char *buffer = g_malloc (STAGE_BYTES);
  gssize n;
  while ((n = read_stage (input, stage, buffer, STAGE_BYTES, cancellable, error)) > 0)
    if (!g_output_stream_write_all (copy, buffer, n, NULL, cancellable, &cause))
      break;
  use_descriptor (input, fd);
  if (cause != NULL)
    return pass_on (input, cause, error);
  input->size = input->opened.size;
  return n == 0 && cw_input_rewind (input, error);
}

static gboolean
open_stream (CwInput *input, const char *path, gboolean rewindable, GCancellable *cancellable,
             GError **error)
{
  int fd = g_str_equal (path, "-") ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                   : open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0 && (errno == ENOENT || errno == ENOTDIR))
    {
      g_autofree char *shown = g_filename_display_name (path);
      return cw_fail_missing_file (shown, error);
    }
  if (fd < 0)
    return cw_fail_to_read (input->name, g_strerror (errno), error);
  use_descriptor (input, fd);

  struct stat status;
  if (fstat (fd, &status) != 0)
    return cw_fail_to_read (input->name, g_strerror (errno), error);
  if (S_ISDIR (status.st_mode))
    return cw_fail_to_read (input->name, g_strerror (EISDIR), error);
  if (!S_ISREG (status.st_mode) || lseek (fd, 0, SEEK_CUR) != 0)
    return !rewindable || spool (input, NULL, cancellable, error);

  input->size = status.st_size;
  input->stamp = cw_file_stamp_to_key (input->opened, path);
  return TRUE;
}

CwInput *
cw_input_open (const char *path, const char *encoding, gboolean rewindable,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (CwInput) input = g_new0 (CwInput, 1);
  input->name = g_str_equal (path, "-") ? g_strdup (_ ("standard input"))
                                        : g_filename_display_basename (path);
  if (cw_path_is_gzip (path))
    add_stage (input, G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP)));
  if (!cw_encoding_is_utf8 (encoding))
    {
      GConverter *converter = cw_encoding_open (encoding, FALSE, error);
      if (converter == NULL)
        return NULL;
      add_stage (input, converter);
    }
  return open_stream (input, path, rewindable, cancellable, error) ? g_steal_pointer (&input)
                                                                   : NULL;
}

CwInput *
cw_input_open_seekable (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwInput) input = cw_input_open (path, NULL, TRUE, cancellable, error);
  if (input == NULL || (input->last != NULL && !spool (input, input->last, cancellable, error)))
    return NULL;
  drop_stages (input);
  return g_steal_pointer (&input);
}

CwInput *
cw_input_new_for_bytes (GBytes *bytes, const char *name)
{
  CwInput *input = g_new0 (CwInput, 1);
  input->name = g_strdup (name);
  input->fd = -1;
  input->stream = g_memory_input_stream_new_from_bytes (bytes);
  input->size = g_bytes_get_size (bytes);
  return input;
}

void
cw_input_free (CwInput *input)
{
  drop_stages (input);
  g_clear_object (&input->stream);
  g_free (input->name);
  g_free (input->stamp);
  g_free (input);
}

gboolean
cw_input_seek (CwInput *input, guint64 position, GError **error)
{
  if (G_IS_SEEKABLE (input->stream))
    g_seekable_seek (G_SEEKABLE (input->stream), (goffset) position, G_SEEK_SET, NULL, NULL);
  else if (lseek (input->fd, (off_t) position, SEEK_SET) < 0)
    return cw_fail_to_read (input->name, g_strerror (errno), error);
  input->position = position;
  return TRUE;
}

gboolean
cw_input_rewind (CwInput *input, GError **error)
{
  if (!cw_input_seek (input, 0, error))
    return FALSE;
  for (Stage *stage = input->last; stage != NULL; stage = stage->before)
    {
      g_converter_reset (stage->converter);
      stage->drained = stage->finished = stage->between_members = FALSE;
      stage->in_at = stage->in_len = stage->out_at = stage->out_len = 0;
    }
  return TRUE;
}
