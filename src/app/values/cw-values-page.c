#include "config.h"

#include "values/cw-values-page.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "document/cw-problem-bar.h"
#include "values/cw-choice-panel.h"
#include "values/cw-decider.h"
#include "values/cw-group-review.h"
#include "values/cw-grouping.h"
#include "values/cw-listing-display.h"
#include "values/cw-proposals-dialog.h"
#include "values/cw-selected-rows.h"
#include "values/cw-value-review.h"
#include "values/cw-values-footer.h"
#include "widgets/cw-widget-util.h"

#define PROGRESS_INTERVAL_MS 150

#define COMMAND_MASK (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)

struct _CwValuesPage
{
  GtkBox parent_instance;

  CwValueCounter *counter;
  CwDecider *decider;
  CwField *field; /* only compared */
  guint progress_source;
  gboolean dividers_placed;
  gboolean proposals_wanted; /* once the suggestions are settled */
  CwTask *proposing;

  GtkEditable *search;
  GtkDropDown *filter;
  GtkToggleButton *groups_button;
  GtkToggleButton *phrases_button;
  GtkLabel *groups_left;
  GtkWidget *sure_button;
  GtkWidget *suggestions_button;
  CwProblemBar *problem_bar;
  GtkPaned *columns;
  GtkPaned *side;
  GtkStack *reviews;
  CwValueReview *values;
  CwGroupReview *groups;
  GtkWidget *status;
  GtkLabel *status_title;
  GtkLabel *status_text;
  CwChoicePanel *choices;
  CwSelectedRows *rows;
  CwPreviewPane *pane; /* of the rows */
  CwValuesFooter *footer;
};

G_DEFINE_FINAL_TYPE (CwValuesPage, cw_values_page, GTK_TYPE_BOX)

static guint rule_activated_signal;

static CwReview *
get_review (CwValuesPage *self)
{
  return CW_REVIEW (gtk_stack_get_visible_child (self->reviews));
}

#define REVIEW_CALL(self, method, ...)                                                             \
  CW_REVIEW_GET_IFACE (get_review (self))->method (get_review (self), ##__VA_ARGS__)

static gboolean
is_on (GtkToggleButton *button)
{
  return gtk_widget_get_visible (GTK_WIDGET (button)) && gtk_toggle_button_get_active (button);
}

/* Returns: (nullable): what is under way or stopped, as cw_values_footer_show_progress() has it */
static const char *
get_progress (CwValuesPage *self, double *fraction)
{
  if ((*fraction = cw_value_counter_get_fraction (self->counter)) >= 0)
    return _ ("Counting values…");
  if ((*fraction = cw_group_review_get_fraction (self->groups)) >= 0)
    return _ ("Looking for groups…");
  if ((*fraction = cw_value_review_get_fraction (self->values)) >= 0)
    return is_on (self->phrases_button) ? _ ("Looking for phrases…")
                                        : _ ("Looking for suggestions…");
  if (cw_value_counter_get_stopped (self->counter) || cw_value_review_get_stopped (self->values))
    return C_ ("search", "Stopped");
  return NULL;
}

/* Returns: (nullable): the title that stands in for an empty list */
static const char *
explain_emptiness (CwValuesPage *self, const char **text)
{
  const GError *error = cw_value_counter_get_error (self->counter);
  const CwListing *listing = cw_value_review_get_listing (self->values);
  gboolean grouping = is_on (self->groups_button);
  double fraction;

  *text = error != NULL ? error->message : "";
  if (error != NULL)
    return _ ("Nothing to Show");
  if (cw_value_counter_get_field (self->counter) == NULL)
    return _ ("No Field Selected");
  if (listing == NULL || (grouping && cw_group_review_get_fraction (self->groups) >= 0))
    return get_progress (self, &fraction);
  if (grouping ? cw_group_review_get_n_shown (self->groups) > 0 : listing->shown->len > 0)
    return NULL;
  if (*gtk_editable_get_text (self->search) != '\0')
    return _ ("No Results Found");
  if (listing->list->n > 0 && listing->list->n_unmatched == 0)
    return _ ("Every Value Is Matched");
  if (grouping)
    return _ ("No Groups to Review");
  return listing->phrases != NULL ? _ ("No Frequent Phrases") : _ ("No Such Values");
}

static void
show_status (CwValuesPage *self)
{
  const char *text, *title = explain_emptiness (self, &text);

  gtk_widget_set_visible (self->status, title != NULL);
  gtk_label_set_text (self->status_title, title != NULL ? title : "");
  gtk_label_set_text (self->status_text, text);
}

static gboolean
poll_progress_cb (gpointer data)
{
  CwValuesPage *self = data;
  double fraction;
  const char *doing = get_progress (self, &fraction);

  cw_values_footer_show_progress (self->footer, doing, fraction);
  show_status (self);
  if (fraction >= 0)
    return G_SOURCE_CONTINUE;
  self->progress_source = 0;
  return G_SOURCE_REMOVE;
}

/* The progress is not shown for work that ends before the first poll. */
static void
watch_progress (CwValuesPage *self)
{
  if (self->progress_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, poll_progress_cb, self);
}

/* Whether what is on show has taken in every decision so far. */
static gboolean
is_settled (CwValuesPage *self)
{
  const CwValueList *list = cw_value_counter_get_list (self->counter);

  return !cw_decider_is_busy (self->decider) &&
         (list == NULL ||
          cw_value_list_is_current (list, cw_value_counter_get_field (self->counter))) &&
         (is_on (self->groups_button) || !cw_value_review_is_busy (self->values));
}

/* What is listed for accepting must not hold a value that has just been decided, so any change
 * starts the work again. */
static void
offer_proposals (CwValuesPage *self)
{
  CwListing *listing = cw_value_review_get_listing (self->values);
  gboolean shown = listing != NULL && !is_on (self->groups_button);
  gboolean any = shown && listing->n_proposals > 0;

  gtk_widget_set_visible (self->suggestions_button,
                          any || (shown && cw_listing_has_table (listing)));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "values.accept-suggestions", any);
  self->proposals_wanted = any && (self->proposals_wanted || self->proposing != NULL);
  cw_task_cancel (&self->proposing);
  if (!self->proposals_wanted || !is_settled (self))
    return;
  self->proposals_wanted = FALSE;
  cw_proposals_dialog_open (&self->proposing, GTK_WIDGET (self), listing,
                            cw_value_counter_get_field (self->counter), self->decider);
}

static void
review_changed_cb (CwValuesPage *self, CwReview *review)
{
  if (self->counter == NULL || review != get_review (self))
    return;

  guint n = cw_group_review_get_n_shown (self->groups);
  g_autofree char *left =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u group", "%'u groups", n), n);
  gtk_label_set_text (self->groups_left, n > 0 ? left : "");

  CwSelectedValues *selected = REVIEW_CALL (self, dup_selected);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "values.keep",
                                 selected != NULL && selected->can_keep);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "values.accept-sure",
                                 cw_group_review_has_sure (self->groups));
  offer_proposals (self);
  cw_selected_rows_show (self->rows, selected);
  watch_progress (self);
  show_status (self);
  cw_choice_panel_set_selected (self->choices, selected, is_settled (self));
}

/* Passes the latest values on to the two lists, unless the page is hidden. */
static void
update (CwValuesPage *self)
{
  if (self->counter == NULL)
    return;

  CwValueList *list = cw_value_counter_get_list (self->counter);
  CwField *field = cw_value_counter_get_field (self->counter);
  const CwFieldOptions *options = field != NULL ? cw_field_get_options (field) : NULL;
  CwDocument *document = cw_previewer_get_document (cw_value_counter_get_previewer (self->counter));
  const char *search = gtk_editable_get_text (self->search);
  if (field != self->field)
    {
      self->field = field;
      gtk_editable_set_text (self->search, "");
      gtk_toggle_button_set_active (self->groups_button, FALSE);
      update (self);
      return;
    }
  if (list != NULL && !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  gboolean by_keyword = options != NULL && options->match == CW_MATCH_CONTAINS;
  gtk_widget_set_visible (GTK_WIDGET (self->phrases_button), by_keyword);
  gtk_widget_set_visible (GTK_WIDGET (self->groups_button),
                          list != NULL && cw_value_list_suits_groups (list, options));

  gboolean grouping = is_on (self->groups_button), phrases = is_on (self->phrases_button);
  const GError *problem = list != NULL ? list->problem : NULL;
  gtk_widget_set_visible (self->sure_button, grouping);
  gtk_widget_set_visible (GTK_WIDGET (self->filter), !grouping && !phrases);
  cw_problem_bar_show (self->problem_bar, problem, cw_document_get_project (document), NULL);
  cw_preview_pane_omit_error (self->pane, problem != NULL ? problem->message : NULL);
  gtk_stack_set_visible_child (self->reviews,
                               grouping ? GTK_WIDGET (self->groups) : GTK_WIDGET (self->values));

  cw_value_review_narrow (self->values, gtk_drop_down_get_selected (self->filter), phrases, search);
  cw_value_review_set_list (self->values, list, cw_document_get_baseline (document),
                            options != NULL && options->case_sensitive);
  cw_group_review_search (self->groups, search);
  cw_group_review_set_list (self->groups, grouping ? list : NULL);
  review_changed_cb (self, get_review (self));
}

static void
refresh (CwValuesPage *self)
{
  review_changed_cb (self, get_review (self));
}

static void
focus_list (CwValuesPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (get_review (self)));
}

static void
mode_changed_cb (CwValuesPage *self)
{
  update (self);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL || is_on (self->groups_button))
    focus_list (self);
}

static void
search_stopped_cb (CwValuesPage *self)
{
  gtk_editable_set_text (self->search, "");
  focus_list (self);
}

static void
chosen_cb (CwValuesPage *self, CwVerdict verdict, const char *text)
{
  focus_list (self);
  cw_decider_submit (self->decider, REVIEW_CALL (self, decide, verdict, text));
  refresh (self);
}

static void
pointed_cb (CwValuesPage *self, const char *text)
{
  cw_group_review_rename (self->groups, text);
}

static void
activated_cb (CwValuesPage *self)
{
  cw_choice_panel_accept (self->choices);
}

/* An accepted group is hidden at once, so it must be shown again if no rules came of it. */
static void
decisions_failed_cb (CwValuesPage *self)
{
  cw_group_review_set_list (self->groups, NULL);
  update (self);
}

static void
rule_activated_cb (CwValuesPage *self, guint input_column, CwRuleHome home, guint row)
{
  g_signal_emit (self, rule_activated_signal, 0, input_column, home, row);
}

gboolean
cw_values_page_take_typing (CwValuesPage *self, guint key, GdkModifierType held,
                            GtkEventControllerKey *controller)
{
  gboolean is_dead = key >= GDK_KEY_dead_grave && key <= GDK_KEY_dead_greek;

  return !(held & COMMAND_MASK) && (is_dead || g_unichar_isgraph (gdk_keyval_to_unicode (key))) &&
         cw_choice_panel_start_typing (self->choices, controller);
}

/* Each decision has a key. Typing anything else starts a new value, as in a spreadsheet. */
static gboolean
key_pressed_cb (CwValuesPage *self, guint key, guint code, GdkModifierType held,
                GtkEventControllerKey *controller)
{
  gboolean rtl = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  if (held & COMMAND_MASK)
    return FALSE;
  if (key == GDK_KEY_Right || key == GDK_KEY_Left)
    cw_choice_panel_step (self->choices, (key == GDK_KEY_Right) != rtl ? 1 : -1);
  else if (key == GDK_KEY_Delete && (held & GDK_SHIFT_MASK))
    gtk_widget_activate_action (GTK_WIDGET (self), "values.refuse", NULL);
  else if (key == GDK_KEY_equal || key == GDK_KEY_Delete)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                key == GDK_KEY_equal ? "values.keep" : "values.skip", NULL);
  else if (key == GDK_KEY_F2)
    return cw_choice_panel_start_typing (self->choices, NULL);
  else
    return cw_values_page_take_typing (self, key, held, controller);
  return TRUE;
}

static void
keep_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  chosen_cb (CW_VALUES_PAGE (widget), CW_VERDICT_KEEP, "");
}

static void
skip_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  focus_list (CW_VALUES_PAGE (widget));
  REVIEW_CALL (CW_VALUES_PAGE (widget), skip);
}

static void
refuse_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  CwValuesPage *self = CW_VALUES_PAGE (widget);
  g_autoptr (CwSelectedValues) selected = REVIEW_CALL (self, dup_selected);
  CwText value, text = cw_text (cw_choice_panel_get_candidate (self->choices));

  focus_list (self);
  if (text.len > 0)
    value = selected->list->values[g_array_index (selected->values, guint, 0)].value;
  else if (!is_on (self->groups_button) ||
           !cw_group_review_get_member (self->groups, &value, &text))
    {
      gtk_widget_error_bell (widget);
      return;
    }
  cw_choice_panel_expect_refusal (self->choices);
  cw_decider_refuse (self->decider, value, text);
  refresh (self);
}

static void
accept_sure_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  CwValuesPage *self = CW_VALUES_PAGE (widget);

  focus_list (self);
  cw_decider_propose (self->decider, cw_group_review_dup_sure (self->groups));
}

static void
accept_suggestions_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  CwValuesPage *self = CW_VALUES_PAGE (widget);

  focus_list (self);
  self->proposals_wanted = TRUE;
  offer_proposals (self);
}

static void
stop_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  CwValuesPage *self = CW_VALUES_PAGE (widget);
  gboolean stopped = cw_value_counter_get_stopped (self->counter);

  if (stopped || cw_value_counter_get_fraction (self->counter) >= 0)
    cw_value_counter_set_stopped (self->counter, !stopped);
  else if (is_on (self->groups_button) || is_on (self->phrases_button))
    gtk_toggle_button_set_active (
        is_on (self->groups_button) ? self->groups_button : self->phrases_button, FALSE);
  else
    cw_value_review_set_stopped (self->values, !cw_value_review_get_stopped (self->values));
  watch_progress (self);
}

/* The areas start in proportion to the window; after that only the user resizes them. */
static gboolean
place_dividers_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  CwValuesPage *self = CW_VALUES_PAGE (widget);
  int width = gtk_widget_get_width (widget);

  if (width == 0)
    return G_SOURCE_CONTINUE;
  gtk_paned_set_position (self->columns, width * 58 / 100);
  /* Enough for five candidates in the smallest window. */
  gtk_paned_set_position (
      self->side, CLAMP (gtk_widget_get_height (GTK_WIDGET (self->side)) * 75 / 100, 0, 400));
  return G_SOURCE_REMOVE;
}

static void
cw_values_page_map (GtkWidget *widget)
{
  CwValuesPage *self = CW_VALUES_PAGE (widget);

  GTK_WIDGET_CLASS (cw_values_page_parent_class)->map (widget);
  if (!self->dividers_placed)
    gtk_widget_add_tick_callback (widget, place_dividers_cb, NULL, NULL);
  self->dividers_placed = TRUE;
  update (self);
}

static gboolean
cw_values_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (get_review (CW_VALUES_PAGE (widget))));
}

static void
cw_values_page_dispose (GObject *object)
{
  CwValuesPage *self = CW_VALUES_PAGE (object);
  g_autoptr (CwValueCounter) counter = g_steal_pointer (&self->counter);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->decider);
  G_OBJECT_CLASS (cw_values_page_parent_class)->dispose (object);
}

static void
cw_values_page_class_init (CwValuesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_values_page_dispose;
  widget_class->map = cw_values_page_map;
  widget_class->grab_focus = cw_values_page_grab_focus;
  rule_activated_signal =
      g_signal_new ("rule-activated", CW_TYPE_VALUES_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_UINT);

  g_type_ensure (CW_TYPE_CHOICE_PANEL);
  g_type_ensure (CW_TYPE_PROBLEM_BAR);
  g_type_ensure (CW_TYPE_GROUP_REVIEW);
  g_type_ensure (CW_TYPE_SELECTED_ROWS);
  g_type_ensure (CW_TYPE_VALUE_REVIEW);
  g_type_ensure (CW_TYPE_VALUES_FOOTER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/values/cw-values-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, search);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, filter);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, groups_button);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, phrases_button);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, groups_left);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, sure_button);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, suggestions_button);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, problem_bar);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, columns);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, side);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, reviews);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, values);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, groups);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, status);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, status_title);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, status_text);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, choices);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, rows);
  gtk_widget_class_bind_template_child (widget_class, CwValuesPage, footer);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, focus_list);
  gtk_widget_class_bind_template_callback (widget_class, mode_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped_cb);
  gtk_widget_class_bind_template_callback (widget_class, review_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, pointed_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_install_action (widget_class, "values.keep", NULL, keep_action);
  gtk_widget_class_install_action (widget_class, "values.skip", NULL, skip_action);
  gtk_widget_class_install_action (widget_class, "values.accept-sure", NULL, accept_sure_action);
  gtk_widget_class_install_action (widget_class, "values.accept-suggestions", NULL,
                                   accept_suggestions_action);
  gtk_widget_class_install_action (widget_class, "values.refuse", NULL, refuse_action);
  gtk_widget_class_install_action (widget_class, "values.stop", NULL, stop_action);
  gtk_widget_class_set_css_name (widget_class, "valuespage");
}

static void
cw_values_page_init (CwValuesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cw_values_page_set_counter (CwValuesPage *self, CwValueCounter *counter)
{
  g_return_if_fail (CW_IS_VALUES_PAGE (self) && self->counter == NULL);

  CwDocument *document = cw_previewer_get_document (cw_value_counter_get_previewer (counter));
  self->counter = g_object_ref (counter);
  self->decider = cw_decider_new (counter, GTK_WIDGET (self));
  cw_values_footer_set_counter (self->footer, counter);
  self->pane = cw_selected_rows_set_counter (self->rows, counter);
  g_signal_connect_object (self->pane, "rule-activated", G_CALLBACK (rule_activated_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->decider, "failed", G_CALLBACK (decisions_failed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->decider, "idle", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (counter, "notify::list", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "baseline-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (watch_progress), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

void
cw_values_page_show (CwValuesPage *self, const char *filter)
{
  gtk_editable_set_text (self->search, "");
  gtk_toggle_button_set_active (self->groups_button, FALSE);
  gtk_toggle_button_set_active (self->phrases_button, !g_str_equal (filter, "new"));
  gtk_drop_down_set_selected (self->filter, g_str_equal (filter, "new")         ? CW_SHOW_NEW
                                            : g_str_equal (filter, "unmatched") ? CW_SHOW_UNMATCHED
                                                                                : CW_SHOW_ALL);
  focus_list (self);
}

void
cw_values_page_start_search (CwValuesPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

const CwValueList *
cw_values_page_get_shown_list (CwValuesPage *self)
{
  const CwListing *listing = cw_value_review_get_listing (self->values);
  return listing != NULL ? listing->list : NULL;
}
