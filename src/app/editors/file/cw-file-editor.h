#pragma once

#include "editors/cw-editor.h"
#include "editors/cw-settings.h"
#include "editors/file/cw-file-jobs.h"
#include "editors/file/cw-file-view.h"
#include "run/cw-preview.h"

/* What the read and write editors share: a form bound to the node, with a row for the file and the
 * problems beside their settings, and a live view of the rows. */
#define CW_TYPE_FILE_EDITOR (cw_file_editor_get_type ())
G_DECLARE_DERIVABLE_TYPE (CwFileEditor, cw_file_editor, CW, FILE_EDITOR, AdwBin)

struct _CwFileEditorClass
{
  AdwBinClass parent_class;

  /* (nullable): follows each new preview, before its rows and @problems are shown. It may add to
   * those. */
  void (*show_preview) (CwFileEditor *self, CwPreview *preview, GPtrArray *problems);

  /* Offers the sheets or tables that have been found. */
  void (*show_contents) (CwFileEditor *self, const CwContents *contents);

  /* (nullable): leads to a place that is no row of the form; returns FALSE if it is not there */
  gboolean (*reveal) (CwFileEditor *self, const CwPlace *place);
};

/* The subclass's template fills the internal children "places_button", "file_group", "form" and
 * "panes". Its objects with the ids "encoding_row" and "delimiter_row" are bound with this. */
void cw_file_editor_class_bind_children (CwFileEditorClass *klass);

void cw_file_editor_start (CwFileEditor *self, CwDocument *document, CwNode *node);

/* Shows the last preview anew, for a subclass that has more to say of it. */
void cw_file_editor_show_again (CwFileEditor *self);

CwDocument *cw_file_editor_get_document (CwFileEditor *self);
CwNode *cw_file_editor_get_node (CwFileEditor *self);
CwSettings *cw_file_editor_get_settings (CwFileEditor *self);
CwKeyGroups cw_file_editor_get_key_groups (CwFileEditor *self);

/* Cancelled when the editor goes. */
GCancellable *cw_file_editor_get_cancellable (CwFileEditor *self);

CwGrid *cw_file_editor_get_grid (CwFileEditor *self);
