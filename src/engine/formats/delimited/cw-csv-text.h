#pragma once

#include "io/cw-source.h"
#include "table/cw-table.h"

/* A CSV file's whole text in memory, in UTF-8 whatever the options say. Messages call it @name. */
CwSource *cw_csv_text_open (GBytes *text, const char *name, const CwReadOptions *options,
                            const CwSourceNeeds *needs, GCancellable *cancellable, GError **error);

/* Makes @text, which @source has read as @before, hold the rows @after. Their @origins are rows of
 * @before, in order, or G_MAXUINT for new ones. Every byte stays but those of the cells that
 * differ and of the rows that have gone. @after may have more columns. Returns: (transfer full) */
GBytes *cw_csv_text_rewrite (GBytes *text, const CwSource *source, const CwTable *before,
                             const CwTable *after, const guint *origins);
