#include "config.h"

#include "run/cw-run-outputs.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "cw-error.h"
#include "run/cw-report-private.h"

/* One write node. */
typedef struct
{
  CwTarget *target;
  GPtrArray *outputs;     /* (element-type CwOutlet): those opened so far */
  CwOutputLayout *joined; /* (nullable): of the file that is being joined to the others */
} Writer;

struct CwRunOutputs
{
  CwPlan *plan;
  GArray *writers; /* (element-type Writer) */
  CwSinkContext context;
  GPtrArray *made_folders; /* (element-type filename): each after its parent */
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
cw_run_outputs_new (CwPlan *plan)
{
  CwRunOutputs *self = g_new (CwRunOutputs, 1);
  *self = (CwRunOutputs){ plan,
                          g_array_new (FALSE, FALSE, sizeof (Writer)),
                          { plan->cancellable, g_ptr_array_new () },
                          g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (self->writers, writer_clear);
  return self;
}

void
cw_run_outputs_free (CwRunOutputs *self)
{
  g_array_unref (self->writers);
  g_datalist_clear (&self->context.shared);
  g_ptr_array_unref (self->context.sources);

  /* After a commit they are not empty, and stay. */
  for (guint i = self->made_folders->len; i > 0; i--)
    g_rmdir (self->made_folders->pdata[i - 1]);
  g_ptr_array_unref (self->made_folders);
  g_free (self);
}

void
cw_run_outputs_add (CwRunOutputs *self, CwTarget *target)
{
  Writer writer = { target, g_ptr_array_new_with_free_func ((GDestroyNotify) cw_outlet_free) };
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

static gboolean
make_folder (CwRunOutputs *self, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autofree char *parent = g_path_get_dirname (path);
  if (!make_folder (self, parent, error))
    return FALSE;
  if (g_mkdir (path, 0777) == 0)
    g_ptr_array_add (self->made_folders, g_strdup (path));
  else if (errno != EEXIST)
    {
      const char *reason = g_strerror (errno);
      g_autofree char *name = g_filename_display_name (path);
      return cw_fail (error, CW_ERROR_OUTPUT, "path",
                      _ ("Cannot write %s: %s. Choose another place for it."), name, reason);
    }
  return TRUE;
}

/* Outputs stay open until all can appear together, and a folder may have thousands. */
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
open_output (CwRunOutputs *self, Writer *writer, CwOutlet *output, GError **error)
{
  if (output == NULL)
    return FALSE;
  g_ptr_array_add (writer->outputs, output);
  return output->sink->class->open (output->sink, &self->context, error);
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
      if (target->paths->len > 1)
        allow_many_open_files ();
      if ((target->folder != NULL && !make_folder (self, target->folder, error)) ||
          !open_output (self, writer, g_steal_pointer (&target->first), error))
        return blame (writer, error);
    }
  return TRUE;
}

static CwOutlet *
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
          !open_output (self, writer, cw_target_make_outlet (target, index, pass->part, error),
                        error))
        return blame (writer, error);

      CwPassOutput taker = { get_current (writer), get_current (writer)->layout };
      g_autoptr (CwOutputLayout) previous = g_steal_pointer (&writer->joined);
      if (taker.layout->joined)
        taker.layout = writer->joined = cw_target_lay_out (target, pass->part);
      if (!cw_sink_begin (taker.output->sink, taker.layout, error))
        return blame (writer, error);
      g_array_append_val (pass->outputs, taker);
    }
  return TRUE;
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
    }
  return TRUE;
}

void
cw_run_outputs_report (CwRunOutputs *self, CwReport *report)
{
  for (guint i = 0; i < self->writers->len; i++)
    for (guint k = 0; k < writer_at (self, i)->outputs->len; k++)
      {
        const CwOutlet *output = writer_at (self, i)->outputs->pdata[k];
        cw_report_add_output (report, output->node, output->sink->path, output->n_rows);
      }
}

static gboolean
prepare (CwRunOutputs *self, GError **error)
{
  for (guint i = 0; i < self->writers->len; i++)
    for (guint k = 0; k < writer_at (self, i)->outputs->len; k++)
      if (!cw_sink_prepare (((CwOutlet *) writer_at (self, i)->outputs->pdata[k])->sink, error))
        return blame (writer_at (self, i), error);
  return TRUE;
}

static gboolean
commit_some (CwRunOutputs *self, gboolean transactions, GError **error)
{
  for (guint i = 0; i < self->writers->len; i++)
    for (guint k = 0; k < writer_at (self, i)->outputs->len; k++)
      {
        CwSink *sink = ((CwOutlet *) writer_at (self, i)->outputs->pdata[k])->sink;
        if (sink->class->is_transaction == transactions && !sink->class->commit (sink, error))
          return blame (writer_at (self, i), error);
      }
  return TRUE;
}

gboolean
cw_run_outputs_commit (CwRunOutputs *self, GError **error)
{
  return prepare (self, error) && commit_some (self, TRUE, error) &&
         commit_some (self, FALSE, error);
}
