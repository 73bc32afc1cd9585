#include "widget-test.h"
#include "widgets/cw-task.h"

/* The work waits for a title in the queue, so each test decides what happens before it ends. */
typedef struct
{
  GObject *owner;
  CwTask *slot;
  GAsyncQueue *titles;
  guint n_done;
  guint n_freed;
  char *title;
} Fixture;

static void
swap_title (CwTask *task)
{
  Fixture *f = task->data;
  const char *title = g_async_queue_pop (f->titles);

  if (task->project == NULL)
    return;
  g_object_get (cw_project_get_node (task->project, 0), "title", &task->result, NULL);
  g_object_set (cw_project_get_node (task->project, 0), "title", title, NULL);
}

static void
done_cb (gpointer owner, CwTask *task)
{
  Fixture *f = task->data;

  g_assert_true (owner == f->owner);
  g_assert_false (f->slot == task);
  g_assert_false (g_cancellable_is_cancelled (task->monitor.cancellable));
  f->n_done++;
  f->title = g_steal_pointer (&task->result);
}

static void
count_freed (gpointer f)
{
  g_assert_true (g_main_context_is_owner (g_main_context_default ()));
  ((Fixture *) f)->n_freed++;
}

static const CwTaskType type = { swap_title, done_cb, count_freed, .free_result = g_free };

static void
finish (Fixture *f, guint n_tasks)
{
  for (guint i = 0; i < n_tasks; i++)
    g_async_queue_push (f->titles, (gpointer) "worker");
  wait_until (f->n_freed == n_tasks);
  g_assert_null (f->slot);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->owner = g_object_new (G_TYPE_OBJECT, NULL);
  f->titles = g_async_queue_new ();
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_clear_object (&f->owner);
  g_async_queue_unref (f->titles);
  g_free (f->title);
}

static void
test_snapshot (Fixture *f, gconstpointer data)
{
  g_autoptr (CwDocument) document = open_nodes ("{'id': 'in', 'type': 'read', 'title': 'before'}");
  g_autofree char *title = NULL;

  cw_task_start (&f->slot, &type, f->owner, cw_document_get_project (document), f);
  g_object_set (get_node (document, "in"), "title", "after", NULL);
  finish (f, 1);
  g_object_get (get_node (document, "in"), "title", &title, NULL);
  g_assert_cmpstr (f->title, ==, "before");
  g_assert_cmpstr (title, ==, "after");
}

static void
test_replaced (Fixture *f, gconstpointer data)
{
  cw_task_start (&f->slot, &type, f->owner, NULL, f);
  CwTask *first = f->slot;
  cw_task_start (&f->slot, &type, f->owner, NULL, f);
  g_assert_true (g_cancellable_is_cancelled (first->monitor.cancellable));
  finish (f, 2);
  g_assert_cmpuint (f->n_done, ==, 1);
}

static void
test_owner_goes (Fixture *f, gconstpointer data)
{
  cw_task_start (&f->slot, &type, f->owner, NULL, f);
  cw_task_start (NULL, &type, f->owner, NULL, f);
  CwTask *first = f->slot;
  g_clear_object (&f->owner);
  g_assert_true (g_cancellable_is_cancelled (first->monitor.cancellable));
  finish (f, 2);
  g_assert_cmpuint (f->n_done, ==, 0);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/task/snapshot", Fixture, NULL, set_up, test_snapshot, tear_down);
  g_test_add ("/task/replaced", Fixture, NULL, set_up, test_replaced, tear_down);
  g_test_add ("/task/owner-goes", Fixture, NULL, set_up, test_owner_goes, tear_down);
  return g_test_run ();
}
