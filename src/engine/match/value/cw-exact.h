#pragma once

#include "match/cw-probe.h"

G_BEGIN_DECLS

/* The value cells of a table: found by equality or, with a precision, by nearness. */
typedef struct _CwExact CwExact;

/* @rules must outlive it, as they must every index. */
CwExact *cw_exact_new (CwRules *rules, CwValue precision, GCancellable *cancellable,
                       GError **error);
void cw_exact_free (CwExact *exact);
gboolean cw_exact_is_empty (const CwExact *exact);

/* Writes each cell's row, or CW_NONE. */
void cw_exact_find (const CwExact *exact, CwProbe *probe, gint32 *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwExact, cw_exact_free)

G_END_DECLS
