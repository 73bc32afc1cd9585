#pragma once

#include <gtk/gtk.h>

/* What every GtkScrollable needs: its four properties, a new allocation when it is scrolled, and
 * children that go when it does. */
#define CW_TYPE_SCROLLABLE (cw_scrollable_get_type ())
G_DECLARE_DERIVABLE_TYPE (CwScrollable, cw_scrollable, CW, SCROLLABLE, GtkWidget)

struct _CwScrollableClass
{
  GtkWidgetClass parent_class;

  /* (nullable): called on scrolling, before the new allocation */
  void (*scrolled) (CwScrollable *self);
};

double cw_scrollable_get_offset (CwScrollable *self, GtkOrientation orientation);

/* Sets the @size of the contents and the @page in view. Unless @start is negative, scrolls as
 * little as shows the range from @start to @end or, if that is too long, its start. */
void cw_scrollable_configure (CwScrollable *self, GtkOrientation orientation, double size,
                              double page, double start, double end);

/* Asks for a new allocation and a new drawing. */
void cw_scrollable_refresh (gpointer self);
