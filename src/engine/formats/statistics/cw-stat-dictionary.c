#include "config.h"

#include "formats/statistics/cw-stat-dictionary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "cw-error.h"
#include "cw-limits.h"

#define CELLS_SEARCHED_FOR_TAGS 1000000

const char *
cw_stat_value_get_text (readstat_value_t value, char tag[3])
{
  if (readstat_value_type_class (value) == READSTAT_TYPE_CLASS_STRING)
    return readstat_string_value (value) != NULL ? readstat_string_value (value) : "";
  if (!readstat_value_is_tagged_missing (value))
    return isnan (readstat_double_value (value)) ? "" : NULL;
  tag[0] = '.';
  tag[1] = readstat_value_tag (value);
  tag[2] = '\0';
  return tag;
}

/* Labels may come before or after the columns that name their set. */
static GArray *
ensure_label_set (CwStatDictionary *self, const char *name)
{
  GArray *labels = g_hash_table_lookup (self->label_sets, name);
  if (labels == NULL)
    {
      labels = g_array_new (FALSE, FALSE, sizeof (CwStatLabel));
      g_hash_table_insert (self->label_sets, g_strdup (name), labels);
    }
  return labels;
}

static int
metadata_cb (readstat_metadata_t *metadata, void *data)
{
  CwStatFile *file = ((CwStatDictionary *) data)->file;
  file->version = readstat_get_file_format_version (metadata);
  if (readstat_get_var_count (metadata) <= CW_MAX_COLUMNS)
    return READSTAT_HANDLER_OK;
  if (file->error == NULL)
    cw_fail (&file->error, CW_ERROR_LIMIT, "path",
             _ ("%s is over the limit of 16,384 columns. Save a copy with fewer."),
             file->input->name);
  return READSTAT_HANDLER_ABORT;
}

static void
note_missing_codes (CwStatColumn *column, const readstat_variable_t *variable)
{
  column->n_missing = MIN ((guint) readstat_variable_get_missing_ranges_count (variable),
                           G_N_ELEMENTS (column->missing));
  for (int i = 0; i < (int) column->n_missing; i++)
    {
      column->missing[i].low =
          readstat_double_value (readstat_variable_get_missing_range_lo (variable, i));
      column->missing[i].high =
          readstat_double_value (readstat_variable_get_missing_range_hi (variable, i));
    }
}

static int
variable_cb (int index, readstat_variable_t *variable, const char *label_set, void *data)
{
  CwStatDictionary *self = data;
  const char *name = readstat_variable_get_name (variable);
  if (name == NULL || (guint) index != self->columns->len)
    return cw_stat_file_fail (self->file, READSTAT_ERROR_PARSE);
  if (!g_utf8_validate (name, -1, NULL))
    return cw_stat_file_fail_on_text (self->file);

  readstat_type_t stored = readstat_variable_get_type (variable);
  CwStatColumn column = { g_string_chunk_insert (self->strings, name), CW_VALUE_INTEGER,
                          cw_stat_find_meaning (self->file->program,
                                                readstat_variable_get_format (variable)),
                          ensure_label_set (self, label_set != NULL ? label_set : "") };
  if (readstat_type_class (stored) == READSTAT_TYPE_CLASS_STRING)
    column.type = CW_VALUE_TEXT;
  else if (column.meaning == CW_STAT_TIME || column.meaning == CW_STAT_CLOCK)
    column.type = CW_VALUE_TIME;
  else if (column.meaning != CW_STAT_NUMBER)
    column.type = CW_VALUE_DATE;
  else if (stored == READSTAT_TYPE_FLOAT || stored == READSTAT_TYPE_DOUBLE)
    column.type = CW_VALUE_REAL;
  if (stored == READSTAT_TYPE_FLOAT && column.meaning == CW_STAT_NUMBER)
    column.meaning = CW_STAT_FLOAT;
  if (column.meaning >= CW_STAT_DATE)
    note_missing_codes (&column, variable);
  g_array_append_val (self->columns, column);
  return READSTAT_HANDLER_OK;
}

static int
label_cb (const char *label_set, readstat_value_t value, const char *label, void *data)
{
  CwStatDictionary *self = data;
  char tag[3];
  const char *text = cw_stat_value_get_text (value, tag);
  if (label == NULL || *label == '\0' || *label_set == '\0')
    return READSTAT_HANDLER_OK;
  if (!g_utf8_validate (label, -1, NULL) || (text != NULL && !g_utf8_validate (text, -1, NULL)))
    return cw_stat_file_fail_on_text (self->file);

  GArray *labels = ensure_label_set (self, label_set);
  CwStatLabel added = { text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL,
                        readstat_double_value (value),
                        g_string_chunk_insert_const (self->strings, label) };
  g_array_append_val (labels, added);
  if (text == tag)
    g_hash_table_add (self->sets_with_tags, labels);
  return READSTAT_HANDLER_OK;
}

CwStatDictionary *
cw_stat_dictionary_read (CwStatFile *file, GError **error)
{
  g_autoptr (CwStatDictionary) self = g_new (CwStatDictionary, 1);
  *self = (CwStatDictionary){ g_array_new (FALSE, FALSE, sizeof (CwStatColumn)), file,
                              g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                     (GDestroyNotify) g_array_unref),
                              g_hash_table_new (NULL, NULL), g_string_chunk_new (4096) };
  readstat_callbacks_t handlers = { metadata_cb, .variable = variable_cb, .value_label = label_cb };
  if (!cw_stat_file_parse (file, handlers, self, 1, error))
    return NULL;
  if (self->columns->len == 0)
    {
      cw_stat_file_fail (file, READSTAT_ERROR_TOO_FEW_COLUMNS);
      g_propagate_error (error, g_steal_pointer (&file->error));
      return NULL;
    }

  /* A rule for each code must be possible, and a code such as 99 is no date. */
  for (guint i = 0; i < self->columns->len; i++)
    {
      CwStatColumn *column = cw_stat_dictionary_get (self, i);
      if (g_hash_table_contains (self->sets_with_tags, column->labels) ||
          (column->meaning >= CW_STAT_DATE && column->labels->len + column->n_missing > 0))
        column->type = CW_VALUE_TEXT;
    }
  return g_steal_pointer (&self);
}

void
cw_stat_dictionary_free (CwStatDictionary *self)
{
  g_array_unref (self->columns);
  g_hash_table_unref (self->label_sets);
  g_hash_table_unref (self->sets_with_tags);
  g_string_chunk_free (self->strings);
  g_free (self);
}

CwText
cw_stat_dictionary_spell (const CwStatDictionary *self, guint column, double number, char decimal,
                          CwArena *arena)
{
  const CwStatColumn *info = cw_stat_dictionary_get (self, column);
  CwStatMeaning meaning = info->meaning;

  /* SPSS counts seconds. A whole minute was typed as a date or time, such as 9999-12-31. */
  for (guint i = 0; i < info->n_missing; i++)
    if (number >= info->missing[i].low && number <= info->missing[i].high && fmod (number, 60) != 0)
      meaning = CW_STAT_NUMBER;
  return cw_stat_spell (number, self->file->program, meaning, decimal, arena);
}

static int
find_tag_cb (int row, readstat_variable_t *variable, readstat_value_t value, void *data)
{
  CwStatDictionary *self = data;
  guint column = readstat_variable_get_index (variable);
  if (readstat_value_is_tagged_missing (value) && column < self->columns->len)
    cw_stat_dictionary_get (self, column)->type = CW_VALUE_TEXT;
  return READSTAT_HANDLER_OK;
}

void
cw_stat_dictionary_find_tags (CwStatDictionary *self)
{
  /* A fault among these rows is reported when they are read. */
  if (self->file->program != CW_SPSS)
    cw_stat_file_parse (self->file, (readstat_callbacks_t){ .value = find_tag_cb }, self,
                        CELLS_SEARCHED_FOR_TAGS / self->columns->len, NULL);
}
