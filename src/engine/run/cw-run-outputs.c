#include "run/cw-run-outputs.h"

#include <sys/resource.h>

#include "cw-error.h"
#include "project/cw-paths.h"
#include "run/cw-report-private.h"

/* One write node. */
typedef struct
{
  CwTarget *target;
  GPtrArray *outputs;     /* (element-type CwDestination): those opened so far */
  CwOutputLayout *joined; /* (nullable): of the file that is being joined to the others */
  CwAudience audience;
} Writer;

struct CwRunOutputs
{
  CwPlan *plan;
  GArray *writers; /* (element-type Writer) */
  CwSinkContext context;
  CwCommit *commit;
};

static void
writer_clear (gpointer data)
{
  Writer *writer = data;
  g_ptr_array_unref (writer->outputs);
  g_clear_pointer (&writer->joined, cw_output_layout_free);
  cw_target_free (writer->target);
}

CwRunOutputs *
cw_run_outputs_new (CwPlan *plan, CwCommit *commit)
{
  CwRunOutputs *self = g_new (CwRunOutputs, 1);
  *self = (CwRunOutputs){ plan,
                          g_array_new (FALSE, FALSE, sizeof (Writer)),
                          { plan->cancellable, g_ptr_array_new () },
                          commit };
  g_array_set_clear_func (self->writers, writer_clear);
  return self;
}

void
cw_run_outputs_free (CwRunOutputs *self)
{
  g_array_unref (self->writers);
  g_datalist_clear (&self->context.shared);
  g_ptr_array_unref (self->context.sources);
  g_free (self);
}

void
cw_run_outputs_add (CwRunOutputs *self, CwTarget *target)
{
  Writer writer = { target, g_ptr_array_new_with_free_func ((GDestroyNotify) cw_destination_free) };
  CwProject *project = self->plan->project;
  writer.audience =
      cw_project_find_audience (project, cw_project_find_node (project, target->node));
  g_array_append_val (self->writers, writer);
}

static Writer *
writer_at (const CwRunOutputs *self, guint index)
{
  return &g_array_index (self->writers, Writer, index);
}

/* Returns FALSE, having placed the error on the write node. */
static gboolean
blame (const Writer *writer, GError **error)
{
  cw_error_locate (*error, writer->target->node, NULL);
  return FALSE;
}

/* Databases stay open until all can be committed together, and a folder may have thousands. */
static void
allow_many_open_files (void)
{
  struct rlimit limit;
  if (getrlimit (RLIMIT_NOFILE, &limit) != 0)
    return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit (RLIMIT_NOFILE, &limit);
}

/* Takes over (nullable) @output. */
static gboolean
open_output (CwRunOutputs *self, Writer *writer, CwDestination *output, GError **error)
{
  if (output == NULL)
    return FALSE;
  g_ptr_array_add (writer->outputs, output);
  CwSink *sink = output->sink;
  sink->audience = writer->audience;
  if (sink->class->is_transaction && cw_path_is_local (sink->path))
    cw_commit_make_database (self->commit, sink->path, sink->audience);
  if (sink->class->is_transaction && writer->outputs->len == 2)
    allow_many_open_files ();
  return sink->class->open (sink, &self->context, error);
}

gboolean
cw_run_outputs_open (CwRunOutputs *self, GError **error)
{
  for (guint i = 0; i < self->plan->streams->len; i++)
    if (((CwStream *) self->plan->streams->pdata[i])->source != NULL)
      g_ptr_array_add (self->context.sources, ((CwStream *) self->plan->streams->pdata[i])->source);
  for (guint i = 0; i < self->writers->len; i++)
    {
      Writer *writer = writer_at (self, i);
      CwTarget *target = writer->target;
      if ((target->folder != NULL &&
           !cw_commit_make_folder (self->commit, target->folder, writer->audience, error)) ||
          !open_output (self, writer, g_steal_pointer (&target->first), error))
        return blame (writer, error);
    }
  return TRUE;
}

static CwDestination *
get_current (const Writer *writer)
{
  return writer->outputs->pdata[writer->outputs->len - 1];
}

gboolean
cw_run_outputs_begin_part (CwRunOutputs *self, CwPass *pass, guint index, GError **error)
{
  g_array_set_size (pass->outputs, 0);
  for (guint i = 0; i < self->writers->len; i++)
    {
      Writer *writer = writer_at (self, i);
      const CwTarget *target = writer->target;
      if (target->stream->origin != pass->origin)
        continue;
      if (target->folder != NULL && index > 0 &&
          !open_output (self, writer, cw_target_make_destination (target, index, pass->part, error),
                        error))
        return blame (writer, error);

      CwPassOutput output = { get_current (writer), get_current (writer)->layout,
                              target->stream->rows_out };
      g_autoptr (CwOutputLayout) previous = g_steal_pointer (&writer->joined);
      if (output.layout->joined)
        output.layout = writer->joined = cw_target_lay_out (target, pass->part);
      if (!cw_sink_begin (output.destination->sink, output.layout, error))
        return blame (writer, error);
      g_array_append_val (pass->outputs, output);
    }
  return TRUE;
}

/* Thousands may wait for the commit, so a file waits without its sink. */
static void
hand_over (CwRunOutputs *self, CwDestination *output)
{
  gboolean has_file = output->sink->file != NULL;
  cw_commit_add_sink (self->commit, output->sink, output->node);
  if (!has_file)
    return;
  g_clear_pointer (&output->sink, cw_sink_free);
  g_clear_pointer (&output->layout, cw_output_layout_free);
}

gboolean
cw_run_outputs_end_part (CwRunOutputs *self, CwPass *pass, guint index, GError **error)
{
  gboolean last = index + 1 == cw_source_count_parts (pass->origin->source);
  for (guint i = 0; i < self->writers->len; i++)
    {
      const Writer *writer = writer_at (self, i);
      const CwTarget *target = writer->target;
      if (target->stream->origin != pass->origin || (target->folder == NULL && !last))
        continue;
      CwSink *sink = get_current (writer)->sink;
      g_autoptr (GPtrArray) remarks = cw_problems_new ();
      if (!sink->class->finish (sink, remarks, error))
        return blame (writer, error);
      g_autofree char *name = g_filename_display_basename (sink->path);
      for (guint k = 0; target->paths->len > 1 && k < remarks->len; k++)
        g_prefix_error ((GError **) &remarks->pdata[k], "%s: ", name);
      cw_plan_add_problems (self->plan, remarks,
                            cw_project_find_node (self->plan->project, target->node), NULL);
      hand_over (self, get_current (writer));
    }
  return TRUE;
}

void
cw_run_outputs_report (CwRunOutputs *self, CwReport *report)
{
  for (guint i = 0; i < self->writers->len; i++)
    for (guint k = 0; k < writer_at (self, i)->outputs->len; k++)
      {
        const CwDestination *output = writer_at (self, i)->outputs->pdata[k];
        const char *path = output->sink != NULL ? output->sink->path
                                                : writer_at (self, i)->target->paths->pdata[k];
        cw_report_add_output (report, output->node, path, output->n_rows);
      }
}
