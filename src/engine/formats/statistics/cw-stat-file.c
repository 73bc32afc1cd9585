#include "config.h"

#include "formats/statistics/cw-stat-file.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/bytes/cw-encoding.h"

#define FIRST_STATA_WITH_END_TAG 117

static const struct
{
  const char *name;
  readstat_error_t (*parse) (readstat_parser_t *parser, const char *path, void *data);
} programs[] = {
  [CW_SPSS] = { "SPSS", readstat_parse_sav },
  [CW_STATA] = { "Stata", readstat_parse_dta },
  [CW_SAS] = { "SAS", readstat_parse_sas7bdat },
};

CwStatFile *
cw_stat_file_open (const char *path, CwStatProgram program, const char *encoding,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GConverter) known =
      encoding != NULL ? cw_encoding_open (encoding, FALSE, error) : NULL;
  CwInput *input =
      encoding == NULL || known != NULL ? cw_input_open_seekable (path, cancellable, error) : NULL;
  if (input == NULL)
    return NULL;
  CwStatFile *self = g_new0 (CwStatFile, 1);
  self->input = input;
  self->program = program;
  self->encoding = encoding;
  self->cancellable = cancellable;
  return self;
}

void
cw_stat_file_free (CwStatFile *self)
{
  cw_input_free (self->input);
  g_clear_error (&self->error);
  g_free (self);
}

int
cw_stat_file_fail_on_text (CwStatFile *self)
{
  if (self->error == NULL)
    cw_fail (
        &self->error, CW_ERROR_FILE, "encoding",
        _ ("%s has text in another encoding than it should. Set “%s” to the one that it was saved in, such as windows-1252."),
        self->input->name, cw_key_label ("encoding"));
  return READSTAT_HANDLER_ABORT;
}

int
cw_stat_file_fail (CwStatFile *self, readstat_error_t cause)
{
  if (self->error != NULL || cause == READSTAT_ERROR_UNSUPPORTED_CHARSET ||
      cause == READSTAT_ERROR_CONVERT_BAD_STRING || cause == READSTAT_ERROR_CONVERT_SHORT_STRING)
    return cw_stat_file_fail_on_text (self);
  if (self->buffer_start == 0 && memmem (self->buffer, MIN (self->buffer_len, 20), "ENCRYPTED", 9))
    cw_fail (&self->error, CW_ERROR_FILE, "path",
             _ ("%s has a password. Save a copy without the password."), self->input->name);
  else
    /* Translators: a file's name; SPSS, Stata or SAS; and a reason, in English */
    cw_fail (&self->error, CW_ERROR_FILE, "path",
             _ ("%s is cut short, damaged or no %s data file (%s). Get a fresh copy."),
             self->input->name, programs[self->program].name, readstat_error_message (cause));
  return READSTAT_HANDLER_ABORT;
}

/* ReadStat's own reading has no buffer, and would not see a cancel or a change to the file. */

static int
open_cb (const char *path, void *data)
{
  ((CwStatFile *) data)->position = 0;
  return 0;
}

static int
close_cb (void *data)
{
  return 0;
}

static readstat_error_t
update_cb (long size, readstat_progress_handler handler, void *user_data, void *data)
{
  return READSTAT_OK;
}

static readstat_off_t
seek_cb (readstat_off_t offset, readstat_io_flags_t whence, void *data)
{
  CwStatFile *self = data;
  guint64 position = offset + (whence == READSTAT_SEEK_CUR   ? self->position
                               : whence == READSTAT_SEEK_END ? self->input->size
                                                             : 0);
  self->ends_early |= self->program == CW_STATA && position > self->input->size;
  return position <= self->input->size ? (readstat_off_t) (self->position = position) : -1;
}

static gboolean
fill_buffer (CwStatFile *self)
{
  if (self->position - self->buffer_start < self->buffer_len)
    return TRUE;
  if (self->position >= self->input->size)
    return FALSE;
  self->buffer_start = self->position;
  self->buffer_len = 0;
  return self->error == NULL && cw_input_seek (self->input, self->position, &self->error) &&
         cw_input_read (self->input, self->buffer, sizeof self->buffer, &self->buffer_len,
                        self->cancellable, &self->error) &&
         self->buffer_len > 0;
}

/* An error reads as the end of the file, since ReadStat takes -1 for a large count in places. */
static ssize_t
read_cb (void *out, size_t len, void *data)
{
  CwStatFile *self = data;
  gsize n_read = 0;
  while (n_read < len && fill_buffer (self))
    {
      gsize at = self->position - self->buffer_start, n = MIN (len - n_read, self->buffer_len - at);
      memcpy ((char *) out + n_read, self->buffer + at, n);
      n_read += n;
      self->position += n;
    }

  /* Stata's labels come last, and ReadStat takes those of a file that is cut short for all. */
  self->ends_early |= self->program == CW_STATA && n_read < len &&
                      (n_read > 0 || len > 4 || self->version >= FIRST_STATA_WITH_END_TAG);
  return (ssize_t) n_read;
}

/* ReadStat describes a value's column only where there is a handler for columns. */
static int
variable_cb (int index, readstat_variable_t *variable, const char *label_set, void *data)
{
  return READSTAT_HANDLER_OK;
}

gboolean
cw_stat_file_parse (CwStatFile *self, readstat_callbacks_t handlers, gpointer data, long max_rows,
                    GError **error)
{
  readstat_parser_t *parser = readstat_parser_init ();
  parser->handlers = handlers;
  if (handlers.variable == NULL)
    readstat_set_variable_handler (parser, variable_cb);
  readstat_set_open_handler (parser, open_cb);
  readstat_set_close_handler (parser, close_cb);
  readstat_set_seek_handler (parser, seek_cb);
  readstat_set_read_handler (parser, read_cb);
  readstat_set_update_handler (parser, update_cb);
  readstat_set_io_ctx (parser, self);
  readstat_set_file_character_encoding (parser, self->encoding);
  readstat_set_row_limit (parser, max_rows);

  self->ends_early = FALSE;
  self->buffer_len = 0;
  readstat_error_t outcome = programs[self->program].parse (parser, "", data);
  readstat_parser_free (parser);
  if (outcome == READSTAT_OK && self->ends_early)
    outcome = READSTAT_ERROR_READ;
  if (outcome != READSTAT_OK && outcome != READSTAT_ERROR_USER_ABORT)
    cw_stat_file_fail (self, outcome);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}
