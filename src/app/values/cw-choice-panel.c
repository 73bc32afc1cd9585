#include "config.h"

#include "values/cw-choice-panel.h"

#include <glib/gi18n-lib.h>

#include "values/cw-choice-search.h"
#include "values/cw-value-row.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

/* About as long as it takes to notice that something has changed. */
#define NOTICE_MS 400

struct _CwChoicePanel
{
  GtkBox parent_instance;

  CwSelectedValues *selected;
  GArray *choices;
  char *pointed; /* the text that the user has put the cursor on */
  CwVerdict pointed_verdict;
  gboolean accept_pending; /* Enter came before the search or the ranking had ended */
  gboolean settled;        /* the choices have taken in every decision */
  gboolean refused;        /* one of them has been refused, and may still be listed */
  gboolean decided;        /* the selected values have a decision on its way */
  guint notice_source;     /* while the choice under the cursor is too new to have been read */
  gboolean silent;         /* the entry is being cleared */
  CwTask *searching;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkEditable *entry;
  CwPickList *rows;
  GtkWidget *hint;
  GtkWidget *keep_button;
  GtkWidget *accept_button;
  GtkWidget *rule_button;
  GtkWidget *rule_hint;
  GtkWidget *keys_hint;
};

G_DEFINE_FINAL_TYPE (CwChoicePanel, cw_choice_panel, GTK_TYPE_BOX)

static guint chosen_signal, pointed_signal, left_signal;

typedef struct
{
  CwValueList *list;
  CwSuggester *suggester;
  char *text;
  const CwText *keys; /* of the list */
  GArray *choices;
  guint best;
} Job;

static const CwChoice *
choice_at (CwChoicePanel *self, guint position)
{
  return position < self->choices->len ? &g_array_index (self->choices, CwChoice, position) : NULL;
}

static const CwChoice *
get_choice (CwChoicePanel *self)
{
  return choice_at (self, cw_pick_list_get_cursor (self->rows));
}

static CwValueList *
get_list_in_use (const CwSelectedValues *selected)
{
  return selected->in_use != NULL ? selected->in_use : selected->list;
}

static gboolean
has_records (CwChoicePanel *self)
{
  return self->selected != NULL && self->selected->are_records;
}

static void
make_rule (CwChoicePanel *self)
{
  const CwSelectedValues *selected = self->selected;
  g_autoptr (GArray) rows = cw_value_list_dup_rows (selected->list, selected->values);

  gtk_widget_activate_action (
      GTK_WIDGET (self), "editor.rule-from-records", "@au",
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, rows->data, rows->len, sizeof (guint)));
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  const CwChoice *choice = choice_at (data, position);
  CwRowContent content = { .style = "choice",
                           .value = cw_text (choice->name != NULL ? choice->name : choice->text),
                           .note = choice->detail,
                           .why = choice->why,
                           .tag = choice->tag,
                           .confidence = choice->confidence,
                           .refusable = choice->refusable };

  cw_value_row_show (row, position, &content, 0);
}

static void
update_accept_button (CwChoicePanel *self)
{
  gtk_widget_set_sensitive (self->accept_button,
                            get_choice (self) != NULL && self->notice_source == 0);
}

static void
noticed_cb (gpointer data)
{
  CwChoicePanel *self = data;

  self->notice_source = 0;
  update_accept_button (self);
}

static void
moved_cb (CwChoicePanel *self)
{
  const CwChoice *choice = get_choice (self);

  g_clear_handle_id (&self->notice_source, g_source_remove);
  update_accept_button (self);
  if (choice == NULL)
    return;
  g_free (self->pointed);
  self->pointed = g_strdup (choice->text);
  self->pointed_verdict = choice->verdict;
  g_signal_emit (self, pointed_signal, 0, self->pointed);
}

/* An Enter that still waits was meant for the choice that the user has now left. */
static void
picked_cb (CwChoicePanel *self)
{
  self->accept_pending &= self->searching != NULL;
  moved_cb (self);
}

/* Takes over @choices. */
static void
show_choices (CwChoicePanel *self, GArray *choices, guint cursor)
{
  g_autoptr (GArray) old = self->choices;
  gboolean explained = FALSE;

  self->choices = choices;
  for (guint i = choices->len; i-- > 0;)
    {
      const CwChoice *choice = choice_at (self, i);

      explained |= choice->why != NULL;
      if (g_strcmp0 (choice->text, self->pointed) == 0 && choice->verdict == self->pointed_verdict)
        cursor = i;
    }
  cw_widget_set_class (self->rows, "explained", explained);
  cw_pick_list_set_rows (self->rows, choices->len, cursor, NULL);
  cw_pick_list_reveal (self->rows, cursor != CW_NO_POSITION ? cursor : 0);
  gtk_widget_set_visible (self->hint,
                          choices->len == 0 && self->selected != NULL && !has_records (self));
  update_accept_button (self);
}

static void
search (CwTask *task)
{
  Job *job = task->data;

  job->choices = cw_choices_search (job->list, job->suggester, job->keys, job->text, &job->best,
                                    task->monitor.cancellable);
}

static void
searched_cb (gpointer owner, CwTask *task)
{
  CwChoicePanel *self = owner;
  Job *job = task->data;

  show_choices (self, g_steal_pointer (&job->choices), job->best);
  moved_cb (self);
  if (self->accept_pending)
    cw_choice_panel_accept (self);
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  cw_value_list_unref (job->list);
  g_clear_pointer (&job->suggester, cw_suggester_unref);
  g_clear_pointer (&job->choices, g_array_unref);
  g_free (job->text);
}

static void
list_choices (CwChoicePanel *self)
{
  static const CwTaskType type = { search, searched_cb, clear_job, sizeof (Job) };
  const CwSelectedValues *selected = self->selected;
  const char *text = gtk_editable_get_text (self->entry);

  if (selected != NULL && *text != '\0')
    {
      Job job = { cw_value_list_ref (get_list_in_use (selected)),
                  selected->suggester != NULL ? cw_suggester_ref (selected->suggester) : NULL,
                  g_strdup (text), cw_selected_values_get_keys (selected) };
      cw_task_start (&self->searching, &type, self, NULL, &job);
      return;
    }

  GArray *choices = cw_choices_new ();
  cw_task_cancel (&self->searching);
  if (selected != NULL && !selected->are_records)
    cw_choices_add_copies (choices, selected->choices);
  if (selected != NULL && !selected->are_records && selected->in_use == NULL)
    cw_choices_add_first (choices, selected->list, selected->suggester,
                          cw_selected_values_get_keys (selected));
  show_choices (self, choices, selected != NULL && selected->has_default ? 0 : CW_NO_POSITION);
}

static void
forget_typing (CwChoicePanel *self)
{
  g_clear_handle_id (&self->notice_source, g_source_remove);
  self->accept_pending = self->refused = self->decided = FALSE;
  self->silent = TRUE;
  gtk_editable_set_text (self->entry, "");
  self->silent = FALSE;
  g_clear_pointer (&self->pointed, g_free);
}

static void
typed_cb (CwChoicePanel *self)
{
  if (self->silent)
    return;
  self->accept_pending = FALSE;
  g_clear_pointer (&self->pointed, g_free);
  list_choices (self);
  g_clear_handle_id (&self->notice_source, g_source_remove);
  if (self->searching == NULL)
    moved_cb (self);
}

static gboolean
key_pressed_cb (CwChoicePanel *self, guint key, guint code, GdkModifierType held)
{
  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    cw_choice_panel_step (self, key == GDK_KEY_Down ? 1 : -1);
  else if (key == GDK_KEY_Escape)
    {
      gtk_editable_set_text (self->entry, "");
      g_signal_emit (self, left_signal, 0);
    }
  else
    return FALSE;
  return TRUE;
}

static void
refuse_action (GtkWidget *widget, const char *name, GVariant *position)
{
  CwChoicePanel *self = CW_CHOICE_PANEL (widget);

  /* The second half of a double click would hit the candidate that has moved up. */
  if (self->notice_source != 0)
    return;
  cw_pick_list_move_to (self->rows, g_variant_get_uint32 (position));
  gtk_widget_activate_action (widget, "values.refuse", NULL);
}

static void
cw_choice_panel_dispose (GObject *object)
{
  CwChoicePanel *self = CW_CHOICE_PANEL (object);

  self->silent = TRUE;
  g_clear_handle_id (&self->notice_source, g_source_remove);
  G_OBJECT_CLASS (cw_choice_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->selected, cw_selected_values_free);
  g_clear_pointer (&self->choices, g_array_unref);
  g_clear_pointer (&self->pointed, g_free);
}

static void
cw_choice_panel_class_init (CwChoicePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_choice_panel_dispose;
  chosen_signal = g_signal_new ("chosen", CW_TYPE_CHOICE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_STRING);
  pointed_signal = g_signal_new ("pointed", CW_TYPE_CHOICE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  left_signal = g_signal_new ("left", CW_TYPE_CHOICE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);

  g_type_ensure (CW_TYPE_PICK_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/values/cw-choice-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, title);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, subtitle);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, entry);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, rows);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, hint);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, keep_button);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, accept_button);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, rule_button);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, rule_hint);
  gtk_widget_class_bind_template_child (widget_class, CwChoicePanel, keys_hint);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, typed_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, cw_choice_panel_accept);
  gtk_widget_class_install_action (widget_class, "row.refuse", "u", refuse_action);
  gtk_widget_class_set_css_name (widget_class, "choicepanel");
}

static void
cw_choice_panel_init (CwChoicePanel *self)
{
  self->choices = cw_choices_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_editable_lift_limit (self->entry);
  cw_pick_list_set_up (self->rows, FALSE, bind_row, self);
  cw_choice_panel_set_selected (self, NULL, TRUE);
}

/* Returns: (transfer full) (nullable): differs wherever Enter would decide otherwise */
static char *
name_decision (CwChoicePanel *self)
{
  const CwChoice *choice = get_choice (self);

  return choice != NULL && self->selected != NULL
             ? g_strdup_printf ("%" G_GUINT64_FORMAT " %d %s", self->selected->id, choice->verdict,
                                choice->text)
             : NULL;
}

/* The user did not ask for this change, so an Enter that is on its way was meant for something
 * else. */
static void
wait_for_notice (CwChoicePanel *self)
{
  if (self->accept_pending)
    gtk_widget_error_bell (GTK_WIDGET (self));
  self->accept_pending = FALSE;
  g_clear_handle_id (&self->notice_source, g_source_remove);
  if (get_choice (self) != NULL)
    self->notice_source = g_timeout_add_once (NOTICE_MS, noticed_cb, self);
  update_accept_button (self);
}

void
cw_choice_panel_set_selected (CwChoicePanel *self, CwSelectedValues *selected, gboolean settled)
{
  g_autofree char *before = name_decision (self);
  gboolean shows_refusal = self->refused && settled;
  g_autoptr (CwSelectedValues) old = self->selected;
  gboolean has_table = selected != NULL && selected->suggester != NULL;
  gboolean is_group = selected != NULL && selected->in_use != NULL;
  const char *prompt = has_table ? _ ("Search the table") : _ ("Type a new value");

  self->selected = selected;
  if (old == NULL || selected == NULL || old->id != selected->id)
    forget_typing (self);
  gtk_label_set_text (self->title, selected != NULL ? selected->title : _ ("Nothing Selected"));
  /* A short title stays on one line, so that the entry under it keeps its place. */
  gtk_label_set_wrap (self->title, g_utf8_strlen (gtk_label_get_text (self->title), -1) > 40);
  gtk_label_set_text (self->subtitle, selected != NULL ? selected->subtitle : "");
  g_object_set (self->entry, "placeholder-text", is_group ? _ ("Type another name") : prompt, NULL);
  gtk_widget_set_visible (self->keep_button, selected != NULL && selected->can_keep);
  gtk_widget_set_visible (self->rule_button, has_records (self));
  gtk_widget_set_visible (self->rule_hint, has_records (self));
  gtk_widget_set_visible (self->accept_button, !has_records (self));
  gtk_widget_set_visible (self->keys_hint, !has_records (self));
  gtk_widget_set_visible (GTK_WIDGET (self->entry), !has_records (self));
  gtk_widget_set_sensitive (GTK_WIDGET (self), selected != NULL);
  list_choices (self);
  self->settled = settled;
  if (settled)
    self->refused = self->decided = FALSE;
  if (old == NULL || selected == NULL || self->searching != NULL)
    return;

  g_autofree char *after = name_decision (self);
  gboolean user_moved = old->id != selected->id && old->list == selected->list && !shows_refusal;
  if (!user_moved && g_strcmp0 (before, after) != 0)
    wait_for_notice (self);
  else if (self->accept_pending)
    cw_choice_panel_accept (self);
}

const char *
cw_choice_panel_get_candidate (CwChoicePanel *self)
{
  const CwChoice *choice = get_choice (self);

  return choice != NULL && choice->refusable && self->notice_source == 0 ? choice->text : NULL;
}

void
cw_choice_panel_expect_refusal (CwChoicePanel *self)
{
  self->refused = TRUE;
  self->settled = self->accept_pending = FALSE;
}

void
cw_choice_panel_step (CwChoicePanel *self, int step)
{
  guint cursor = cw_pick_list_get_cursor (self->rows);

  /* What was typed comes after a table's rows, so going back from the top leads there. */
  if (step < 0 && (cursor == 0 || cursor == CW_NO_POSITION) &&
      *gtk_editable_get_text (self->entry) != '\0')
    cursor = self->choices->len;
  cw_pick_list_move_to (self->rows, cursor == CW_NO_POSITION ? 0 : cursor + step);
}

/* Whether the decisions that are still being taken in could put another choice in its place. */
static gboolean
may_be_stale (CwChoicePanel *self, const CwChoice *choice)
{
  if (self->settled || choice == NULL)
    return FALSE;
  return self->refused || self->decided ||
         (choice->refusable && choice->confidence != CW_CONFIDENCE_SURE && self->pointed == NULL);
}

void
cw_choice_panel_accept (CwChoicePanel *self)
{
  const CwChoice *choice = get_choice (self);

  if (has_records (self))
    {
      make_rule (self);
      return;
    }
  if (self->notice_source != 0)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }
  self->accept_pending = self->searching != NULL || may_be_stale (self, choice);
  if (self->accept_pending || self->selected == NULL)
    return;
  if (choice == NULL)
    {
      cw_choice_panel_start_typing (self, NULL);
      return;
    }

  g_autofree char *text = g_strdup (choice->text);
  CwVerdict verdict = choice->verdict;
  forget_typing (self);
  list_choices (self);
  self->decided = TRUE;
  g_signal_emit (self, chosen_signal, 0, verdict, text);
}

gboolean
cw_choice_panel_start_typing (CwChoicePanel *self, GtkEventControllerKey *controller)
{
  const CwChoice *choice = get_choice (self);

  if (self->selected == NULL || has_records (self))
    return FALSE;
  if (controller == NULL && choice != NULL && choice->verdict == CW_VERDICT_REPLACE)
    {
      g_autofree char *text = g_strdup (choice->text);
      gtk_editable_set_text (self->entry, text);
    }
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
  gtk_editable_set_position (self->entry, -1);
  if (controller != NULL)
    gtk_event_controller_key_forward (controller,
                                      GTK_WIDGET (gtk_editable_get_delegate (self->entry)));
  return TRUE;
}
