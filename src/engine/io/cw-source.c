#include "config.h"

#include "io/cw-source.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-cell-rows.h"
#include "io/cw-edge-rows.h"
#include "io/cw-formats.h"
#include "table/cw-value-notation.h"

gpointer
cw_source_alloc (const CwSourceClass *class, gsize size, const char *name,
                 const CwReadOptions *options)
{
  CwSource *source = g_malloc0 (size);
  source->class = class;
  source->origin.name = g_strdup (name);
  source->dialect = (CwDialect){ FALSE, ',', TRUE, TRUE, .newline = "\n" };
  source->encoding = "UTF-8";
  source->options = *options;
  return source;
}

void
cw_source_free (CwSource *source)
{
  if (source->class->clear != NULL)
    source->class->clear (source);
  g_clear_pointer (&source->schema, cw_schema_unref);
  g_clear_pointer (&source->preamble, g_array_unref);
  g_clear_pointer (&source->part_paths, g_ptr_array_unref);
  g_clear_pointer (&source->edges, cw_edge_rows_free);
  cw_origin_clear (&source->origin);
  g_free (source->stamp);
  g_free (source->demanded);
  g_free (source);
}

static gboolean
has_any (const CwSchema *schema, const char *const *names)
{
  for (; *names != NULL; names++)
    if (cw_schema_find (schema, *names) >= 0)
      return TRUE;
  return FALSE;
}

const char **
cw_schema_list_names (const CwSchema *schema)
{
  const char **names = g_new0 (const char *, schema->n_columns + 1);
  for (guint i = 0; i < schema->n_columns; i++)
    names[i] = schema->columns[i].name;
  return names;
}

gboolean
cw_schema_has_all (const CwSchema *schema, const char *const *names)
{
  for (; names != NULL && *names != NULL; names++)
    if (cw_schema_find (schema, *names) < 0)
      return FALSE;
  return TRUE;
}

static char *
advise_on_header (const CwSource *source, const CwReadOptions *options, const char *wanted)
{
  const CwSchema *schema = source->schema;
  GArray *comments = source->preamble;
  if (comments != NULL && comments->len > 0)
    {
      g_autofree char *line =
          g_strjoinv (",", g_array_index (comments, CwAside, comments->len - 1).cells);
      if (strcasestr (line, wanted) != NULL)
        return g_strdup_printf (
            _ ("If the header starts with %s, it was taken as a comment: clear “%s”."),
            options->comment, cw_key_label ("comment"));
    }
  if (options->comment == NULL && schema->columns[0].label[0] == '#')
    return cw_edge_rows_advise_comment ();
  return g_strdup_printf (
      _ ("If the header is on another line, set “%s” to the number of lines above it."),
      cw_key_label ("skip"));
}

CwSource *
cw_source_open (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                GCancellable *cancellable, GError **error)
{
  if (MAX (options->footer, options->under_header) > CW_MAX_EDGE_RECORDS)
    {
      const char *key = options->footer > options->under_header ? "footer" : "under_header";
      cw_fail (error, CW_ERROR_LIMIT, key, _ ("“%s” is over the limit of 1,000 records. Lower it."),
               cw_key_label (key));
      return NULL;
    }
  CwSource *source =
      cw_formats_find_reader (path, options)->open (path, options, needs, cancellable, error);
  if (source == NULL)
    return NULL;
  source->edges = cw_edge_rows_new (options);

  CwSchema *schema = source->schema;
  if (source->may_have_totals && options->header && schema->advice == NULL &&
      schema->n_columns > 0 && needs->wanted != NULL && needs->wanted[0] != NULL &&
      !has_any (schema, needs->wanted))
    schema->advice = advise_on_header (source, options, needs->wanted[0]);
  return source;
}

gboolean
cw_read_options_get_notation (const CwReadOptions *options, CwNotation *notation, GError **error)
{
  *notation = (CwNotation){ .date_order = options->date_order,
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
  if (source->edges != NULL)
    cw_edge_rows_reset (source->edges);
  return source->class->begin (source, reading, cancellable, error);
}

gboolean
cw_source_read (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  g_clear_error (&rows->error);
  g_clear_pointer (&rows->asides, g_array_unref);
  g_clear_pointer (&rows->closing_lines, g_array_unref);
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
  if (source->edges != NULL)
    cw_edge_rows_watch (source->edges, source, rows);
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
  if (source->edges != NULL)
    cw_edge_rows_remark (source->edges, problems);
}
