#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-card.h"
#include "document/cw-node-files.h"
#include "document/cw-problem-bar.h"
#include "document/cw-wording.h"
#include "widgets/cw-task.h"
#include "window/cw-note-bar.h"

struct _CwNoteBar
{
  AdwBin parent_instance;
  CwProject *project;
  GPtrArray *notes;
  guint n_shown; /* the first ones: statements about one node, and perhaps a question */
  CwTask *retyping;
  CwProblemBar *bar;
};

G_DEFINE_FINAL_TYPE (CwNoteBar, cw_note_bar, ADW_TYPE_BIN)

static CwNode *
find_node (CwNoteBar *self, guint index)
{
  return cw_problem_find_node (self->notes->pdata[index], self->project);
}

static const char *
get_setting (CwNoteBar *self, guint index)
{
  return cw_error_get_place (self->notes->pdata[index])->setting;
}

static gboolean
is_question (CwNoteBar *self, guint index)
{
  return cw_problem_has_fixes (self->notes->pdata[index]);
}

/* Its node has gone, or it is a question and the user has set its key meanwhile. */
static gboolean
is_outdated (CwNoteBar *self, guint index)
{
  GObject *node = G_OBJECT (find_node (self, index));
  g_auto (GValue) value = G_VALUE_INIT;

  if (node == NULL || !is_question (self, index))
    return node == NULL;
  g_object_get_property (node, get_setting (self, index), &value);
  return !g_param_value_defaults (
      g_object_class_find_property (G_OBJECT_GET_CLASS (node), get_setting (self, index)), &value);
}

static void
update (CwNoteBar *self)
{
  g_autoptr (GError) shown = NULL;
  guint last = 0;

  for (guint i = self->notes->len; i-- > 0;)
    if (is_outdated (self, i))
      g_ptr_array_remove_index (self->notes, i);
  while (last + 1 < self->notes->len && !is_question (self, last) &&
         find_node (self, last + 1) == find_node (self, 0))
    last++;
  self->n_shown = MIN (last + 1, self->notes->len);
  if (self->n_shown > 0)
    shown = g_error_copy (self->notes->pdata[last]);
  /* The end of a long text is out of sight, so a question comes first. */
  for (guint i = 0; i < last; i++)
    if (is_question (self, last))
      cw_error_append (shown, ((GError *) self->notes->pdata[i])->message);
    else
      g_prefix_error (&shown, "%s ", ((GError *) self->notes->pdata[last - 1 - i])->message);
  gtk_widget_set_visible (GTK_WIDGET (self), shown != NULL);
  cw_problem_bar_show (self->bar, shown, self->project, _ ("Review"));
}

static void
review_cb (CwNoteBar *self)
{
  guint last = self->n_shown - 1;

  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-setting", "(ss)",
                              cw_node_get_id (find_node (self, 0)),
                              get_setting (self, is_question (self, last) ? last : 0));
}

static void
dismissed_cb (CwNoteBar *self)
{
  g_ptr_array_remove_range (self->notes, 0, self->n_shown);
  update (self);
}

static void
retype (CwTask *task)
{
  g_autoptr (CwPreview) sample =
      cw_set_up_types (task->project, cw_project_find_node (task->project, task->data), TRUE,
                       task->result = cw_problems_new (), task->monitor.cancellable, &task->error);
}

static void
retyped_cb (gpointer owner, CwTask *task)
{
  CwNoteBar *self = owner;

  cw_copy_settings (CW_PART (cw_project_find_node (self->project, task->data)),
                    CW_PART (cw_project_find_node (task->project, task->data)));
  cw_note_bar_add (self, g_steal_pointer (&task->result));
}

/* @answered holds the text of all the notes that were on show. The answer may settle the other
 * questions about types too, so those are worked out afresh. */
static void
answered_cb (CwNoteBar *self, const GError *answered)
{
  static const char *const type_keys[] = { "types", "decimal", "date_order", "first_year", NULL };
  static const CwTaskType type = { retype, retyped_cb, g_free,
                                   .free_result = (GDestroyNotify) g_ptr_array_unref };
  CwNode *node = cw_problem_find_node (answered, self->project);
  g_autoptr (GPtrArray) data = cw_project_list_data (self->project);
  gboolean is_data = g_ptr_array_find (data, node, NULL);

  for (guint i = self->notes->len; i-- > 0;)
    if (find_node (self, i) == node &&
        (strstr (answered->message, ((GError *) self->notes->pdata[i])->message) != NULL ||
         (is_data && g_strv_contains (type_keys, get_setting (self, i)))))
      g_ptr_array_remove_index (self->notes, i);
  update (self);

  /* An answer may add a node. */
  cw_lay_out_cards (self->project);
  if (is_data)
    cw_task_start (&self->retyping, &type, self, self->project, g_strdup (cw_node_get_id (node)));
}

static void
project_changed_cb (CwNoteBar *self)
{
  cw_task_cancel (&self->retyping);
  if (self->n_shown > 0 && is_outdated (self, self->n_shown - 1))
    update (self);
}

void
cw_note_bar_drop_statements (CwNoteBar *self)
{
  for (guint i = self->notes->len; i-- > 0;)
    if (!is_question (self, i))
      g_ptr_array_remove_index (self->notes, i);
  update (self);
}

void
cw_note_bar_add (CwNoteBar *self, GPtrArray *notes)
{
  g_ptr_array_extend_and_steal (self->notes, notes);
  update (self);
}

void
cw_note_bar_set_document (CwNoteBar *self, CwDocument *document)
{
  cw_task_cancel (&self->retyping);
  g_set_object (&self->project, cw_document_get_project (document));
  g_signal_connect_object (self->project, "changed", G_CALLBACK (project_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_ptr_array_set_size (self->notes, 0);
  update (self);
}

static void
cw_note_bar_finalize (GObject *object)
{
  CwNoteBar *self = CW_NOTE_BAR (object);

  g_clear_object (&self->project);
  g_ptr_array_unref (self->notes);
  G_OBJECT_CLASS (cw_note_bar_parent_class)->finalize (object);
}

static void
cw_note_bar_class_init (CwNoteBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_note_bar_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "notebar");
}

static void
cw_note_bar_init (CwNoteBar *self)
{
  self->notes = cw_problems_new ();
  self->bar = g_object_new (CW_TYPE_PROBLEM_BAR, NULL);
  g_signal_connect_swapped (self->bar, "fixed", G_CALLBACK (answered_cb), self);
  g_signal_connect_swapped (self->bar, "link-activated", G_CALLBACK (review_cb), self);
  g_signal_connect_swapped (self->bar, "dismissed", G_CALLBACK (dismissed_cb), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->bar));
}
