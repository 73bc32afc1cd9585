#pragma once

#include "formats/workbook/traces/cw-old-values.h"
#include "formats/workbook/xlsx/cw-xlsx.h"

/* Where a workbook names replaced values outside its cells' values: in comments, formulas and all
 * else that people wrote, and that a copy therefore cannot clear for them. */
typedef struct _CwMentions CwMentions;

CwMentions *cw_mentions_new (const CwOldValues *old_values);
void cw_mentions_free (CwMentions *self);

/* What follows is in the sheet or the part called @name, which lasts until the next. */
void cw_mentions_enter (CwMentions *self, const char *name);

/* Their data is the CwMentions. */
extern const CwXmlHandlers cw_mentions_handlers;

void cw_mentions_add_formula (CwMentions *self, guint32 row, guint32 column, CwText formula);

/* Searches the parts of @copy, the finished copy of @xlsx, other than its sheets. Then fails if a
 * telling value is mentioned that none of its cells holds. Takes over @copy. */
gboolean cw_mentions_check (CwMentions *self, const CwXlsx *xlsx, CwPackage *copy,
                            GCancellable *cancellable, GError **error);

/* After that, warns of a formula or a list that names one that is not telling, such as “yes”. */
void cw_mentions_remark (const CwMentions *self, const char *file, GPtrArray *problems);

/* Returns: (transfer full): what a link's @address says, without its scheme and escapes */
char *cw_address_get_words (const char *address);
