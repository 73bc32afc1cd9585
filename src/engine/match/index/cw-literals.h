#pragma once

#include "table/cw-key-set.h"

/* Says which of many patterns are worth trying on a text, from a piece of literal text that each
 * of them needs. Patterns are numbered, and added, in rising order.
 * Any thread may search, once all are added. */
typedef struct _CwLiterals CwLiterals;

CwLiterals *cw_literals_new (gsize expected);
void cw_literals_free (CwLiterals *literals);

/* One of the literals of which @pattern needs any one. An empty literal is in every text. */
void cw_literals_add (CwLiterals *literals, guint32 pattern, CwText literal, gboolean at_start);

/* The patterns worth trying, in rising order. Zeroed memory is ready for use. */
typedef struct
{
  guint32 *found;
  gsize n_found, room, next_found;
  const guint32 *always, *always_end;
} CwCandidates;

void cw_literals_find (CwLiterals *literals, CwText text, CwCandidates *candidates);

static inline gint32
cw_candidates_next (CwCandidates *candidates)
{
  guint32 found = candidates->next_found < candidates->n_found
                      ? candidates->found[candidates->next_found]
                      : G_MAXUINT32;
  guint32 always = candidates->always != candidates->always_end ? *candidates->always : G_MAXUINT32;
  if (always < found)
    return *candidates->always++;
  candidates->next_found++;
  return found;
}

static inline void
cw_candidates_clear (CwCandidates *candidates)
{
  g_clear_pointer (&candidates->found, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwCandidates, cw_candidates_clear)
