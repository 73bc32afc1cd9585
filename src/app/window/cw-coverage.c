#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-wording.h"
#include "widgets/cw-widget-util.h"
#include "window/cw-coverage.h"

/* A codebook has hundreds of fields: those that need attention come first. */
#define MAX_LISTED 50

struct _CwCoverage
{
  AdwBin parent_instance;
  CwReport *report;
  GArray *n_new;

  GtkMenuButton *button;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE (CwCoverage, cw_coverage, ADW_TYPE_BIN)

static guint values_activated_signal;

static guint
count_unmatched (const CwFieldStats *stats)
{
  guint n = 0;

  if (stats->unmatched != NULL)
    cw_value_counts_get (stats->unmatched, &n);
  return n;
}

static double
get_share (const CwFieldStats *stats)
{
  return stats->other == 0 ? 1 : (double) stats->matched / (double) (stats->matched + stats->other);
}

/* Rounded down, so that it never reads 100% while a cell is unmatched. */
static char *
dup_share_text (double share)
{
  /* Translators: the share of the cells that a rule matched */
  return g_strdup_printf (_ ("%d%% Matched"), MIN ((int) (share * 100), share < 1 ? 99 : 100));
}

static char *
dup_new_text (guint64 n)
{
  g_autofree char *count = cw_count_dup_text (n);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s New Value", "%s New Values", n), count);
}

static char *
dup_unmatched_text (const CwFieldStats *stats)
{
  guint n = count_unmatched (stats);
  g_autofree char *number = cw_count_dup_text (n);
  g_autofree char *count =
      g_strconcat (number, cw_value_counts_is_partial (stats->unmatched) ? "+" : "", NULL);

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s Unmatched Value", "%s Unmatched Values", n), count);
}

static void
show_action (GtkWidget *widget, const char *action, GVariant *index)
{
  CwCoverage *self = CW_COVERAGE (widget);
  const CwFieldStats *stats = self->report->fields->pdata[g_variant_get_uint32 (index)];
  CwPlace place = { .node = stats->node,
                    .field = stats->field,
                    .setting = g_str_equal (action, "coverage.new") ? "new" : "unmatched" };

  gtk_menu_button_popdown (self->button);
  g_signal_emit (self, values_activated_signal, 0, &place);
}

static GtkWidget *
new_link (char *label, const char *action, guint index)
{
  g_autofree char *text = label;
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", text, "action-target",
                                    g_variant_new_uint32 (index), "action-name", action, NULL);

  gtk_widget_add_css_class (button, "flat");
  if (g_str_equal (action, "coverage.new"))
    gtk_widget_add_css_class (button, "accent");
  return button;
}

static void
add_row (CwCoverage *self, GtkGrid *grid, int row, guint index, CwProject *project)
{
  const CwFieldStats *stats = self->report->fields->pdata[index];
  CwNode *node = cw_project_find_node (project, stats->node);
  g_autofree char *node_name = node != NULL ? cw_node_dup_display_name (node) : NULL;
  g_autofree char *share = dup_share_text (get_share (stats));
  guint n_new = g_array_index (self->n_new, guint, index);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "label", stats->field, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, "height-request",
                                  34, "tooltip-text", node_name, NULL);
  GtkWidget *bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", get_share (stats), "valign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkWidget *figure = g_object_new (GTK_TYPE_LABEL, "label", share, "xalign", 1.0, NULL);

  gtk_widget_add_css_class (name, "heading");
  gtk_widget_add_css_class (figure, "numeric");
  cw_widget_set_label (bar, "%s", stats->field);
  gtk_grid_attach (grid, name, 0, row, 1, 1);
  gtk_grid_attach (grid, bar, 1, row, 1, 1);
  gtk_grid_attach (grid, figure, 2, row, 1, 1);
  if (count_unmatched (stats) > 0)
    gtk_grid_attach (grid, new_link (dup_unmatched_text (stats), "coverage.unmatched", index), 3,
                     row, 1, 1);
  if (n_new > 0)
    gtk_grid_attach (grid, new_link (dup_new_text (n_new), "coverage.new", index), 4, row, 1, 1);
}

static int
compare_fields (gconstpointer a, gconstpointer b, gpointer user_data)
{
  CwCoverage *self = user_data;
  guint i = *(const guint *) a;
  guint k = *(const guint *) b;
  double one =
      get_share (self->report->fields->pdata[i]) - (g_array_index (self->n_new, guint, i) > 0);
  double other =
      get_share (self->report->fields->pdata[k]) - (g_array_index (self->n_new, guint, k) > 0);

  return (one > other) - (one < other);
}

void
cw_coverage_show (CwCoverage *self, const CwRunOutcome *outcome, CwProject *project)
{
  GPtrArray *fields = outcome->report->fields;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, NULL);
  CwFieldStats all = { 0 };
  guint64 n_new = 0;
  g_autofree char *share = NULL;
  g_autofree char *news = NULL;
  g_autofree char *label = NULL;

  g_clear_pointer (&self->report, cw_report_unref);
  self->report = cw_report_ref (outcome->report);
  g_array_append_vals (g_array_set_size (self->n_new, 0), outcome->n_new, fields->len);
  for (guint i = 0; i < fields->len; i++)
    {
      const CwFieldStats *stats = fields->pdata[i];

      all.matched += stats->matched;
      all.other += stats->other;
      n_new += outcome->n_new[i];
      g_array_append_val (order, i);
    }
  g_array_sort_with_data (order, compare_fields, self);
  for (guint i = 0; i < MIN (order->len, MAX_LISTED); i++)
    add_row (self, grid, (int) i, g_array_index (order, guint, i), project);
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (grid));

  share = dup_share_text (get_share (&all));
  news = n_new > 0 ? dup_new_text (n_new) : NULL;
  label = g_strjoin (" · ", share, news, NULL);
  gtk_menu_button_set_label (self->button, label);
  cw_widget_set_label (self->button, "%s", label);
  cw_widget_set_class (self->button, "accent", n_new > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), fields->len > 0);
}

static void
cw_coverage_finalize (GObject *object)
{
  CwCoverage *self = CW_COVERAGE (object);

  g_clear_pointer (&self->report, cw_report_unref);
  g_array_unref (self->n_new);
  G_OBJECT_CLASS (cw_coverage_parent_class)->finalize (object);
}

static void
cw_coverage_class_init (CwCoverageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_coverage_finalize;
  values_activated_signal = g_signal_new ("values-activated", CW_TYPE_COVERAGE, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_css_name (widget_class, "coverage");
  gtk_widget_class_install_action (widget_class, "coverage.unmatched", "u", show_action);
  gtk_widget_class_install_action (widget_class, "coverage.new", "u", show_action);
}

static void
cw_coverage_init (CwCoverage *self)
{
  self->n_new = g_array_new (FALSE, FALSE, sizeof (guint));
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                                 "max-content-height", 320, NULL);
  self->button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, "popover",
                    g_object_new (GTK_TYPE_POPOVER, "child", self->scroller, NULL), NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
}
