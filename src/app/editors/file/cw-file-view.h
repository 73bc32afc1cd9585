#pragma once

#include <adwaita.h>

#include "project/cw-project.h"
#include "widgets/grid/cw-grid.h"

/* The middle of a file's editor: its first rows, or why there are none. Its buttons activate
 * the editor's actions. */
#define CW_TYPE_FILE_VIEW (cw_file_view_get_type ())
G_DECLARE_FINAL_TYPE (CwFileView, cw_file_view, CW, FILE_VIEW, AdwBin)

typedef struct
{
  CwProject *project;
  CwTable *table; /* (nullable) */
  gboolean complete;
  const GError *error;    /* (nullable) */
  gboolean in_run_bar;    /* the run bar shows the error, so no notice does */
  const char *mend_label; /* (nullable): of the button that leads on from the error */
  const char *remarks;    /* the warnings that no setting shows, one a line */
} CwFileState;

CwGrid *cw_file_view_get_grid (CwFileView *self);
void cw_file_view_show (CwFileView *self, const CwFileState *state);

/* In place of rows: an invitation to locate the file at @path, or for NULL to choose one. */
void cw_file_view_show_no_file (CwFileView *self, const char *path);

/* In place of rows: a line in several encodings, to pick from.
 * @samples: (element-type CwEncodingSample) */
void cw_file_view_show_encodings (CwFileView *self, GArray *samples);
