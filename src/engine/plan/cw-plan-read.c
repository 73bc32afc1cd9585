#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"
#include "plan/cw-demand.h"
#include "plan/cw-plan.h"
#include "plan/cw-project-files.h"

/* Of a wider table only the window, which shows it, loads the columns that no rule uses. */
#define MOST_COLUMNS_ALL_LOADED 256

static gboolean
take_stdin (CwPlan *plan, GError **error)
{
  if (plan->flags & CW_PLAN_NO_STDIN)
    return cw_fail (error, CW_ERROR_UNFINISHED, "path",
                    _ ("Only the command line can read standard input. Choose a file."));
  if (plan->stdin_taken)
    return cw_fail (error, CW_ERROR_PROJECT, "path",
                    _ ("Only one node can read standard input. Point the other at a file."));
  plan->stdin_taken = TRUE;
  return TRUE;
}

/* The files of a folder that do not count. */
typedef struct
{
  CwProject *project;
  GPtrArray *paths;
} OwnFiles;

static gboolean
pass_over (const char *path, gpointer data)
{
  OwnFiles *own = data;
  if (!cw_project_owns_file (path, own->project))
    return FALSE;
  g_ptr_array_add (own->paths, g_strdup (path));
  return TRUE;
}

/* A file that a run does not write may be data that only has an output's name. */
static void
remark_on_own_files (CwPlan *plan, CwNode *node, GPtrArray *paths)
{
  g_autoptr (GPtrArray) files = cw_project_list_written_files (plan->project);
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->len; i++)
    g_hash_table_add (written, g_path_get_basename (((CwWrittenFile *) files->pdata[i])->path));

  const char *first[2] = { NULL };
  guint n[2] = { 0 };
  for (guint i = 0; i < paths->len; i++)
    {
      const char *name = strrchr (paths->pdata[i], '/') + 1;
      gboolean is_written = g_hash_table_contains (written, name);
      if (g_str_has_suffix (name, ".crosswalk"))
        continue;
      if (n[is_written]++ == 0 || strcmp (name, first[is_written]) < 0)
        first[is_written] = name;
    }
  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  g_autofree char *output = n[TRUE] > 0 ? g_filename_display_name (first[TRUE]) : NULL;
  g_autofree char *stray = n[FALSE] > 0 ? g_filename_display_name (first[FALSE]) : NULL;
  if (output != NULL)
    cw_problems_add (
        remarks, CW_ERROR_NOTE, NULL,
        g_dngettext (GETTEXT_PACKAGE, "%u file is not read, since the project writes it: %s.",
                     "%u files are not read, since the project writes them: %s, …", n[TRUE]),
        n[TRUE], output);
  if (stray != NULL)
    cw_problems_add (
        remarks, CW_ERROR_WARNING, NULL,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%u file is not read, since its name fits an output’s “%s”: %s. If it is data, rename it.",
            "%u files are not read, since their names fit an output’s “%s”: %s, … If they are data, rename them.",
            n[FALSE]),
        n[FALSE], cw_key_label ("name"), stray);
  cw_plan_add_problems (plan, remarks, node, NULL);
}

static void
mark_demanded (CwPlan *plan, CwSource *source, const CwDemand *demand)
{
  source->demanded = g_new0 (gboolean, source->schema->n_columns);
  for (char **name = (char **) demand->columns->pdata; *name != NULL; name++)
    {
      int column = cw_schema_find (source->schema, *name);
      if (column >= 0)
        source->demanded[column] = TRUE;
    }
  source->only_demanded = demand->as_table && !(plan->flags & CW_PLAN_NO_STDIN) &&
                          source->schema->n_columns > MOST_COLUMNS_ALL_LOADED;
}

static CwSource *
open_source (CwPlan *plan, CwReadNode *node, GError **error)
{
  const CwReadOptions *options = cw_read_node_get_options (node);
  if (options->path == NULL)
    {
      cw_fail (error, CW_ERROR_UNFINISHED, "path", _ ("No file is chosen. Choose one to read."));
      return NULL;
    }
  g_autofree char *path = cw_project_resolve_path (plan->project, options->path);
  if (g_str_equal (path, "-") && !take_stdin (plan, error))
    return NULL;

  g_auto (CwDemand) demand = { 0 };
  cw_demand_init (&demand, plan->project, node);
  g_autoptr (GPtrArray) passed_over = g_ptr_array_new_with_free_func (g_free);
  OwnFiles own = { plan->project, passed_over };
  CwSourceNeeds needs = {
    .wanted = (const char *const *) demand.columns->pdata,
    .rewindable = demand.as_table,
    .enough_rows = demand.as_table || (plan->flags & CW_PLAN_WHOLE_FILES) ? 0 : CW_PREVIEW_ROWS,
    .is_output = pass_over,
    .data = &own,
  };
  CwSource *source = cw_source_open (path, options, &needs, plan->cancellable, error);
  if (source != NULL)
    mark_demanded (plan, source, &demand);
  if (source != NULL && passed_over->len > 0)
    remark_on_own_files (plan, CW_NODE (node), passed_over);
  return source;
}

static void
set_types (CwPlan *plan, CwReadNode *node, CwStream *stream)
{
  for (guint i = 0; i < cw_read_node_get_n_types (node); i++)
    {
      CwValueType type = CW_VALUE_TEXT;
      GError *error = NULL;
      int column = cw_schema_require (stream->schema, cw_read_node_get_type_at (node, i, &type),
                                      "types", &error);
      if (column >= 0)
        stream->schema->columns[column].type = type;
      else
        cw_plan_add_problem (plan, error, stream->node, NULL);
    }
}

/* Every key counts unless it is listed here, so that a new one cannot be forgotten. */
static void
make_key (CwPlan *plan, CwStream *stream)
{
  static const char *const leave_cells_alone[] = { "types",    "thousands",  "date_order",
                                                   "amounts",  "first_year", "serial_dates",
                                                   "language", "decimal",    NULL };
  const CwSource *source = stream->source;
  if (source->stamp == NULL)
    g_string_printf (stream->key, "once %" G_GUINT64_FORMAT, cw_cache_mark (plan->cache));
  else
    g_string_printf (stream->key, "%zu %s", strlen (source->stamp), source->stamp);
  cw_part_append_fingerprint (CW_PART (stream->node), stream->key, leave_cells_alone);

  /* What was found depends on the columns that the project names, too. */
  g_string_append_printf (stream->key, " %d %u %u ", source->dialect.delimiter,
                          source->dialect.skip, source->schema->n_columns);
  for (guint i = 0; source->only_demanded && i < source->schema->n_columns; i++)
    g_string_append_c (stream->key, '0' + source->demanded[i]);
  stream->cells_key_len = stream->key->len;
  cw_part_append_fingerprint (CW_PART (stream->node), stream->key, NULL);
}

CwStream *
cw_plan_compile_read (CwPlan *plan, CwReadNode *node)
{
  GError *error = NULL;
  CwSource *source = open_source (plan, node, &error);
  if (source == NULL)
    {
      cw_plan_add_problem (plan, error, CW_NODE (node), NULL);
      return NULL;
    }

  CwStream *stream = cw_stream_new (CW_NODE (node), cw_schema_ref (source->schema), NULL);
  stream->source = source;
  stream->n_slots = source->schema->n_columns;
  stream->slots = g_new (guint, stream->n_slots);
  stream->source_columns = g_new (int, stream->n_slots);
  for (guint i = 0; i < stream->n_slots; i++)
    stream->source_columns[i] = stream->slots[i] = i;
  set_types (plan, node, stream);
  make_key (plan, stream);

  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  cw_source_remark (source, remarks);
  cw_plan_add_problems (plan, remarks, stream->node, NULL);
  return stream;
}
