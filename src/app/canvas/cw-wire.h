#pragma once

#include <gtk/gtk.h>

/* A curve that leaves an output to the right and enters an input from the left. */
typedef struct
{
  graphene_point_t points[4];
} CwWire;

CwWire cw_wire_between (graphene_point_t output, graphene_point_t input, double zoom);

/* Adds the curve to the path of @cr. */
void cw_wire_trace (const CwWire *wire, cairo_t *cr);

gboolean cw_wire_passes (const CwWire *wire, graphene_point_t point, double reach);
