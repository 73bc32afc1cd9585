#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <sys/stat.h>

#include "cw-error.h"
#include "formats/delimited/cw-sniff.h"
#include "io/bytes/cw-encoding.h"
#include "plan/cw-plan.h"

/* Returns: (transfer full) (nullable): equal for two names of one file; NULL for a device */
static char *
identify (const char *path)
{
  struct stat status;
  if (g_str_equal (path, "-"))
    return g_strdup (path);
  if (stat (path, &status) == 0)
    return S_ISCHR (status.st_mode)
               ? NULL
               : g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);

  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *parent = g_str_equal (folder, path) ? NULL : identify (folder);
  return g_strconcat (name, "/", parent, NULL);
}

static gboolean
is_file (const char *identity, const char *path)
{
  g_autofree char *other = path != NULL && !g_str_equal (path, "-") ? identify (path) : NULL;
  return g_strcmp0 (identity, other) == 0;
}

static gboolean
project_reads (CwProject *project, const char *identity)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      const char *stored =
          CW_IS_READ_NODE (node) ? cw_read_node_get_options (CW_READ_NODE (node))->path : NULL;
      g_autofree char *path = stored != NULL ? cw_project_resolve_path (project, stored) : NULL;
      if (is_file (identity, path))
        return TRUE;
    }
  return is_file (identity, cw_project_get_path (project));
}

gboolean
cw_plan_claim_output (CwPlan *plan, const char *path, GError **error)
{
  char *identity = identify (path);
  if (identity == NULL)
    return TRUE;
  g_autofree char *name = g_str_equal (path, "-") ? g_strdup (_ ("standard output"))
                                                  : g_filename_display_basename (path);
  if (!g_hash_table_add (plan->outputs, identity))
    return cw_fail (error, CW_ERROR_PROJECT, "path",
                    _ ("Two outputs go to %s. Give each its own file."), name);
  if (project_reads (plan->project, identity))
    return cw_fail (
        error, CW_ERROR_PROJECT, "path",
        _ ("The project reads %s, so it cannot write over it. Choose another file for the output."),
        name);
  return TRUE;
}

static CwFormat
choose_format (const CwWriteOptions *options, const char *path, const CwSource *source)
{
  if (options->format != CW_FORMAT_AUTO)
    return options->format;
  if (cw_path_has_extension (path, ".ccr"))
    return CW_FORMAT_CCR;
  if (cw_path_has_extension (path, ".csv") || cw_path_has_extension (path, ".tsv"))
    return CW_FORMAT_CSV;
  return source->dialect.format;
}

static gboolean
choose_delimiter (const CwWriteOptions *options, const CwTarget *target, char *delimiter,
                  GError **error)
{
  gboolean one_column = target->stream->schema->n_columns == 1;
  *delimiter = target->stream->origin->source->dialect.delimiter;
  if (options->delimiter != NULL)
    {
      if (!cw_delimiter_parse (options->delimiter, delimiter, error))
        return FALSE;
      return *delimiter != 0 || one_column ||
             cw_fail (
                 error, CW_ERROR_PROJECT, "delimiter",
                 _ ("The output has several columns, so it needs a delimiter. Set “delimiter”."));
    }
  if (cw_path_has_extension (target->path, ".tsv"))
    *delimiter = '\t';
  else if (*delimiter == 0 && !one_column)
    *delimiter = target->stream->schema->notation.decimal == ',' ? ';' : ',';
  return TRUE;
}

static gboolean
choose_settings (const CwWriteOptions *options, CwTarget *target, GError **error)
{
  const CwStream *stream = target->stream;
  const CwSource *source = stream->origin->source;
  target->encoding = options->encoding != NULL ? options->encoding : source->encoding;
  target->bom = options->bom == CW_BOM_AS_READ ? source->dialect.bom : options->bom == CW_BOM_YES;
  g_autoptr (GConverter) encoder = cw_encoding_open (target->encoding, TRUE, error);
  char delimiter = 0;
  if (encoder == NULL || !choose_delimiter (options, target, &delimiter, error))
    return FALSE;

  CwFormat format = choose_format (options, target->path, source);
  if (format == CW_FORMAT_CCR && source->ccr == NULL)
    return cw_fail (
        error, CW_ERROR_PROJECT, "format",
        _ ("%s is no CC Record file, so nothing tells its identifiers from its resources. Write it as CSV."),
        source->schema->origin);

  CwColumnOrigin *origins = g_new (CwColumnOrigin, stream->schema->n_columns);
  for (guint i = 0; i < stream->schema->n_columns; i++)
    origins[i] =
        (CwColumnOrigin){ stream->source_columns[i], stream->slots[i] < source->schema->n_columns
                                                         ? -1
                                                         : (int) stream->slots[i] };
  target->format = cw_row_format_new (source, stream->schema, origins, format, delimiter,
                                      options->protect_formulas);
  return TRUE;
}

CwTarget *
cw_plan_make_target (CwPlan *plan, CwWriteNode *node)
{
  const CwWriteOptions *options = cw_write_node_get_options (node);
  g_autoptr (CwTarget) target = g_new0 (CwTarget, 1);
  target->node = cw_node_get_id (CW_NODE (node));
  target->stream = cw_plan_get_input (plan, CW_NODE (node));

  GError *error = NULL;
  if (options->path == NULL)
    cw_fail (&error, CW_ERROR_UNFINISHED, "path", _ ("No file is chosen. Choose one to write."));
  else
    {
      target->path = cw_project_resolve_path (plan->project, options->path);
      if (cw_plan_claim_output (plan, target->path, &error) && target->stream != NULL &&
          choose_settings (options, target, &error))
        return g_steal_pointer (&target);
    }
  if (error != NULL)
    cw_plan_add_problem (plan, error, CW_NODE (node), NULL);
  return NULL;
}

void
cw_target_free (CwTarget *target)
{
  g_clear_pointer (&target->format, cw_row_format_free);
  g_free (target->path);
  g_free (target);
}
