#pragma once

#include "formats/workbook/patch/cw-patch.h"

/* What stands round the edited sheet's cells. Each of these starts zeroed but for its patch, and is
 * given the elements of a part as that is copied. Where one returns TRUE, the element can name no
 * replaced value in the copy. */

/* Sees to it that new cells show, and fails where a merged range would cover one. */
typedef struct
{
  CwPatch *patch;
  gboolean hidden_by_default;
  guint32 next; /* the first column that no <col> has had yet */
} CwColumnPatch;

void cw_column_patch_start (CwColumnPatch *self, CwXml *xml, const char *name,
                            const char **attributes);
void cw_column_patch_end (CwColumnPatch *self, CwXml *xml, const char *name);

/* Widens a filter, and drops those of its conditions that the new values make void. */
typedef struct
{
  CwPatch *patch;
  const CwXlsxTable *table; /* (nullable): whose filter it is */
  CwCellRange range;        /* as it was */
  guint32 right;            /* as it becomes */
  gboolean in_changed;      /* a column's conditions */
  gboolean is_void;
  guint64 start; /* of those */
} CwFilterPatch;

gboolean cw_filter_patch_start (CwFilterPatch *self, CwXml *xml, const char *name,
                                const char **attributes);
void cw_filter_patch_end (CwFilterPatch *self, CwXml *xml, const char *name);

/* Drops the links of recoded cells that give the old value away. */
typedef struct
{
  CwPatch *patch;
  GArray *relations;
  GHashTable *by_id;
  GHashTable *dropped, *kept; /* ids */
  char *list_start;           /* (nullable): the tag, until a link is kept */
} CwLinkPatch;

gboolean cw_link_patch_start (CwLinkPatch *self, CwXml *xml, const char *name,
                              const char **attributes);
void cw_link_patch_end (CwLinkPatch *self, CwXml *xml, const char *name);

/* After the sheet: drops their addresses. */
gboolean cw_link_patch_finish (CwLinkPatch *self, GError **error);
void cw_link_patch_clear (CwLinkPatch *self);
