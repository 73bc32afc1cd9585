#include "config.h"

#include "values/cw-split-layout.h"

#define PERCENT_KEY "end-percent"
#define CHARS_KEY "end-chars"

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  int start, end;

  gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, -1, &start, NULL, NULL,
                      NULL);
  gtk_widget_measure (gtk_widget_get_last_child (widget), orientation, -1, &end, NULL, NULL, NULL);
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? start + end : MAX (start, end);
}

static int
get_widest_end (GtkWidget *widget)
{
  int chars = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (widget), CHARS_KEY));
  if (chars == 0)
    return G_MAXINT;

  PangoFontMetrics *metrics =
      pango_context_get_metrics (gtk_widget_get_pango_context (widget), NULL, NULL);
  int width = chars * PANGO_PIXELS_CEIL (pango_font_metrics_get_approximate_digit_width (metrics));
  pango_font_metrics_unref (metrics);
  return width;
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *start = gtk_widget_get_first_child (widget), *end = gtk_widget_get_last_child (widget);
  int percent = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (widget), PERCENT_KEY));
  gboolean rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int least_start, least_end, natural_end;

  gtk_widget_measure (start, GTK_ORIENTATION_HORIZONTAL, -1, &least_start, NULL, NULL, NULL);
  gtk_widget_measure (end, GTK_ORIENTATION_HORIZONTAL, -1, &least_end, &natural_end, NULL, NULL);

  int wanted = percent > 0 ? MIN (width * percent / 100, get_widest_end (widget)) : natural_end;
  int end_width = MAX (least_end, MIN (wanted, width - least_start));
  int start_width = MAX (least_start, width - end_width);
  gtk_widget_size_allocate (start, &(GtkAllocation){ rtl ? end_width : 0, 0, start_width, height },
                            -1);
  gtk_widget_size_allocate (end, &(GtkAllocation){ rtl ? 0 : start_width, 0, end_width, height },
                            -1);
}

void
cw_widget_set_split (GtkWidget *widget, int end_percent, int end_chars)
{
  if (!GTK_IS_CUSTOM_LAYOUT (gtk_widget_get_layout_manager (widget)))
    gtk_widget_set_layout_manager (widget, gtk_custom_layout_new (NULL, measure, allocate));
  if (end_percent == GPOINTER_TO_INT (g_object_get_data (G_OBJECT (widget), PERCENT_KEY)) &&
      end_chars == GPOINTER_TO_INT (g_object_get_data (G_OBJECT (widget), CHARS_KEY)))
    return;
  g_object_set_data (G_OBJECT (widget), CHARS_KEY, GINT_TO_POINTER (end_chars));
  g_object_set_data (G_OBJECT (widget), PERCENT_KEY, GINT_TO_POINTER (end_percent));
  gtk_widget_queue_resize (widget);
}
