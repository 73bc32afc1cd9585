#include "config.h"

#include "editors/file/cw-widths-pane.h"

#include "editors/file/cw-ruler.h"
#include "io/cw-widths-advice.h"
#include "project/cw-graph.h"
#include "setup/cw-setup.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

struct _CwWidthsPane
{
  AdwBin parent_instance;

  CwDocument *document;
  CwReadNode *node;
  CwTask *reading;
  char *proposed; /* (nullable) */

  CwRuler *ruler;
  GtkWidget *propose_button;
  GtkWidget *remove_button;
};

G_DEFINE_FINAL_TYPE (CwWidthsPane, cw_widths_pane, ADW_TYPE_BIN)

typedef struct
{
  char *node;
  GPtrArray *lines;
  CwWidthsAdvice *advice;
} Reading;

static void
reading_clear (gpointer data)
{
  Reading *reading = data;

  g_free (reading->node);
  g_clear_pointer (&reading->lines, g_ptr_array_unref);
  g_clear_pointer (&reading->advice, cw_widths_advice_free);
}

static void
read_lines (CwTask *task)
{
  Reading *reading = task->data;
  CwNode *node = cw_project_find_node (task->project, reading->node);
  g_autofree char *path = node != NULL ? cw_node_dup_file (node) : NULL;
  gboolean whole_file = FALSE;

  if (path == NULL)
    return;
  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (node));
  reading->lines = cw_read_first_lines (path, options, &whole_file, task->monitor.cancellable);
  reading->advice = cw_advise_on_widths (reading->lines, whole_file, options);
  if (options->skip > 0 && reading->lines->len > 0)
    g_ptr_array_remove_range (reading->lines, 0, MIN ((guint) options->skip, reading->lines->len));
}

static void
show_buttons (CwWidthsPane *self)
{
  gtk_widget_set_sensitive (self->propose_button, self->proposed != NULL);
  gtk_widget_set_sensitive (self->remove_button, cw_ruler_can_remove (self->ruler));
}

static void
lines_read_cb (gpointer owner, CwTask *task)
{
  CwWidthsPane *self = owner;
  const Reading *reading = task->data;

  gtk_widget_set_visible (owner, reading->lines != NULL && reading->lines->len > 0);
  if (reading->lines == NULL)
    return;
  cw_ruler_set_lines (self->ruler, reading->lines);
  g_free (self->proposed);
  self->proposed = g_strdup (reading->advice->widths);
  show_buttons (self);
}

void
cw_widths_pane_refresh (CwWidthsPane *self, CwKeyGroups groups)
{
  static const CwTaskType type = { read_lines, lines_read_cb, reading_clear, sizeof (Reading) };

  if (groups & CW_KEYS_WIDTHS)
    cw_task_start (&self->reading, &type, self, cw_document_get_project (self->document),
                   &(Reading){ g_strdup (cw_node_get_id (CW_NODE (self->node))) });
  else
    {
      cw_task_cancel (&self->reading);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    }
}

static void
widths_changed_cb (CwWidthsPane *self)
{
  cw_ruler_set_widths (self->ruler, cw_read_node_get_options (self->node)->widths);
  show_buttons (self);
}

/* Each edit is an undo step of its own, where typed changes of a text would merge. */
static void
edited_cb (CwWidthsPane *self, const char *widths)
{
  CwHistory *history = cw_document_get_history (self->document);

  cw_history_end_step (history);
  cw_change_widths (CW_NODE (self->node), widths);
  cw_history_end_step (history);
}

static void
propose_cb (CwWidthsPane *self)
{
  edited_cb (self, self->proposed);
}

static void
cw_widths_pane_finalize (GObject *object)
{
  CwWidthsPane *self = CW_WIDTHS_PANE (object);

  g_object_unref (self->document);
  g_object_unref (self->node);
  g_free (self->proposed);
  G_OBJECT_CLASS (cw_widths_pane_parent_class)->finalize (object);
}

static void
cw_widths_pane_class_init (CwWidthsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_widths_pane_finalize;
  g_type_ensure (CW_TYPE_RULER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/editors/file/cw-widths-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CwWidthsPane, ruler);
  gtk_widget_class_bind_template_child (widget_class, CwWidthsPane, propose_button);
  gtk_widget_class_bind_template_child (widget_class, CwWidthsPane, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, propose_cb);
  gtk_widget_class_bind_template_callback (widget_class, cw_ruler_add);
  gtk_widget_class_bind_template_callback (widget_class, cw_ruler_remove);
}

static void
cw_widths_pane_init (CwWidthsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (GTK_WIDGET (self));
}

CwWidthsPane *
cw_widths_pane_new (CwDocument *document, CwReadNode *node)
{
  CwWidthsPane *self = g_object_new (CW_TYPE_WIDTHS_PANE, NULL);

  self->document = g_object_ref (document);
  self->node = g_object_ref (node);
  g_signal_connect_object (node, "notify::widths", G_CALLBACK (widths_changed_cb), self,
                           G_CONNECT_SWAPPED);
  widths_changed_cb (self);
  return self;
}
