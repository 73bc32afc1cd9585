#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "canvas/cw-canvas-page.h"
#include "cw-error.h"
#include "preview/cw-preview-pane.h"
#include "widgets/cw-widget-util.h"

#define CANVAS_SHARE 0.6

struct _CwCanvasPage
{
  AdwBin parent_instance;
  CwDocument *document;
  CwNodeStates *states;
  CwCanvas *canvas;
  CwPreviewer *previewer;
  gboolean divided;

  GtkPaned *paned;
  GtkOverlay *overlay;
  GtkWidget *empty_hint;
  GtkWidget *toolbar;
  GtkMenuButton *add_button;
  GtkLabel *zoom_label;
  CwPreviewPane *preview_pane;
};

G_DEFINE_FINAL_TYPE (CwCanvasPage, cw_canvas_page, ADW_TYPE_BIN)

static guint edit_signal;

static void
previewed_cb (CwCanvasPage *self, GParamSpec *pspec, CwPreviewer *previewer)
{
  CwPreview *preview = cw_previewer_get_preview (previewer);

  if (preview != NULL && !cw_previewer_get_busy (previewer))
    cw_node_states_add_error (self->states, cw_problems_first_error (preview->problems));
}

/* While an editor covers the page, its preview would only slow the editor's own. */
static void
update_preview (CwCanvasPage *self)
{
  CwNode *node = cw_canvas_get_selected (self->canvas);

  g_clear_object (&self->previewer);
  if (node != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      self->previewer = cw_previewer_new (self->document, node);
      g_signal_connect_object (self->previewer, "notify", G_CALLBACK (previewed_cb), self,
                               G_CONNECT_SWAPPED);
    }
  cw_preview_pane_set_previewer (self->preview_pane, self->previewer);
}

static void
mapped_changed_cb (CwCanvasPage *self)
{
  cw_node_states_set_active (self->states, gtk_widget_get_mapped (GTK_WIDGET (self)));
  update_preview (self);
}

static void
update_zoom (CwCanvasPage *self)
{
  /* Translators: the zoom level */
  g_autofree char *text =
      g_strdup_printf (_ ("%d%%"), (int) round (100 * cw_canvas_get_zoom (self->canvas)));

  gtk_label_set_text (self->zoom_label, text);
}

static void
update_hint (CwCanvasPage *self)
{
  gtk_widget_set_visible (self->empty_hint,
                          cw_project_get_n_nodes (cw_document_get_project (self->document)) == 0);
}

static void
paned_sized_cb (CwCanvasPage *self)
{
  if (self->divided)
    return;
  self->divided = TRUE;
  gtk_paned_set_position (self->paned,
                          (int) (CANVAS_SHARE * gtk_widget_get_height (GTK_WIDGET (self))));
}

static void
node_activated_cb (CwCanvasPage *self, CwNode *node)
{
  const GError *problem;

  cw_node_states_get (self->states, node, &problem);
  g_signal_emit (self, edit_signal, 0, node, cw_error_get_place (problem));
}

static void
rule_activated_cb (CwCanvasPage *self, guint column, CwRuleHome home, guint row)
{
  g_autoptr (CwPreview) preview = cw_preview_ref (cw_previewer_get_preview (self->previewer));
  CwPlace place = { .field = cw_preview_find_field (preview, column)->stats->field,
                    .rule = row + 1,
                    .manual = home == CW_HOME_MANUAL,
                    .corrections = home == CW_HOME_CORRECTIONS };

  g_signal_emit (self, edit_signal, 0, cw_previewer_get_node (self->previewer), &place);
}

static gboolean
cw_canvas_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_CANVAS_PAGE (widget)->canvas));
}

static void
cw_canvas_page_finalize (GObject *object)
{
  CwCanvasPage *self = CW_CANVAS_PAGE (object);

  g_clear_object (&self->previewer);
  g_clear_object (&self->states);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (cw_canvas_page_parent_class)->finalize (object);
}

static void
cw_canvas_page_class_init (CwCanvasPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_canvas_page_finalize;
  widget_class->grab_focus = cw_canvas_page_grab_focus;
  edit_signal = g_signal_new ("edit", CW_TYPE_CANVAS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 2, CW_TYPE_NODE, G_TYPE_POINTER);
  g_type_ensure (CW_TYPE_PREVIEW_PANE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/canvas/cw-canvas-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, paned);
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, empty_hint);
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, add_button);
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, zoom_label);
  gtk_widget_class_bind_template_child (widget_class, CwCanvasPage, preview_pane);
  gtk_widget_class_bind_template_callback (widget_class, paned_sized_cb);
  gtk_widget_class_bind_template_callback (widget_class, rule_activated_cb);
}

static void
cw_canvas_page_init (CwCanvasPage *self)
{
  g_autoptr (GMenu) menu = cw_canvas_new_add_menu ("canvas.add");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->add_button, G_MENU_MODEL (menu));
  cw_widget_name_buttons (GTK_WIDGET (self->toolbar));
}

static void
follow (CwCanvasPage *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

CwCanvasPage *
cw_canvas_page_new (CwRunController *controller)
{
  CwCanvasPage *self = g_object_new (CW_TYPE_CANVAS_PAGE, NULL);
  CwProject *project;

  self->document = g_object_ref (cw_run_controller_get_document (controller));
  self->states = cw_node_states_new (controller);
  self->canvas = cw_canvas_new (self->document, self->states);
  project = cw_document_get_project (self->document);
  cw_canvas_set_toolbar (self->canvas, self->toolbar);
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->canvas));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas",
                                  cw_canvas_get_actions (self->canvas));
  for (guint i = cw_project_get_n_nodes (project); i-- > 0;)
    if (cw_node_takes_tables (cw_project_get_node (project, i)))
      cw_canvas_select (self->canvas, cw_project_get_node (project, i));

  follow (self, self->canvas, "selection-changed", G_CALLBACK (update_preview));
  follow (self, self->canvas, "zoom-changed", G_CALLBACK (update_zoom));
  follow (self, self->canvas, "node-activated", G_CALLBACK (node_activated_cb));
  follow (self, project, "changed", G_CALLBACK (update_hint));
  follow (self, self, "map", G_CALLBACK (mapped_changed_cb));
  follow (self, self, "unmap", G_CALLBACK (mapped_changed_cb));
  update_zoom (self);
  update_hint (self);
  return self;
}

CwCanvas *
cw_canvas_page_get_canvas (CwCanvasPage *self)
{
  return self->canvas;
}
