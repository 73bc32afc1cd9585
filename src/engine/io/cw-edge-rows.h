#pragma once

#include "io/cw-source.h"

/* Checks that what under_header and footer set aside is no ordinary record, and says what it was.
 */

#define CW_MAX_EDGE_RECORDS 1000

CwEdgeRows *cw_edge_rows_new (const CwReadOptions *options);
void cw_edge_rows_free (CwEdgeRows *edges);

/* Forgets the reading before. */
void cw_edge_rows_reset (CwEdgeRows *edges);

/* Looks at each batch of @source, once it is settled and counted. It lists the closing lines of
 * @rows, and gives them an error where a record was set aside or the file is cut off. */
void cw_edge_rows_watch (CwEdgeRows *edges, const CwSource *source, CwRows *rows);

/* Whether the error of @rows lies before them, and not after them as others do. */
gboolean cw_edge_rows_fault_precedes (const CwRows *rows);
void cw_edge_rows_remark (const CwEdgeRows *edges, GPtrArray *problems);

/* Adds to the message of @error the key that would set a record aside, where it starts as comments
 * do or is near an end. @n_after is G_MAXUINT64 where the end is not in sight. */
void cw_edge_rows_advise (GError *error, CwText start, guint64 n_before, guint64 n_after);

/* The same for a @row of the batch that @source has just settled. */
void cw_edge_rows_advise_on_row (GError *error, const CwSource *source, const CwRows *rows,
                                 guint row);

/* Returns: (transfer full): a sentence for an error in a file whose lines start with "#" */
char *cw_edge_rows_advise_comment (void);
