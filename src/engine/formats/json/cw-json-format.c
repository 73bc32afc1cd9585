/* JSON as a table. Any record may bring a new column, so the file is read once for its columns, and
 * again for its rows. */

#include "config.h"

#include "formats/cw-format-list.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/json/cw-json-columns.h"
#include "formats/json/cw-json-layout.h"

typedef struct
{
  CwSource source;
  CwJsonScanner scanner;
  CwJsonLayout layout;
  CwJsonColumns *columns;
  GString *key; /* of a pair */
  guint64 n_records;
  gboolean finished;
} JsonSource;

static void
clear (CwSource *source)
{
  JsonSource *self = (JsonSource *) source;
  cw_json_scanner_clear (&self->scanner);
  g_clear_pointer (&self->columns, cw_json_columns_free);
  g_string_free (self->key, TRUE);
}

static gboolean
begin (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  JsonSource *self = (JsonSource *) source;
  self->scanner.cancellable = cancellable;
  cw_json_go_to (&self->scanner, self->layout.start);
  self->n_records = source->position = 0;
  self->finished = FALSE;
  return TRUE;
}

/* Goes to the next object, or to the value of the next pair. */
static gboolean
find_record (JsonSource *self)
{
  CwJsonScanner *scanner = &self->scanner;
  gboolean first = self->n_records++ == 0;
  if (self->layout.shape == CW_JSON_PAIRS)
    return cw_json_next_member (scanner, first, g_string_truncate (self->key, 0));
  if (self->layout.shape == CW_JSON_LINES ? scanner->token == CW_JSON_END
                                          : !cw_json_next_item (scanner, first))
    {
      if (self->layout.shape == CW_JSON_ARRAY && scanner->token != CW_JSON_END)
        cw_json_refuse_token (scanner);
      return FALSE;
    }
  if (scanner->token == '[' || scanner->token >= CW_JSON_STRING)
    return cw_json_refuse_shape (scanner);
  return scanner->token == '{' || cw_json_refuse_token (scanner);
}

static void
take_record (JsonSource *self, CwCellRows *rows)
{
  cw_cell_rows_add (rows, self->scanner.place.line);
  if (self->layout.shape == CW_JSON_PAIRS)
    {
      cw_cell_rows_set (rows, 0, (CwText){ self->key->str, self->key->len }, CW_MARK_QUOTED);
      cw_json_take_into (&self->scanner, rows, 1);
    }
  else
    cw_json_columns_take (self->columns, &self->scanner, rows);
  rows->rows.n -= self->scanner.error != NULL;
}

static gboolean
read_rows (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  JsonSource *self = (JsonSource *) source;
  if (self->finished)
    return FALSE;
  self->scanner.cancellable = cancellable;
  while (!self->finished && rows->n_bytes < size)
    {
      self->finished = !find_record (self);
      if (!self->finished)
        take_record (self, cw_cell_rows_from (rows));
      self->finished |= self->scanner.error != NULL;
    }
  rows->last = self->finished;
  rows->error = g_steal_pointer (&self->scanner.error);
  source->position = self->scanner.input->position;
  return TRUE;
}

static void
learn_columns (JsonSource *self, const CwSourceNeeds *needs, GCancellable *cancellable)
{
  CwSchema *schema = self->source.schema;
  if (self->layout.shape == CW_JSON_PAIRS)
    {
      cw_schema_add (schema, "key", NULL, CW_VALUE_TEXT);
      cw_schema_add (schema, "value", NULL, CW_VALUE_TEXT);
      return;
    }

  self->columns = cw_json_columns_new (schema);
  begin (&self->source, NULL, cancellable, NULL);
  while (find_record (self))
    {
      cw_json_columns_take (self->columns, &self->scanner, NULL);
      if (needs->enough_rows > 0 && self->n_records % (needs->enough_rows + 1) == 0 &&
          schema->n_columns > 0 && cw_schema_has_all (schema, needs->wanted))
        break;
    }
  if (schema->n_columns == 0 && self->scanner.error == NULL)
    cw_fail (&self->scanner.error, CW_ERROR_FILE, "path",
             _ ("%s is empty: it has no records. Choose another file."), schema->origin);
}

static CwSource *
open_source (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
             GCancellable *cancellable, GError **error)
{
  static const CwSourceClass class = { .clear = clear, .begin = begin, .read = read_rows };
  CwNotation notation;
  CwInput *input = cw_read_options_get_notation (options, &notation, error)
                       ? cw_input_open (path, options->encoding, TRUE, cancellable, error)
                       : NULL;
  if (input == NULL)
    return NULL;

  JsonSource *self = cw_source_alloc (&class, sizeof *self, input->name, options);
  g_autoptr (CwSource) source = &self->source;
  source->schema = cw_schema_new (input->name, notation);
  source->stamp = g_strdup (input->stamp);
  source->size = input->size;
  self->key = g_string_new (NULL);
  cw_json_scanner_init (&self->scanner, input, options->encoding);
  self->scanner.cancellable = cancellable;

  gboolean lines = cw_formats_find_by_suffix (path) == &cw_jsonl_format ||
                   g_strcmp0 (options->format, cw_jsonl_format.name) == 0;
  if (cw_json_find_layout (&self->scanner, lines, needs->enough_rows, &self->layout))
    learn_columns (self, needs, cancellable);
  if (self->scanner.error == NULL)
    return g_steal_pointer (&source);
  g_propagate_error (error, g_steal_pointer (&self->scanner.error));
  return NULL;
}

const CwFormatClass cw_json_format = {
  .name = "json",
  .label = N_ ("JSON"),
  .suffixes = (const char *const[]){ ".json", NULL },
  .keys = CW_KEYS_FILE | CW_KEYS_TEXT,
  .open = open_source,
};

const CwFormatClass cw_jsonl_format = {
  .name = "jsonl",
  .label = N_ ("JSON Lines"),
  .suffixes = (const char *const[]){ ".jsonl", ".ndjson", NULL },
  .keys = CW_KEYS_FILE | CW_KEYS_TEXT,
  .open = open_source,
};
