#pragma once

#include "editors/cw-editor.h"
#include "editors/cw-settings.h"
#include "editors/file/cw-file-jobs.h"
#include "editors/file/cw-file-view.h"
#include "preview/cw-previewer.h"

/* What the read and write editors share: a form bound to the node, with a row for the file and the
 * problems beside their settings, and a live view of the rows. */
typedef struct
{
  AdwBin parent_instance;

  CwPreviewer *previewer;
  CwDocument *document; /* these three are borrowed from the previewer */
  CwProject *project;
  CwNode *node;
  CwSettings *settings;
  CwKeyGroups groups;
  GCancellable *cancellable; /* cancelled when the editor goes */
  GError *error;             /* the one on show */
  guint64 wanted_row;        /* from 1: to select once there are rows */
  char *listed;              /* the path and schema whose tables were last listed */
  CwTask *listing, *sampling;

  /* A subclass's template fills the first four, as internal children. */
  GtkWidget *places_button;
  AdwPreferencesGroup *file_group;
  GtkWidget *form;
  GtkWidget *panes;
  AdwActionRow *path;
  CwFileView *view;
} CwFileEditor;

typedef struct
{
  AdwBinClass parent_class;

  /* (nullable): follows each new preview, before its rows and @problems are shown. It may add to
   * those. */
  void (*show_preview) (CwFileEditor *self, CwPreview *preview, GPtrArray *problems);

  /* Offers the sheets or tables that have been found. */
  void (*show_contents) (CwFileEditor *self, const CwContents *contents);

  /* (nullable): leads to a place that is no row of the form; returns FALSE if it is not there */
  gboolean (*reveal) (CwFileEditor *self, const CwPlace *place);
} CwFileEditorClass;

#define CW_TYPE_FILE_EDITOR (cw_file_editor_get_type ())
#define CW_FILE_EDITOR(self) G_TYPE_CHECK_INSTANCE_CAST (self, CW_TYPE_FILE_EDITOR, CwFileEditor)
GType cw_file_editor_get_type (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwFileEditor, g_object_unref)

void cw_file_editor_start (CwFileEditor *self, CwDocument *document, CwNode *node);

/* Shows the latest preview, if there is one. */
void cw_file_editor_refresh (CwFileEditor *self);
