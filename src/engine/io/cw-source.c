#include "io/cw-source.h"

#include "io/cw-cell-rows.h"
#include "io/cw-formats.h"
#include "table/cw-value-notation.h"

gpointer
cw_source_alloc (const CwSourceClass *class, gsize size, const char *name)
{
  CwSource *source = g_malloc0 (size);
  source->class = class;
  source->origin.name = g_strdup (name);
  source->dialect = (CwDialect){ CW_FORMAT_CSV, ',', TRUE, TRUE, .newline = "\n" };
  source->encoding = g_strdup ("UTF-8");
  return source;
}

void
cw_source_free (CwSource *source)
{
  source->class->clear (source);
  g_clear_pointer (&source->schema, cw_schema_unref);
  g_clear_pointer (&source->preamble, g_array_unref);
  g_clear_pointer (&source->part_paths, g_ptr_array_unref);
  g_clear_error (&source->closing_warning);
  cw_origin_clear (&source->origin);
  g_free (source->stamp);
  g_free (source->encoding);
  g_free (source->comment);
  g_free (source->demanded);
  g_free (source);
}

CwSource *
cw_source_open (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                GCancellable *cancellable, GError **error)
{
  CwSource *source =
      cw_formats_find_reader (path, options)->open (path, options, needs, cancellable, error);
  if (source == NULL)
    return NULL;
  source->comment = g_strdup (options->comment);
  source->has_footer = options->footer > 0;
  return source;
}

gboolean
cw_read_options_get_notation (const CwReadOptions *options, CwNotation *notation, GError **error)
{
  *notation = (CwNotation){ .date_order = options->date_order,
                            .amounts = options->amounts,
                            .first_year = options->first_year,
                            .serial_dates = options->serial_dates };
  return cw_notation_complete (notation, options->decimal, options->thousands, options->language,
                               error);
}

CwRows *
cw_source_new_rows (const CwSource *source)
{
  return source->class->new_rows != NULL ? source->class->new_rows (source)
                                         : cw_cell_rows_new (source->schema->n_columns);
}

gboolean
cw_source_begin (CwSource *source, const CwReading *reading, GCancellable *cancellable,
                 GError **error)
{
  source->n_rows = 0;
  g_clear_error (&source->closing_warning);
  return source->class->begin (source, reading, cancellable, error);
}

gboolean
cw_source_read (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  g_clear_error (&rows->error);
  g_clear_pointer (&rows->asides, g_array_unref);
  *rows = (CwRows){ rows->class };
  if (cw_cell_rows_from (rows) != NULL)
    cw_cell_rows_reset (cw_cell_rows_from (rows));
  return source->class->read (source, rows, size, cancellable);
}

void
cw_source_parse (const CwSource *source, CwRows *rows)
{
  if (source->class->parse != NULL)
    source->class->parse (source, rows);
}

gboolean
cw_source_settle (CwSource *source, CwRows *rows, GError **error)
{
  if (source->class->settle != NULL)
    source->class->settle (source, rows);
  source->n_rows += rows->n;
  if (rows->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (rows->error));
  return FALSE;
}

void
cw_source_end (CwSource *source)
{
  if (source->class->end != NULL)
    source->class->end (source);
}

void
cw_source_remark (const CwSource *source, GPtrArray *problems)
{
  if (source->class->remark != NULL)
    source->class->remark (source, problems);
  if (source->closing_warning != NULL)
    g_ptr_array_add (problems, g_error_copy (source->closing_warning));
}
