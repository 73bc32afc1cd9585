#pragma once

#include "table/cw-key-set.h"

G_BEGIN_DECLS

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

/* Paints spans that are few for the slots they lie among, by merging the slots that no span tells
 * apart. Zeroed memory is a canvas; it may be painted again and again. */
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

G_END_DECLS
