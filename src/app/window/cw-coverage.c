#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "run/cw-field-coverage.h"
#include "widgets/cw-widget-util.h"
#include "window/cw-coverage.h"

/* A codebook has hundreds of fields: those that need attention come first. */
#define MAX_LISTED 50

static double
get_share (const CwFieldStats *stats)
{
  return cw_field_stats_get_permille (stats) / 1000.0;
}

/* The share of the first measure, or of the cells where there is none. */
static double
get_amount_share (const CwFieldStats *stats)
{
  const CwMeasureSums *measure = stats->measures;
  return stats->n_measures > 0
             ? (cw_amount_get_permille (&measure->matched, &measure->other) + 0.5) / 1000
             : get_share (stats);
}

static char *
dup_amount_share_text (const CwMeasureSums *measure)
{
  g_autofree char *name = cw_text_excerpt (cw_text (measure->name));
  g_autofree char *percent = cw_amount_dup_percent (&measure->matched, &measure->other);
  /* Translators: a number, and a column of amounts, such as “cost” */
  return g_strdup_printf (_ ("%s%% of “%s”"), percent, name);
}

static gboolean
has_amount_share (const CwFieldStats *stats)
{
  return stats->n_measures > 0 && !stats->others_stay;
}

static char *
dup_share_text (const CwFieldStats *stats)
{
  if (stats->others_stay)
    return cw_field_stats_describe_changes (stats);

  g_autofree char *percent = cw_field_stats_dup_percent (stats);
  /* Translators: the share of the cells that a rule matched. Begin with the number. */
  return g_strdup_printf (_ ("%s%% Matched"), percent);
}

static char *
dup_new_text (guint n)
{
  /* Translators: it follows a count of values, such as “5 Unmatched Values” */
  return cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u of Them New", "%'u of Them New", n),
                           n);
}

static char *
dup_unmatched_text (const CwFieldStats *stats, guint n)
{
  g_autofree char *count =
      cw_counts_printf ("%'u%s", n, cw_value_counts_is_partial (stats->unmatched) ? "+" : "");

  return g_strdup_printf (
      stats->others_stay
          ? g_dngettext (GETTEXT_PACKAGE, "%s Other Value", "%s Other Values", n)
          : g_dngettext (GETTEXT_PACKAGE, "%s Unmatched Value", "%s Unmatched Values", n),
      count);
}

/* Takes over @label. */
static GtkWidget *
new_link (char *label, guint index, const char *filter)
{
  g_autofree char *text = label;
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", text, "has-frame", FALSE, "action-target",
                    g_variant_new ("(us)", index, filter), "action-name", "run.show-values", NULL);

  cw_widget_set_class (button, "accent", g_str_equal (filter, "new"));
  return button;
}

static GtkWidget *
new_empty_label (gulong n)
{
  g_autofree char *text =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu empty cell", "%'lu empty cells", n), n);

  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "css-classes",
                       (const char *[]){ "dim-label", NULL }, NULL);
}

static void
add_amount_row (GtkGrid *grid, int row, const CwFieldStats *stats)
{
  g_autofree char *share = dup_amount_share_text (stats->measures);
  g_autofree char *sum = cw_amount_dup_rounded (stats->measures->other.sum, stats->measures->type);
  /* Translators: %s is a sum of money */
  g_autofree char *unmatched = g_strdup_printf (_ ("%s Unmatched"), sum);
  GtkWidget *bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", MIN (get_amount_share (stats), 1), "valign",
                    GTK_ALIGN_CENTER, NULL);
  GtkWidget *figure =
      g_object_new (GTK_TYPE_LABEL, "label", share, "xalign", 1.0, "height-request", 28, NULL);

  gtk_widget_add_css_class (figure, "numeric");
  cw_widget_set_label (bar, "%s", stats->measures->name);
  gtk_grid_attach (grid, bar, 1, row, 1, 1);
  gtk_grid_attach (grid, figure, 2, row, 1, 1);
  if (stats->measures->other.size > 0)
    gtk_grid_attach (grid, gtk_label_new (unmatched), 3, row, 1, 1);
}

static void
add_row (const CwRunOutcome *outcome, GtkGrid *grid, int row, guint index, CwProject *project)
{
  const CwFieldStats *stats = outcome->report->fields->pdata[index];
  CwNode *node = cw_project_find_node (project, stats->node);
  g_autofree char *node_name = node != NULL ? cw_node_dup_display_name (node) : NULL;
  g_autofree char *share = dup_share_text (stats);
  guint n_new = outcome->n_new[index], n_unmatched = cw_field_stats_count_unmatched (stats);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "label", stats->field, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, "height-request",
                                  34, "tooltip-text", node_name, NULL);
  GtkWidget *bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", get_share (stats), "visible",
                                 !stats->others_stay, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *figure = g_object_new (GTK_TYPE_LABEL, "label", share, "xalign", 1.0, NULL);

  gtk_widget_add_css_class (name, "heading");
  gtk_widget_add_css_class (figure, "numeric");
  cw_widget_set_label (bar, "%s", stats->field);
  gtk_grid_attach (grid, name, 0, row, 1, 1);
  gtk_grid_attach (grid, bar, 1, row, 1, 1);
  gtk_grid_attach (grid, figure, 2, row, 1, 1);
  if (n_unmatched > 0 && !cw_field_stats_only_tidies (stats))
    gtk_grid_attach (grid, new_link (dup_unmatched_text (stats, n_unmatched), index, "unmatched"),
                     3, row, 1, 1);
  if (n_new > 0)
    gtk_grid_attach (grid, new_link (dup_new_text (n_new), index, "new"), 4, row, 1, 1);
  if (stats->empty > 0)
    gtk_grid_attach (grid, new_empty_label (stats->empty), 5, row, 1, 1);
  if (has_amount_share (stats))
    add_amount_row (grid, row + 1, stats);
}

/* Fields with new values come first, and then the least matched. */
static double
get_rank (const CwRunOutcome *outcome, guint index)
{
  const CwFieldStats *stats = outcome->report->fields->pdata[index];

  return (stats->others_stay ? 1 : get_amount_share (stats)) - 2 * (outcome->n_new[index] > 0);
}

static int
compare_fields (gconstpointer a, gconstpointer b, gpointer outcome)
{
  double one = get_rank (outcome, *(const guint *) a);
  double other = get_rank (outcome, *(const guint *) b);

  return (one > other) - (one < other);
}

static gboolean
keeps_others (const CwReport *report)
{
  for (guint i = 0; i < report->fields->len; i++)
    if (((const CwFieldStats *) report->fields->pdata[i])->others_stay)
      return TRUE;
  return FALSE;
}

/* The worst field speaks for the run, since a mean would hide it. */
static char *
dup_headline (const CwReport *report)
{
  const CwFieldStats *least = cw_report_find_least_matched (report);
  const CwFieldStats *const *fields = (const CwFieldStats *const *) report->fields->pdata;

  if (report->fields->len == 1)
    return dup_share_text (fields[0]);
  if (least != NULL && cw_field_stats_get_permille (least) == 1000 && !keeps_others (report))
    return dup_share_text (least);
  if (least != NULL)
    {
      g_autofree char *name = cw_text_excerpt (cw_text (least->field));
      g_autofree char *percent = cw_field_stats_dup_percent (least);

      /* Translators: a number, and the field that rules matched least. Begin with the number. */
      return g_strdup_printf (_ ("%s%% Matched in “%s”"), percent, name);
    }

  guint n = 0;
  for (guint i = 0; i < report->fields->len; i++)
    n += fields[i]->changed > 0;
  return cw_counts_printf (
      g_dngettext (GETTEXT_PACKAGE, "%'u Field Changed", "%'u Fields Changed", n), n);
}

/* Each part is cut at its own end where room is short, so that both keep their numbers. */
static GtkWidget *
new_face (const char *share, const char *news)
{
  g_autofree char *tail = news != NULL ? g_strconcat (" · ", news, NULL) : NULL;
  const char *parts[] = { share, tail, NULL };
  GtkBox *box = g_object_new (GTK_TYPE_BOX, NULL);

  for (const char **part = parts; *part != NULL; part++)
    gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", *part, "ellipsize",
                                       PANGO_ELLIPSIZE_END, "width-chars", 5, NULL));
  return GTK_WIDGET (box);
}

void
cw_coverage_show (GtkMenuButton *button, const CwRunOutcome *outcome, CwProject *project)
{
  GPtrArray *fields = outcome->report->fields;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, NULL);
  const CwFieldStats *least = NULL; /* of the fields with amounts */
  gulong n_new = 0;
  g_autofree char *share = NULL;
  g_autofree char *news = NULL;
  g_autofree char *label = NULL;

  for (guint i = 0; i < fields->len; i++)
    {
      const CwFieldStats *stats = fields->pdata[i];

      if (has_amount_share (stats) &&
          (least == NULL || get_amount_share (stats) < get_amount_share (least)))
        least = stats;
      n_new += outcome->n_new[i];
      g_array_append_val (order, i);
    }
  g_array_sort_with_data (order, compare_fields, (gpointer) outcome);
  for (guint i = 0; i < MIN (order->len, MAX_LISTED); i++)
    add_row (outcome, grid, 2 * (int) i, g_array_index (order, guint, i), project);
  gtk_widget_add_css_class (GTK_WIDGET (grid), "coverage");
  cw_menu_button_set_list (button,
                           g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                         GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                         "propagate-natural-width", TRUE, "child", grid, NULL));

  share = dup_headline (outcome->report);
  if (least != NULL)
    {
      g_autofree char *rows = share;
      g_autofree char *amount = dup_amount_share_text (least->measures);
      share = g_strjoin (" · ", rows, amount, NULL);
    }
  /* In the same letter case as the headline. */
  if (n_new > 0 && fields->len == 1 && ((const CwFieldStats *) fields->pdata[0])->others_stay)
    news = cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu new unmatched value",
                                          "%'lu new unmatched values", n_new),
                             n_new);
  else if (n_new > 0)
    news = cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu New Unmatched Value",
                                          "%'lu New Unmatched Values", n_new),
                             n_new);
  label = g_strjoin (" · ", share, news, NULL);
  gtk_menu_button_set_child (button, new_face (share, news));
  gtk_menu_button_set_always_show_arrow (button, TRUE);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), label);
  cw_widget_set_label (button, "%s", label);
  cw_widget_set_class (button, "accent", n_new > 0);
  gtk_widget_set_visible (GTK_WIDGET (button), fields->len > 0);
}
