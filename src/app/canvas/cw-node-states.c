#include "canvas/cw-node-states.h"

#include "cw-error.h"
#include "document/cw-node-files.h"
#include "document/cw-wording.h"
#include "plan/cw-check.h"
#include "project/cw-graph.h"
#include "widgets/cw-task.h"

struct _CwNodeStates
{
  GObject parent_instance;
  CwRunController *controller;
  CwDocument *document; /* the controller's */
  gboolean active;
  gboolean outdated;
  CwTask *checking;

  GPtrArray *problems;
  GPtrArray *data_errors; /* that previews have met in the data, which a check does not read */
  GHashTable *checked;    /* the ids of the nodes that the problems cover */
  GHashTable *waiting;    /* the ids of those that follow a broken node */
  GHashTable *written;    /* the ids of those whose output reaches a write node */
};

G_DEFINE_FINAL_TYPE (CwNodeStates, cw_node_states, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
is_placed_on (const GError *problem, CwNode *node)
{
  const CwPlace *place = cw_error_get_place (problem);

  return place != NULL && g_strcmp0 (place->node, cw_node_get_id (node)) == 0;
}

static const GError *
find_problem (GPtrArray *problems, CwNode *node)
{
  const GError *warning = NULL;

  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const GError *problem = g_ptr_array_index (problems, i);

      if (!is_placed_on (problem, node))
        continue;
      if (cw_error_stops_run (problem))
        return problem;
      if (warning == NULL && problem->code == CW_ERROR_WARNING)
        warning = problem;
    }
  return warning;
}

static const GError *
find_known_problem (CwNodeStates *self, CwNode *node)
{
  const GError *checked = find_problem (self->problems, node);
  const GError *previewed = find_problem (self->data_errors, node);

  return previewed == NULL || (checked != NULL && cw_error_stops_run (checked)) ? checked
                                                                                : previewed;
}

/* Visits the nodes before @node first. Returns whether @node cannot give its output. */
static gboolean
visit (CwNodeStates *self, CwProject *project, CwNode *node)
{
  const char *id = cw_node_get_id (node);
  const GError *problem = find_known_problem (self, node);

  if (g_hash_table_add (self->checked, g_strdup (id)))
    for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
      {
        CwNode *source = cw_project_get_source (project, node, port);

        if (source != NULL && visit (self, project, source) &&
            (port == CW_DATA_PORT || cw_node_find_port_user (node, port, TRUE) != NULL))
          g_hash_table_add (self->waiting, g_strdup (id));
      }
  return g_hash_table_contains (self->waiting, id) ||
         (problem != NULL && cw_error_stops_run (problem));
}

static void
mark_written (CwNodeStates *self, CwProject *project, CwNode *node)
{
  if (node != NULL && g_hash_table_add (self->written, g_strdup (cw_node_get_id (node))))
    for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
      mark_written (self, project, cw_project_get_source (project, node, port));
}

static void
update (CwNodeStates *self)
{
  CwProject *project = cw_document_get_project (self->document);

  g_hash_table_remove_all (self->checked);
  g_hash_table_remove_all (self->waiting);
  g_hash_table_remove_all (self->written);
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);

      visit (self, project, node);
      if (!cw_node_has_output (node))
        mark_written (self, project, node);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
check (CwTask *task)
{
  task->result =
      cw_project_check_while_editing (task->project, task->data, task->monitor.cancellable, NULL);
}

static void
checked_cb (gpointer owner, CwTask *task)
{
  CwNodeStates *self = owner;

  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->problems = g_steal_pointer (&task->result);
  update (self);
}

void
cw_node_states_add_error (CwNodeStates *self, const GError *error)
{
  CwNode *node = cw_problem_find_node (error, cw_document_get_project (self->document));

  if (node == NULL || find_problem (self->data_errors, node) != NULL)
    return;
  g_ptr_array_add (self->data_errors, g_error_copy (error));

  /* A check that is under way will take it in. */
  if (self->checking == NULL && !self->outdated)
    update (self);
}

static void
check_if_needed (CwNodeStates *self)
{
  static const CwTaskType type = { check, checked_cb, g_object_unref,
                                   .free_result = (GDestroyNotify) g_ptr_array_unref };

  if (!self->active || !self->outdated)
    return;
  self->outdated = FALSE;
  cw_task_start (&self->checking, &type, self, cw_document_get_project (self->document),
                 g_object_ref (cw_document_get_cache (self->document)));
}

static void
document_changed_cb (CwNodeStates *self)
{
  cw_task_cancel (&self->checking);
  g_ptr_array_set_size (self->data_errors, 0);
  self->outdated = TRUE;
  check_if_needed (self);
}

static void
controller_changed_cb (CwNodeStates *self)
{
  /* A failed run may have met what no monitor reports, such as a folder that has gone. */
  if (cw_run_controller_get_state (self->controller) != CW_RUN_CONTROLLER_IDLE &&
      !cw_run_controller_is_busy (self->controller))
    document_changed_cb (self);
  g_signal_emit (self, changed_signal, 0);
}

void
cw_node_states_set_active (CwNodeStates *self, gboolean active)
{
  self->active = active;
  check_if_needed (self);
}

CwNodeState
cw_node_states_get (CwNodeStates *self, CwNode *node, const GError **problem)
{
  const char *id = cw_node_get_id (node);
  gboolean current = cw_run_controller_is_current (self->controller);
  const GError *failure = current ? cw_run_controller_get_error (self->controller) : NULL;
  CwReport *report = current ? cw_run_controller_get_report (self->controller) : NULL;

  *problem = is_placed_on (failure, node) ? failure : find_known_problem (self, node);
  if (*problem != NULL && cw_error_stops_run (*problem))
    return (*problem)->code == CW_ERROR_UNFINISHED ? CW_NODE_UNFINISHED : CW_NODE_ERROR;
  if (!g_hash_table_contains (self->checked, id))
    return CW_NODE_CHECKING;
  if (g_hash_table_contains (self->waiting, id))
    return CW_NODE_WAITING;
  if (!g_hash_table_contains (self->written, id))
    return CW_NODE_READY;
  if (cw_run_controller_get_state (self->controller) == CW_RUN_CONTROLLER_RUNNING)
    return CW_NODE_RUNNING;
  if (report == NULL)
    return CW_NODE_READY;
  *problem = find_problem (report->warnings, node);
  return CW_NODE_DONE;
}

static void
cw_node_states_finalize (GObject *object)
{
  CwNodeStates *self = CW_NODE_STATES (object);

  g_clear_object (&self->controller);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_ptr_array_unref (self->data_errors);
  g_hash_table_unref (self->checked);
  g_hash_table_unref (self->waiting);
  g_hash_table_unref (self->written);
  G_OBJECT_CLASS (cw_node_states_parent_class)->finalize (object);
}

static void
cw_node_states_class_init (CwNodeStatesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_node_states_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_NODE_STATES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cw_node_states_init (CwNodeStates *self)
{
  self->outdated = TRUE;
  self->data_errors = cw_problems_new ();
  self->checked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

CwNodeStates *
cw_node_states_new (CwRunController *controller)
{
  CwNodeStates *self = g_object_new (CW_TYPE_NODE_STATES, NULL);

  self->controller = g_object_ref (controller);
  self->document = cw_run_controller_get_document (controller);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (controller, "changed", G_CALLBACK (controller_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}
