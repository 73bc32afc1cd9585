#include "config.h"

#include "values/cw-review.h"

G_DEFINE_INTERFACE (CwReview, cw_review, GTK_TYPE_WIDGET)

static void
cw_review_default_init (CwReviewInterface *iface)
{
  static const char *const signals[] = { "changed", "activated" };

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], CW_TYPE_REVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
}

void
cw_review_emit_changed (gpointer self)
{
  g_signal_emit_by_name (self, "changed");
}

void
cw_review_emit_activated (gpointer self)
{
  g_signal_emit_by_name (self, "activated");
}
