#include "config.h"

#include "values/cw-proposals-dialog.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "values/cw-listing-display.h"
#include "values/cw-tick-list.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-widget-util.h"

#define RESULT_PERCENT 58

/* Thresholds above every score. */
#define ONLY_SURE 101
#define NOTHING 102

/* In percent, and in the order of the drop-down. */
static const int thresholds[] = { NOTHING, ONLY_SURE, 95, 90, 80, 70, 60, 50, 0 };

typedef struct
{
  AdwMessageDialog *dialog;
  CwProposals *proposals;
  CwDecider *decider;
  CwTickList *list;
  int threshold;
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  cw_proposals_free (self->proposals);
  g_clear_weak_pointer (&self->decider);
  g_free (self);
}

static const CwProposal *
item_at (const Dialog *self, guint position)
{
  return &g_array_index (self->proposals->items, CwProposal, position);
}

/* Only what is sure shows as certain. A rule that suits only some of its values is a toss-up. */
static int
get_percent (const CwProposal *item)
{
  return item->confidence == CW_CONFIDENCE_SURE
             ? ONLY_SURE
             : MIN ((int) (100 * item->candidate->score), item->disputed ? 49 : 99);
}

static char *
describe_result (const CwProposal *item)
{
  if (cw_candidate_get_verdict (item->candidate) == CW_VERDICT_REPLACE)
    return NULL;

  g_autofree char *result = cw_text_excerpt (item->result);
  /* Translators: %s is what a value would become; mirror the arrow for right-to-left text */
  return g_strdup_printf (_ ("→ %s"), !item->matches    ? C_ ("value", "Unmatched")
                                      : *result != '\0' ? result
                                                        : _ ("Emptied"));
}

/* Returns: (transfer full): why it is suggested, and what else its rule would decide */
static char *
explain (const CwProposals *proposals, const CwProposal *item)
{
  g_autofree char *why = cw_suggestions_explain (proposals->suggestions, item->candidate);
  if (item->n_others == 0)
    return g_steal_pointer (&why);

  g_autofree char *other = cw_text_excerpt (proposals->list->values[item->other].value);
  g_autofree char *keys = cw_value_list_join_keys (proposals->list, item->other);
  g_autoptr (GString) others = g_string_new (other);
  if (keys != NULL)
    g_string_append_printf (others, " (%s)", keys);
  if (item->n_others > 1)
    cw_counts_append (others, " +%'u", item->n_others - 1);
  if (item->disputed)
    /* Translators: %s is another value that the same rule would change */
    return g_strdup_printf (_ ("may be wrong for %s"), others->str);

  /* Translators: %s is another value that the same rule would change */
  g_autofree char *also = g_strdup_printf (_ ("also for %s"), others->str);
  return g_strjoin (" · ", also, why, NULL);
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  const Dialog *self = data;
  const CwProposal *item = item_at (self, position);
  const CwValueCount *value = &self->proposals->list->values[item->value];
  g_autofree char *why = explain (self->proposals, item);
  g_autofree char *keys = cw_value_list_join_keys (self->proposals->list, item->value);
  g_autofree char *result = describe_result (item);
  /* Translators: the chance that a suggestion is right */
  g_autofree char *score = g_strdup_printf (C_ ("score", "%d%%"), get_percent (item));
  CwRowContent content = {
    .value = value->value,
    .why = why,
    .note = keys,
    .count = item->count,
    .result = item->candidate->text,
    .result_note = result,
    .result_tag =
        item->confidence == CW_CONFIDENCE_SURE ? cw_confidence_get_label (item->confidence) : score,
    .confidence = item->confidence,
    .tickable = TRUE,
    .ticked = cw_tick_list_get_ticks (self->list)[position],
  };

  cw_value_row_show (row, position, &content, RESULT_PERCENT);
}

static void
show_count (Dialog *self)
{
  guint n = cw_tick_list_count_ticks (self->list);
  g_autofree char *label = cw_counts_printf (
      g_dngettext (GETTEXT_PACKAGE, "_Accept %'u Value", "_Accept %'u Values", n), n);

  adw_message_dialog_set_response_label (self->dialog, "accept", label);
  adw_message_dialog_set_response_enabled (self->dialog, "accept", n > 0);
}

/* Only the rows between the old threshold and the new one change, so that what the user has ticked
 * or unticked elsewhere stays. */
static void
set_threshold (Dialog *self, int threshold)
{
  guint8 *ticks = cw_tick_list_get_ticks (self->list);

  for (guint i = 0; i < self->proposals->items->len; i++)
    {
      int percent = get_percent (item_at (self, i));

      if ((percent >= threshold) != (percent >= self->threshold) || threshold == NOTHING)
        ticks[i] = percent >= threshold;
    }
  self->threshold = threshold;
  cw_tick_list_rebind (self->list);
  show_count (self);
}

static void
threshold_chosen_cb (Dialog *self, GParamSpec *pspec, GtkDropDown *choice)
{
  set_threshold (self, thresholds[gtk_drop_down_get_selected (choice)]);
}

static char *
name_threshold (int threshold)
{
  if (threshold == NOTHING || threshold == 0)
    return g_strdup (threshold == 0 ? C_ ("suggestions", "All") : C_ ("suggestions", "None"));
  return threshold == ONLY_SURE ? g_strdup (_ ("Sure Ones"))
                                : g_strdup_printf (_ ("%d%% or More"), threshold);
}

static GtkWidget *
new_threshold_bar (Dialog *self)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label = gtk_label_new_with_mnemonic (_ ("_Tick"));
  GtkStringList *names = gtk_string_list_new (NULL);
  guint n = self->proposals->items->len;
  g_autofree char *total =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u value", "%'u values", n), n);
  GtkWidget *count =
      g_object_new (GTK_TYPE_LABEL, "label", total, "hexpand", TRUE, "xalign", 0.0, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (thresholds); i++)
    gtk_string_list_take (names, name_threshold (thresholds[i]));

  GtkWidget *choice = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), 1);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), choice);
  cw_widget_set_label (choice, "%s", gtk_label_get_text (GTK_LABEL (label)));
  g_signal_connect_swapped (choice, "notify::selected", G_CALLBACK (threshold_chosen_cb), self);
  gtk_widget_add_css_class (count, "dim-label");
  gtk_box_append (GTK_BOX (bar), count);
  gtk_box_append (GTK_BOX (bar), label);
  gtk_box_append (GTK_BOX (bar), choice);
  return bar;
}

static void
accepted_cb (Dialog *self)
{
  if (self->decider != NULL)
    cw_decider_submit (self->decider,
                       cw_proposals_decide (self->proposals, cw_tick_list_get_ticks (self->list)));
}

static void
present (GtkWidget *parent, CwProposals *proposals, CwDecider *decider)
{
  Dialog *self = g_new0 (Dialog, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 9);

  self->proposals = proposals;
  self->threshold = NOTHING;
  g_set_weak_pointer (&self->decider, decider);
  self->dialog =
      cw_alert_new (parent, _ ("Accept Suggestions?"),
                    _ ("Each gets a manual rule. One Undo takes them all back."), _ ("_Cancel"));
  g_object_set_data_full (G_OBJECT (self->dialog), "proposals", self, dialog_free);
  cw_alert_add (self->dialog, "accept", "", ADW_RESPONSE_SUGGESTED);
  g_signal_connect_swapped (self->dialog, "response::accept", G_CALLBACK (accepted_cb), self);

  self->list = cw_tick_list_new (parent, _ ("Suggestions"), proposals->items->len, bind_row, self);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "explained");
  g_signal_connect_swapped (self->list, "ticked", G_CALLBACK (show_count), self);
  set_threshold (self, ONLY_SURE);
  if (cw_tick_list_count_ticks (self->list) == 0)
    adw_message_dialog_set_body (
        self->dialog,
        _ ("None is sure. Tick those that are right, or choose a score to tick all that reach it."));

  gtk_box_append (GTK_BOX (box), new_threshold_bar (self));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->list));
  adw_message_dialog_set_extra_child (self->dialog, box);
  gtk_window_present (GTK_WINDOW (self->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->list));
}

typedef struct
{
  CwListing *listing;
  CwField *field; /* a copy, for the worker */
  CwDecider *decider;
} Job;

static void
clear_job (gpointer data)
{
  cw_listing_unref (((Job *) data)->listing);
  g_object_unref (((Job *) data)->field);
}

static void
propose (CwTask *task)
{
  const Job *job = task->data;

  task->result = cw_proposals_new (job->listing->list, job->listing->suggestions,
                                   cw_field_get_options (job->field), task->monitor.cancellable);
}

static void
proposed_cb (gpointer parent, CwTask *task)
{
  present (parent, g_steal_pointer (&task->result), ((Job *) task->data)->decider);
}

void
cw_proposals_dialog_open (CwTask **slot, GtkWidget *parent, CwListing *listing, CwField *field,
                          CwDecider *decider)
{
  static const CwTaskType type = { propose, proposed_cb, clear_job, sizeof (Job),
                                   (GDestroyNotify) cw_proposals_free };
  Job job = { cw_listing_ref (listing), cw_field_new (cw_field_get_options (field)->name),
              decider };

  cw_field_copy_settings (job.field, field);
  cw_task_start (slot, &type, parent, NULL, &job);
}
