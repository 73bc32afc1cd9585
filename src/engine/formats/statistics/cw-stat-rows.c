#include "config.h"

#include "formats/statistics/cw-stat-rows.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>
#include <semaphore.h>

#include "cw-error.h"
#include "cw-limits.h"

/* The cell holds the bytes of a double. */
#define MARK_NUMBER 2

#define FIRST_STATA_IN_UTF8 118

struct CwStatRows
{
  CwStatFile *file;
  guint width;
  pthread_t thread;
  sem_t asked, answered;

  /* These belong to whichever thread is not waiting. */
  CwCellRows *batch; /* NULL asks the thread to end */
  gsize size;
  gboolean finished;
  gint64 n_rows;
  gint64 n_promised; /* below 0 where the file does not say */
  guint next_column;
  gsize row_start; /* among the batch's bytes */
};

static void
wait_for (sem_t *turn)
{
  while (sem_wait (turn) != 0)
    continue; /* a signal came */
}

static int
metadata_cb (readstat_metadata_t *metadata, void *data)
{
  ((CwStatRows *) data)->n_promised = readstat_get_row_count (metadata);
  return READSTAT_HANDLER_OK;
}

static int
set_text (CwStatRows *self, guint column, const char *string)
{
  CwText text = cw_text (string);
  if (text.len > CW_MAX_CELL_BYTES ||
      self->batch->rows.n_bytes - self->row_start + text.len > CW_MAX_RECORD_BYTES)
    {
      if (self->file->error == NULL)
        cw_fail (
            &self->file->error, CW_ERROR_LIMIT, "path",
            _ ("%s, row %lu: a cell is over the limit of 16 MiB, or the row over 64 MiB. Save a copy without the long texts."),
            self->file->input->name, (gulong) self->n_rows + 1);
      return READSTAT_HANDLER_ABORT;
    }
  if (string == NULL || !g_utf8_validate_len (text.data, text.len, NULL))
    return cw_stat_file_fail_on_text (self->file);
  cw_cell_rows_set (self->batch, column, text, 0);
  return READSTAT_HANDLER_OK;
}

/* ReadStat converts all text but Stata's long strings, which have no width.
 * Returns: (nullable): the encoding that the cells of @variable are still in */
static const char *
find_unconverted_encoding (const CwStatFile *file, const readstat_variable_t *variable)
{
  if (file->program != CW_STATA || readstat_variable_get_storage_width (variable) > 0)
    return NULL;
  return file->encoding == NULL && file->version < FIRST_STATA_IN_UTF8 ? "WINDOWS-1252"
                                                                       : file->encoding;
}

static int
set_cell (CwStatRows *self, guint column, readstat_variable_t *variable, readstat_value_t value)
{
  char tag[3];
  const char *text = cw_stat_value_get_text (value, tag);
  if (text == NULL)
    {
      double number = readstat_double_value (value);
      cw_cell_rows_set (self->batch, column, (CwText){ (const char *) &number, sizeof number },
                        MARK_NUMBER);
      return READSTAT_HANDLER_OK;
    }
  const char *encoding = find_unconverted_encoding (self->file, variable);
  g_autofree char *converted =
      encoding != NULL ? g_convert (text, -1, "UTF-8", encoding, NULL, NULL, NULL) : NULL;
  return set_text (self, column, encoding != NULL ? converted : text);
}

static int
value_cb (int row, readstat_variable_t *variable, readstat_value_t value, void *data)
{
  CwStatRows *self = data;
  guint column = readstat_variable_get_index (variable);
  if (self->batch == NULL)
    return READSTAT_HANDLER_ABORT;
  if (column != self->next_column)
    return cw_stat_file_fail (self->file, READSTAT_ERROR_COLUMN_COUNT_MISMATCH);
  if (column == 0 && self->batch->rows.n_bytes >= self->size)
    {
      sem_post (&self->answered);
      wait_for (&self->asked);
      if (self->batch == NULL)
        return READSTAT_HANDLER_ABORT;
    }
  if (column == 0)
    {
      self->row_start = self->batch->rows.n_bytes;
      cw_cell_rows_add (self->batch, self->n_rows + 1);
    }
  if (set_cell (self, column, variable, value) != READSTAT_HANDLER_OK)
    return READSTAT_HANDLER_ABORT;
  self->next_column = column + 1 < self->width ? column + 1 : 0;
  self->n_rows += self->next_column == 0;
  return READSTAT_HANDLER_OK;
}

static void
finish_batch (CwStatRows *self, GError *error)
{
  CwRows *rows = &self->batch->rows;
  if (error == NULL && (self->n_rows < self->n_promised || self->next_column > 0))
    {
      cw_stat_file_fail (self->file, READSTAT_ERROR_ROW_COUNT_MISMATCH);
      error = g_steal_pointer (&self->file->error);
    }
  if (rows->n > 0 && self->batch->lines[rows->n - 1] > (guint64) self->n_rows)
    rows->n--;
  rows->error = error;
  rows->last = self->finished = TRUE;
}

static gpointer
parse_file (gpointer data)
{
  CwStatRows *self = data;
  readstat_callbacks_t handlers = { metadata_cb, .value = value_cb };
  g_autoptr (GError) error = NULL;
  wait_for (&self->asked);
  if (self->batch != NULL)
    cw_stat_file_parse (self->file, handlers, self, 0, &error);
  if (self->batch != NULL)
    finish_batch (self, g_steal_pointer (&error));
  sem_post (&self->answered);
  return NULL;
}

CwStatRows *
cw_stat_rows_new (CwStatFile *file, const CwStatDictionary *dictionary, GError **error)
{
  g_autofree CwStatRows *self = g_new0 (CwStatRows, 1);
  self->file = file;
  self->width = dictionary->columns->len;
  sem_init (&self->asked, 0, 0);
  sem_init (&self->answered, 0, 0);
  int failure = pthread_create (&self->thread, NULL, parse_file, self);
  if (failure == 0)
    return g_steal_pointer (&self);
  cw_fail_to_read (file->input->name, g_strerror (failure), error);
  return NULL;
}

static void
ask (CwStatRows *self, CwCellRows *batch, gsize size)
{
  self->batch = batch;
  self->size = size;
  sem_post (&self->asked);
  wait_for (&self->answered);
}

void
cw_stat_rows_free (CwStatRows *self)
{
  if (!self->finished)
    ask (self, NULL, 0);
  pthread_join (self->thread, NULL);
  sem_destroy (&self->asked);
  sem_destroy (&self->answered);
  g_free (self);
}

gboolean
cw_stat_rows_read (CwStatRows *self, CwCellRows *rows, gsize size)
{
  if (self->finished)
    return FALSE;
  ask (self, rows, size);
  return TRUE;
}

void
cw_stat_rows_spell (CwCellRows *rows, const CwStatDictionary *dictionary, char decimal)
{
  for (gsize row = 0, at = 0; row < rows->rows.n; row++)
    for (guint column = 0; column < rows->width; column++, at++)
      if (rows->marks[at] == MARK_NUMBER)
        {
          double number;
          memcpy (&number, rows->cells[at].data, sizeof number);
          rows->cells[at] =
              cw_stat_dictionary_spell (dictionary, column, number, decimal, &rows->arena);
          rows->marks[at] = 0;
        }
}
