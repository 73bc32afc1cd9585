/* The data files of SPSS, Stata and SAS. Each has two sheets: its data, and its value labels. */

#include "config.h"

#include "formats/cw-format-list.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/statistics/cw-stat-rows.h"

#define DATA_SHEET "data"
#define LABELS_SHEET "labels"

typedef struct
{
  CwSource source;
  CwStatFile *file;
  CwStatDictionary *dictionary;
  CwStatRows *rows;    /* (nullable): while the data is being read */
  guint column, label; /* the next to give, while the labels are */
} StatSource;

static void
end (CwSource *source)
{
  g_clear_pointer (&((StatSource *) source)->rows, cw_stat_rows_free);
}

static void
clear (CwSource *source)
{
  StatSource *self = (StatSource *) source;
  end (source);
  g_clear_pointer (&self->dictionary, cw_stat_dictionary_free);
  cw_stat_file_free (self->file);
}

static gboolean
begin_data (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  StatSource *self = (StatSource *) source;
  end (source);
  source->position = 0;
  self->rows = cw_stat_rows_new (self->file, self->dictionary, error);
  return self->rows != NULL;
}

static gboolean
read_data (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  StatSource *self = (StatSource *) source;
  self->file->cancellable = cancellable;
  gboolean any = cw_stat_rows_read (self->rows, cw_cell_rows_from (rows), size);
  source->position = MAX (source->position, self->file->input->position);
  return any;
}

static void
parse_data (const CwSource *source, CwRows *rows)
{
  cw_stat_rows_spell (cw_cell_rows_from (rows), ((const StatSource *) source)->dictionary,
                      source->schema->notation.decimal);
}

static gboolean
begin_labels (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  StatSource *self = (StatSource *) source;
  source->position = self->column = self->label = 0;
  return TRUE;
}

static gboolean
read_labels (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  StatSource *self = (StatSource *) source;
  CwCellRows *cells = cw_cell_rows_from (rows);
  while (self->column < self->dictionary->columns->len && rows->n_bytes < size)
    {
      const CwStatColumn *column = cw_stat_dictionary_get (self->dictionary, self->column);
      if (self->label == column->labels->len)
        {
          self->column++;
          self->label = 0;
          continue;
        }
      const CwStatLabel *label = &g_array_index (column->labels, CwStatLabel, self->label++);
      CwText code =
          label->text != NULL
              ? cw_text (label->text)
              : cw_stat_dictionary_spell (self->dictionary, self->column, label->number,
                                          source->schema->notation.decimal, &cells->arena);
      cw_cell_rows_add (cells, ++source->position);
      cw_cell_rows_set (cells, 0, cw_text (column->name), 0);
      cw_cell_rows_set (cells, 1, code, CW_MARK_QUOTED);
      cw_cell_rows_set (cells, 2, cw_text (label->label), CW_MARK_QUOTED);
    }
  return rows->n > 0;
}

static CwStatFile *
open_file (const char *path, const CwReadOptions *options, GCancellable *cancellable,
           GError **error)
{
  const CwFormatClass *format = cw_formats_find_reader (path, options);
  CwStatProgram program = format == &cw_sav_format   ? CW_SPSS
                          : format == &cw_dta_format ? CW_STATA
                                                     : CW_SAS;
  return cw_stat_file_open (path, program, options->encoding, cancellable, error);
}

static gboolean
is_sheet (const CwReadOptions *options, const char *sheet)
{
  return cw_same_name (options->sheet != NULL ? options->sheet : DATA_SHEET, sheet);
}

static void
describe_columns (StatSource *self, gboolean labels)
{
  CwSchema *schema = self->source.schema;
  if (labels)
    {
      cw_schema_add (schema, "field", NULL, CW_VALUE_TEXT);
      cw_schema_add (schema, "value", NULL, CW_VALUE_TEXT);
      cw_schema_add (schema, "label", NULL, CW_VALUE_TEXT);
      return;
    }
  cw_stat_dictionary_find_tags (self->dictionary);
  for (guint i = 0; i < self->dictionary->columns->len; i++)
    {
      const CwStatColumn *column = cw_stat_dictionary_get (self->dictionary, i);
      cw_schema_add (schema, column->name, NULL, column->type);
    }
  self->source.size = self->file->input->size;
}

static CwSource *
open_source (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
             GCancellable *cancellable, GError **error)
{
  static const CwSourceClass data_class = {
    .clear = clear, .begin = begin_data, .read = read_data, .parse = parse_data, .end = end
  };
  static const CwSourceClass labels_class = { .clear = clear,
                                              .begin = begin_labels,
                                              .read = read_labels };
  CwNotation notation;
  CwStatFile *file = cw_read_options_get_notation (options, &notation, error)
                         ? open_file (path, options, cancellable, error)
                         : NULL;
  if (file == NULL)
    return NULL;

  const CwInput *input = file->input;
  gboolean labels = is_sheet (options, LABELS_SHEET);
  StatSource *self =
      cw_source_alloc (labels ? &labels_class : &data_class, sizeof *self, input->name, options);
  g_autoptr (CwSource) source = &self->source;
  self->file = file;
  if (!labels && !is_sheet (options, DATA_SHEET))
    {
      cw_fail (error, CW_ERROR_FILE, "sheet", _ ("%s has no sheet “%s”. Set “%s” to one of %s."),
               input->name, options->sheet, cw_key_label ("sheet"),
               "“" DATA_SHEET "”, “" LABELS_SHEET "”");
      return NULL;
    }
  self->dictionary = cw_stat_dictionary_read (file, error);
  if (self->dictionary == NULL)
    return NULL;
  if (labels && file->program == CW_SAS)
    {
      cw_fail (
          error, CW_ERROR_FILE, "sheet",
          _ ("%s has no value labels. SAS keeps them in a .sas7bcat catalogue, which Crosswalk does not read. Export them as a table, with PROC FORMAT’s CNTLOUT."),
          input->name);
      return NULL;
    }

  /* The cells are spelt with the decimal mark, so they change with it. */
  if (input->stamp != NULL)
    source->stamp = g_strdup_printf ("%c%s", notation.decimal, input->stamp);
  source->origin.no_lines = TRUE;
  source->schema = cw_schema_new (input->name, notation);
  describe_columns (self, labels);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&source);
}

/* A file without labels is one table. */
static GStrv
list_tables (const char *path, const CwReadOptions *options, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (CwStatFile) file = open_file (path, options, cancellable, error);
  g_autoptr (CwStatDictionary) dictionary =
      file != NULL ? cw_stat_dictionary_read (file, error) : NULL;
  if (dictionary == NULL)
    return NULL;
  for (guint i = 0; i < dictionary->columns->len; i++)
    if (cw_stat_dictionary_get (dictionary, i)->labels->len > 0)
      return g_strdupv ((char *[]){ DATA_SHEET, LABELS_SHEET, NULL });
  return g_new0 (char *, 1);
}

#define SHARED_MEMBERS                                                                             \
  .keys = CW_KEYS_FILE | CW_KEYS_TEXT | CW_KEYS_SHEETS, .stores_types = TRUE,                      \
  .labels_sheet = LABELS_SHEET, .open = open_source, .list_tables = list_tables

const CwFormatClass cw_sav_format = {
  .name = "sav",
  .label = "SPSS",
  .suffixes = (const char *const[]){ ".sav", ".zsav", NULL },
  .result_suffix = ".xlsx",
  SHARED_MEMBERS,
};

const CwFormatClass cw_dta_format = {
  .name = "dta",
  .label = "Stata",
  .suffixes = (const char *const[]){ ".dta", NULL },
  SHARED_MEMBERS,
};

const CwFormatClass cw_sas7bdat_format = {
  .name = "sas7bdat",
  .label = "SAS",
  .suffixes = (const char *const[]){ ".sas7bdat", NULL },
  SHARED_MEMBERS,
};
