#pragma once

#include "table/cw-key-set.h"

/* A row's claim to the slots from start up to, and not including, end. In a list of spans the
 * earlier claim wins. */
typedef struct
{
  guint32 start;
  guint32 end;
  gint32 row;
} CwSpan;

/* Writes the row that wins each slot, or CW_NONE, to @winners. */
void cw_spans_paint (const CwSpan *spans, guint n, guint n_slots, gint32 *winners);

/* Finds the winners for a few spans among many slots, by merging neighbouring slots that lie in the
 * same spans. Zeroed memory is ready for use, and can be used again. */
typedef struct
{
  guint n_slots;
  guint32 *starts; /* where each merged slot starts */
  gint32 *winners;
  CwSpan *spans; /* in merged slots */

  /*< private >*/
  gpointer items;
  guint room;
} CwCanvas;

void cw_canvas_paint (CwCanvas *canvas, const CwSpan *spans, guint n);
void cw_canvas_clear (CwCanvas *canvas);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwCanvas, cw_canvas_clear)
