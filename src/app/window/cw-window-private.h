#pragma once

#include "canvas/cw-canvas-page.h"
#include "cw-error.h"
#include "setup/cw-import.h"
#include "widgets/cw-task.h"
#include "window/cw-note-bar.h"
#include "window/cw-run-bar.h"
#include "window/cw-window.h"

struct _CwWindow
{
  AdwApplicationWindow parent_instance;
  GSettings *settings;
  GCancellable *cancellable; /* cancelled as the window closes or reloads */
  guint n_opening;
  gboolean close_when_saved;
  gboolean run_when_located;

  CwDocument *document;
  CwRunController *controller;
  CwCanvasPage *canvas_page;
  GtkWidget *editor;
  CwNode *edited;   /* the editor's */
  CwNode *way_back; /* (nullable): the Replace node from which a link led to that */
  char *way_back_field;
  AdwToast *toast;
  CwTask *trying;       /* (nullable): the offer of a table */
  CwNode *choosing_for; /* (nullable): that the last chooser was opened for */

  gboolean checking; /* what to ask before a run */
  guint64 checked_revision;
  GPtrArray *questions; /* (nullable) (element-type GError): still to be settled */

  AdwWindowTitle *window_title;
  GtkWidget *back_button;
  GtkWidget *history_buttons;
  GtkWidget *document_buttons;
  GtkLabel *run_label;
  GtkWidget *run_button;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkWidget *welcome;
  GtkWidget *opening_page;
  CwNoteBar *note_bar;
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
void cw_window_set_visible_page (CwWindow *self, GtkWidget *page);

/* @place is (nullable). */
void cw_window_edit (CwWindow *self, CwNode *node, const CwPlace *place);

/* @node is (nullable). */
void cw_window_show_on_canvas (CwWindow *self, CwNode *node);

/* Shows plain @text in place of the toast before it.
 * Returns: (transfer none) */
AdwToast *cw_window_toast (CwWindow *self, const char *text);

/* The same for a toast that waits for a decision, and so does not expire. */
AdwToast *cw_window_offer (CwWindow *self, const char *text);

/* cw-window-open.c */
void cw_window_init_opening (CwWindow *self);
void cw_window_count_opening (CwWindow *self, int change);
void cw_window_report_not_opened (CwWindow *self, const char *path, const GError *error);

/* Returns: (transfer none): the window that has it */
CwWindow *cw_window_host_project (CwWindow *self, CwProject *project);

/* Asks for a folder, and points the nodes whose files are missing or out of reach there. */
void cw_window_locate (CwWindow *self, gboolean then_run);

/* cw-window-import.c; @target is for a table, and @point, on the canvas, is (nullable). */
void cw_window_init_importing (CwWindow *self);
void cw_window_import (CwWindow *self, const char *path, CwImportRole role, CwNode *target);
void cw_window_add_data (CwWindow *self, const char *path, const graphene_point_t *point);

/* cw-window-offer.c: tells of the table that @import has added, and offers it to its field. */
void cw_window_offer_table (CwWindow *self, CwImport *import);

/* cw-window-swap.c */
void cw_window_init_swapping (CwWindow *self);
void cw_window_use_file (CwWindow *self, CwNode *node, const char *path);

/* cw-window-run.c: runs, after asking about any file that would be lost or overwritten. */
void cw_window_run (CwWindow *self);

/* Goes on with those questions. */
void cw_window_ask_before_run (CwWindow *self);

/* cw-window-save.c */
void cw_window_init_saving (CwWindow *self);

/* cw-window-undo.c */
void cw_window_init_undoing (CwWindow *self);
