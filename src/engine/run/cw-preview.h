#pragma once

#include "io/cw-file-options.h"
#include "plan/cw-cache.h"
#include "project/cw-project.h"
#include "run/cw-report.h"

/* A node's first rows, made from the same plan as a run. It goes as far as it can: a field with an
 * error is left as it is and has no CwFieldPreview, and the error is among the problems.
 *
 * The three tables have the same rows, also where a step repeats or drops some:
 * cw_table_get_row_map() leads from them to the source's. Immutable. */
typedef struct
{
  CwTable *input;     /* (nullable): a Replace or write node's input */
  CwTable *output;    /* (nullable): for a read node that fails, the rows before the fault */
  CwTable *passed_on; /* (nullable): the output, after a Replace node's "columns" */
  gboolean complete;  /* these are all the rows there are */
  CwDialect dialect;  /* of the file that the rows come from */
  guint n_ports;
  CwTable **ports; /* each port's whole table, or NULL where it is not fed or cannot be read */
  GPtrArray
      *table_edits;    /* (element-type CwTableEdits): the project's, as those tables have them */
  GPtrArray *fields;   /* (element-type CwFieldPreview) */
  GPtrArray *problems; /* (element-type GError): of this node and those that feed it */
  CwKeyGroups key_groups; /* of a read or write node: the keys that apply to its file */
  gboolean
      adds_last; /* of a Replace node: its added columns go last in a workbook that is written */
} CwPreview;

#define CW_TYPE_PREVIEW (cw_preview_get_type ())
GType cw_preview_get_type (void);

/* Fails only when cancelled. @node is an id, and @cache is (nullable). */
CwPreview *cw_preview_new (CwProject *project, CwCache *cache, const char *node, guint max_rows,
                           GCancellable *cancellable, GError **error);

/* A Replace node's preview of these rows of its @input, in place of the first ones. Where their
 * columns are not the input's, it has no rows. A last one for a field that the input lacks is
 * dropped. */
CwPreview *cw_preview_new_of_rows (CwProject *project, CwCache *cache, const char *node,
                                   CwTable *input, GCancellable *cancellable, GError **error);

CwPreview *cw_preview_ref (CwPreview *preview);
void cw_preview_unref (CwPreview *preview);

/* Returns: (transfer none) (nullable) */
const CwFieldPreview *cw_preview_find_field (const CwPreview *preview, guint input_column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPreview, cw_preview_unref)
