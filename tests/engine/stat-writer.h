/* Makes SPSS, Stata and SAS files with ReadStat's writer. */

#pragma once

#include <glib.h>
#include <readstat.h>

typedef struct
{
  const char *name;
  readstat_type_t type;
  const char *format;
  const char *cells;  /* parted by bars; an empty number is missing, and .a is tagged */
  const char *labels; /* as 1=Yes|2=No */
  double user_missing;
} StatColumn;

typedef struct
{
  int version;
  readstat_compress_t compression;
  guint repeats; /* of all the rows, after the first time */
} StatOptions;

static inline ssize_t
write_stat_bytes (const void *bytes, size_t len, void *file)
{
  return (ssize_t) fwrite (bytes, 1, len, file);
}

static inline gboolean
is_stat_tag (const char *text)
{
  return text[0] == '.' && text[1] != '\0';
}

static inline void
add_stat_labels (readstat_writer_t *writer, readstat_variable_t *variable, const StatColumn *column,
                 gboolean stata)
{
  gboolean strings = column->type == READSTAT_TYPE_STRING;
  readstat_label_set_t *set =
      readstat_add_label_set (writer, stata ? READSTAT_TYPE_INT32 : column->type, column->name);
  g_auto (GStrv) words = g_strsplit_set (column->labels, "=|", -1);
  for (char **word = words; *word != NULL; word += 2)
    if (strings)
      readstat_label_string_value (set, word[0], word[1]);
    else if (is_stat_tag (word[0]))
      readstat_label_tagged_value (set, word[0][1], word[1]);
    else
      readstat_label_double_value (set, g_ascii_strtod (word[0], NULL), word[1]);
  readstat_variable_set_label_set (variable, set);
}

static inline readstat_error_t
insert_stat_cell (readstat_writer_t *writer, const readstat_variable_t *variable, const char *text,
                  int row)
{
  double number = g_ascii_strtod (text, NULL);
  if (variable->type == READSTAT_TYPE_STRING)
    return readstat_insert_string_value (writer, variable, text);
  if (variable->type == READSTAT_TYPE_STRING_REF)
    return readstat_insert_string_ref (writer, variable, readstat_get_string_ref (writer, row));
  if (*text == '\0')
    return readstat_insert_missing_value (writer, variable);
  if (is_stat_tag (text))
    return readstat_insert_tagged_missing_value (writer, variable, text[1]);
  if (variable->type == READSTAT_TYPE_INT32)
    return readstat_insert_int32_value (writer, variable, (int32_t) number);
  if (variable->type == READSTAT_TYPE_FLOAT)
    return readstat_insert_float_value (writer, variable, (float) number);
  return readstat_insert_double_value (writer, variable, number);
}

/* The suffix of @path gives the format. @columns end with one that has no name, and at most one of
 * them is of long strings. */
static inline void
write_stat_file (const char *path, const StatColumn *columns, StatOptions options)
{
  gboolean stata = g_str_has_suffix (path, ".dta");
  FILE *file = fopen (path, "we");
  readstat_writer_t *writer = readstat_writer_init ();
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_assert_nonnull (file);
  readstat_set_data_writer (writer, write_stat_bytes);
  readstat_writer_set_file_timestamp (writer, 1700000000);
  readstat_writer_set_compression (writer, options.compression);
  if (options.version > 0)
    readstat_writer_set_file_format_version (writer, options.version);

  for (const StatColumn *column = columns; column->name != NULL; column++)
    {
      GStrv texts = g_strsplit (column->cells, "|", -1);
      gsize width = column->type == READSTAT_TYPE_STRING ? strlen (column->cells) : 0;
      readstat_variable_t *variable =
          readstat_add_variable (writer, column->name, column->type, width);
      g_ptr_array_add (cells, texts);
      for (; column->type == READSTAT_TYPE_STRING_REF && *texts != NULL; texts++)
        readstat_add_string_ref (writer, *texts);
      if (column->format != NULL)
        readstat_variable_set_format (variable, column->format);
      if (column->labels != NULL)
        add_stat_labels (writer, variable, column, stata);
      if (column->user_missing != 0)
        readstat_variable_add_missing_double_value (variable, column->user_missing);
    }

  int n_given = (int) g_strv_length (cells->pdata[0]), n_rows = n_given * (options.repeats + 1);
  g_assert_cmpint ((stata ? readstat_begin_writing_dta
                    : g_str_has_suffix (path, "sav")
                        ? readstat_begin_writing_sav
                        : readstat_begin_writing_sas7bdat) (writer, file, n_rows),
                   ==, READSTAT_OK);
  for (int row = 0; row < n_rows; row++)
    {
      g_assert_cmpint (readstat_begin_row (writer), ==, READSTAT_OK);
      for (int i = 0; i < (int) cells->len; i++)
        g_assert_cmpint (insert_stat_cell (writer, readstat_get_variable (writer, i),
                                           ((GStrv) cells->pdata[i])[row % n_given], row % n_given),
                         ==, READSTAT_OK);
      g_assert_cmpint (readstat_end_row (writer), ==, READSTAT_OK);
    }
  g_assert_cmpint (readstat_end_writing (writer), ==, READSTAT_OK);
  readstat_writer_free (writer);
  fclose (file);
}
