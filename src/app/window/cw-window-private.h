#pragma once

#include "canvas/cw-canvas-page.h"
#include "cw-error.h"
#include "window/cw-run-bar.h"
#include "window/cw-window.h"

G_BEGIN_DECLS

struct _CwWindow
{
  AdwApplicationWindow parent_instance;
  GSettings *settings;
  GCancellable *cancellable; /* cancelled as the window closes or reloads */
  guint n_opening;
  gboolean close_when_saved;

  CwDocument *document;
  CwRunController *controller;
  CwCanvasPage *canvas_page;
  GtkWidget *editor;
  CwNode *edited; /* the editor's */
  AdwToast *toast;

  AdwWindowTitle *window_title;
  GtkWidget *back_button;
  GtkWidget *history_buttons;
  GtkWidget *document_buttons;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkWidget *welcome;
  GtkWidget *opening_page;
  CwRunBar *run_bar;
  GMenu *recent_menu;
  GMenu *example_menu;
};

static inline CwProject *
cw_window_get_project (CwWindow *self)
{
  return cw_document_get_project (self->document);
}

/* cw-window.c */
void cw_window_set_document (CwWindow *self, CwDocument *document);
void cw_window_turn_to (CwWindow *self, GtkWidget *page);

/* @place is (nullable). */
void cw_window_edit (CwWindow *self, CwNode *node, const CwPlace *place);

/* @node is (nullable). */
void cw_window_show_on_canvas (CwWindow *self, CwNode *node);

/* Shows plain @text in place of the toast before it.
 * Returns: (transfer none) */
AdwToast *cw_window_toast (CwWindow *self, const char *text);

/* cw-window-open.c */
void cw_window_init_opening (CwWindow *self);

/* cw-window-save.c */
void cw_window_init_saving (CwWindow *self);

/* cw-window-undo.c */
void cw_window_init_undoing (CwWindow *self);

G_END_DECLS
