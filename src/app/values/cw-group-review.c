#include "config.h"

#include "values/cw-group-review.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "preview/cw-previewer.h"
#include "values/cw-grouping.h"
#include "values/cw-pick-list.h"
#include "values/cw-value-row.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

#define HEADING G_MAXUINT

typedef struct
{
  guint group;
  guint member; /* or HEADING */
} Line;

struct _CwGroupReview
{
  AdwBin parent_instance;

  CwValueList *list;
  CwValueList *grouped; /* that the groups are of, or are being found for */
  CwGrouping *grouping;
  GArray *lines;
  guint n_shown;
  char *search;
  guint8 *found; /* (nullable): by group, whether the search finds it */
  CwTask *finding;
  CwTask *searching;

  CwPickList *rows;
};

static void review_init (CwReviewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CwGroupReview, cw_group_review, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (CW_TYPE_REVIEW, review_init))

typedef struct
{
  CwValueList *list;
  CwGrouping *grouping;
  char *search;
  guint8 *found;
} Job;

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->list, cw_value_list_unref);
  g_clear_pointer (&job->grouping, cw_grouping_unref);
  g_free (job->search);
  g_free (job->found);
}

static const Line *
line_at (CwGroupReview *self, guint position)
{
  return position < self->lines->len ? &g_array_index (self->lines, Line, position) : NULL;
}

static const Line *
get_cursor (CwGroupReview *self)
{
  return line_at (self, cw_pick_list_get_cursor (self->rows));
}

static char *
describe_spellings (guint n)
{
  return cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u spelling", "%'u spellings", n), n);
}

/* The spelling that a group is named after cannot leave it. */
static gboolean
is_refusable (CwGroupReview *self, const Line *line)
{
  if (line == NULL || line->member == HEADING)
    return FALSE;

  const CwValueGroup *group = &self->grouping->groups->groups[line->group];
  return !cw_grouping_is_namesake (self->grouping, group, group->members[line->member]);
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  CwGroupReview *self = data;
  const Line *line = line_at (self, position);
  const CwValueGroup *group = &self->grouping->groups->groups[line->group];
  CwRowContent content;

  if (line->member == HEADING)
    {
      CwGroupTally tally = cw_grouping_tally (self->grouping, line->group);
      gboolean sure = cw_group_tally_has_sure (tally) && tally.n_sure == tally.n_ticked;
      content = (CwRowContent){
        .style = "group",
        .value = cw_grouping_get_name (self->grouping, line->group),
        .note = tally.in_use ? _ ("In use") : NULL,
        .tag = sure ? C_ ("suggestion", "Sure") : NULL,
        .confidence = CW_CONFIDENCE_SURE,
        .count = tally.n_rows,
        .skipped = self->grouping->skipped[line->group],
        .acceptable = TRUE,
      };
    }
  else
    {
      guint value = group->members[line->member].value;
      content = (CwRowContent){
        .style = self->grouping->unticked[value] ? "left-out" : "member",
        .value = self->grouping->list->values[value].value,
        .count = self->grouping->list->values[value].count,
        .tickable = TRUE,
        .ticked = !self->grouping->unticked[value],
        .refusable = is_refusable (self, line),
      };
    }
  cw_value_row_show (row, position, &content, 0);
}

/* The cursor goes to the @wanted group. With -1 it stays on its line or, where that has gone, goes
 * to the next group. */
static void
list_lines (CwGroupReview *self, int wanted)
{
  Line was = wanted < 0 && get_cursor (self) != NULL ? *get_cursor (self)
                                                     : (Line){ MAX (wanted, 0), HEADING };
  guint old_cursor = cw_pick_list_get_cursor (self->rows), cursor = CW_NO_POSITION, last = 0;

  g_array_set_size (self->lines, 0);
  self->n_shown = 0;
  for (guint i = 0; self->grouping != NULL && i < self->grouping->groups->n; i++)
    {
      const CwValueGroup *group = &self->grouping->groups->groups[i];
      if (self->grouping->states[i] != CW_GROUP_OPEN || (self->found != NULL && !self->found[i]))
        continue;

      last = self->lines->len;
      if (i >= was.group && cursor == CW_NO_POSITION)
        cursor = last;
      g_array_append_vals (self->lines, &(Line){ i, HEADING }, 1);
      for (guint member = 0; member < group->n_members; member++)
        {
          if (!cw_grouping_is_pending (self->grouping, group->members[member]))
            continue;
          if (i == was.group && member == was.member)
            cursor = self->lines->len;
          g_array_append_vals (self->lines, &(Line){ i, member }, 1);
        }
      self->n_shown++;
    }
  if (cursor == CW_NO_POSITION)
    cursor = last;
  cw_pick_list_set_rows (self->rows, self->lines->len, cursor, NULL);
  if (cursor != old_cursor)
    cw_pick_list_reveal (self->rows, cursor);
  cw_review_emit_changed (self);
}

/* Shows as much of the cursor's group as there is room for. */
static void
reveal_group (CwGroupReview *self)
{
  guint cursor = cw_pick_list_get_cursor (self->rows), last = cursor;

  while (cursor < self->lines->len && last + 1 < self->lines->len &&
         line_at (self, last + 1)->member != HEADING)
    last++;
  cw_pick_list_reveal (self->rows, last);
  cw_pick_list_reveal (self->rows, cursor);
}

static void
search_groups (CwTask *task)
{
  Job *job = task->data;

  job->found = cw_grouping_search (job->grouping, job->search, task->monitor.cancellable);
}

static void
searched_cb (gpointer owner, CwTask *task)
{
  CwGroupReview *self = owner;

  g_free (self->found);
  self->found = g_steal_pointer (&((Job *) task->data)->found);
  cw_pick_list_set_rows (self->rows, 0, CW_NO_POSITION, NULL);
  list_lines (self, -1);
}

static void
search (CwGroupReview *self)
{
  static const CwTaskType type = { search_groups, searched_cb, clear_job, sizeof (Job) };

  if (self->grouping != NULL)
    cw_task_start (
        &self->searching, &type, self, NULL,
        &(Job){ .grouping = cw_grouping_ref (self->grouping), .search = g_strdup (self->search) });
}

static void
find_groups (CwTask *task)
{
  Job *job = task->data;

  job->grouping = cw_grouping_new (job->list, &task->monitor, &task->error);
}

static void
found_cb (gpointer owner, CwTask *task)
{
  CwGroupReview *self = owner;

  self->grouping = g_steal_pointer (&((Job *) task->data)->grouping);
  cw_grouping_follow (self->grouping, self->list);
  if (*self->search != '\0')
    search (self);
  list_lines (self, -1);
}

static CwSelectedValues *
dup_selected (CwReview *review)
{
  CwGroupReview *self = CW_GROUP_REVIEW (review);
  const Line *line = get_cursor (self);
  if (line == NULL)
    return NULL;

  CwSelectedValues *selected = cw_grouping_dup_selected (self->grouping, line->group, self->list);
  g_autofree char *spellings = describe_spellings (selected->values->len);
  g_autofree char *rows = cw_selected_values_describe_count (selected);
  selected->subtitle = g_strjoin (" · ", spellings, rows, NULL);
  return selected;
}

static void
skip (CwReview *review)
{
  CwGroupReview *self = CW_GROUP_REVIEW (review);

  if (get_cursor (self) == NULL)
    return;
  self->grouping->skipped[get_cursor (self)->group] = TRUE;
  cw_pick_list_rebind (self->rows);
  for (guint position = cw_pick_list_get_cursor (self->rows) + 1; position < self->lines->len;
       position++)
    if (line_at (self, position)->member == HEADING)
      {
        cw_pick_list_move_to (self->rows, position);
        reveal_group (self);
        return;
      }
}

static CwDecisions *
decide (CwReview *review, CwVerdict verdict, const char *text)
{
  CwGroupReview *self = CW_GROUP_REVIEW (review);
  guint group = get_cursor (self)->group;
  CwDecisions *decisions = cw_decisions_new (self->grouping->list);

  cw_grouping_rename (self->grouping, group, text);
  cw_grouping_decide (self->grouping, group, FALSE, decisions);
  self->grouping->states[group] = CW_GROUP_ACCEPTED;
  list_lines (self, -1);
  reveal_group (self);
  return decisions;
}

static gboolean
heads_sure_spellings (CwGroupReview *self, const Line *line)
{
  return line->member == HEADING &&
         cw_group_tally_has_sure (cw_grouping_tally (self->grouping, line->group));
}

gboolean
cw_group_review_has_sure (CwGroupReview *self)
{
  for (guint position = 0; position < self->lines->len; position++)
    if (heads_sure_spellings (self, line_at (self, position)))
      return TRUE;
  return FALSE;
}

CwDecisions *
cw_group_review_dup_sure (CwGroupReview *self)
{
  CwDecisions *decisions = cw_decisions_new (self->grouping->list);

  for (guint position = 0; position < self->lines->len; position++)
    if (heads_sure_spellings (self, line_at (self, position)))
      cw_grouping_decide (self->grouping, line_at (self, position)->group, TRUE, decisions);
  return decisions;
}

static void
review_init (CwReviewInterface *iface)
{
  iface->dup_selected = dup_selected;
  iface->decide = decide;
  iface->skip = skip;
}

/* On a group's own row it unticks all members or, where none is ticked, ticks all. */
static gboolean
tick (GtkWidget *widget, GVariant *unused, gpointer data)
{
  CwGroupReview *self = CW_GROUP_REVIEW (widget);
  const Line *line = get_cursor (self);
  if (line == NULL)
    return FALSE;

  const CwValueGroup *group = &self->grouping->groups->groups[line->group];
  guint first = line->member == HEADING ? 0 : line->member;
  guint end = line->member == HEADING ? group->n_members : first + 1;
  gboolean any_ticked = line->member == HEADING
                            ? cw_grouping_tally (self->grouping, line->group).n_ticked > 0
                            : !self->grouping->unticked[group->members[first].value];
  for (guint i = first; i < end; i++)
    self->grouping->unticked[group->members[i].value] = any_ticked;
  cw_pick_list_rebind (self->rows);
  cw_review_emit_changed (self);
  return TRUE;
}

static void
row_action (GtkWidget *widget, const char *name, GVariant *position)
{
  cw_pick_list_move_to (CW_GROUP_REVIEW (widget)->rows, g_variant_get_uint32 (position));
  if (g_str_equal (name, "row.tick"))
    tick (widget, NULL, NULL);
  else if (g_str_equal (name, "row.refuse"))
    gtk_widget_activate_action (widget, "values.refuse", NULL);
  else
    cw_review_emit_activated (widget);
}

static gboolean
cw_group_review_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_GROUP_REVIEW (widget)->rows));
}

static void
forget_groups (CwGroupReview *self)
{
  cw_task_cancel (&self->finding);
  cw_task_cancel (&self->searching);
  g_clear_pointer (&self->grouped, cw_value_list_unref);
  g_clear_pointer (&self->grouping, cw_grouping_unref);
  g_clear_pointer (&self->found, g_free);
  g_array_set_size (self->lines, 0);
}

static void
cw_group_review_finalize (GObject *object)
{
  CwGroupReview *self = CW_GROUP_REVIEW (object);

  forget_groups (self);
  g_clear_pointer (&self->list, cw_value_list_unref);
  g_array_unref (self->lines);
  g_free (self->search);
  G_OBJECT_CLASS (cw_group_review_parent_class)->finalize (object);
}

static void
cw_group_review_class_init (CwGroupReviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_group_review_finalize;
  widget_class->grab_focus = cw_group_review_grab_focus;
  gtk_widget_class_install_action (widget_class, "row.tick", "u", row_action);
  gtk_widget_class_install_action (widget_class, "row.accept", "u", row_action);
  gtk_widget_class_install_action (widget_class, "row.refuse", "u", row_action);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_space, 0, tick, NULL);
  gtk_widget_class_set_css_name (widget_class, "groupreview");
}

static void
cw_group_review_init (CwGroupReview *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->search = g_strdup ("");
  self->rows = g_object_new (CW_TYPE_PICK_LIST, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->rows));
  cw_pick_list_set_up (self->rows, FALSE, bind_row, self);
  cw_widget_set_label (self->rows, "%s", _ ("Groups"));
  g_signal_connect_object (self->rows, "moved", G_CALLBACK (cw_review_emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rows, "activated", G_CALLBACK (cw_review_emit_activated), self,
                           G_CONNECT_SWAPPED);
}

/* The groups of @grouped lack the members that were refused then, and cannot take them back. */
static gboolean
can_follow (const CwValueList *grouped, const CwValueList *later)
{
  const CwTable *pairs = grouped->not_same;

  for (guint row = 0; pairs != NULL && pairs != later->not_same && row < pairs->n_rows; row++)
    if (!cw_value_list_is_refused (later,
                                   cw_table_get (pairs, row, CW_MANUAL_COLUMN (CW_USAGE_VALUE)),
                                   cw_table_get (pairs, row, CW_MANUAL_COLUMN (CW_USAGE_SAME_AS))))
      return FALSE;
  return later->counts == grouped->counts;
}

void
cw_group_review_set_list (CwGroupReview *self, CwValueList *list)
{
  static const CwTaskType type = { find_groups, found_cb, clear_job, sizeof (Job) };

  if (list == self->list)
    return;
  g_clear_pointer (&self->list, cw_value_list_unref);
  self->list = list != NULL ? cw_value_list_ref (list) : NULL;
  if (list == NULL || (self->grouped != NULL && !can_follow (self->grouped, list)))
    forget_groups (self);

  int reopened = self->grouping != NULL ? cw_grouping_follow (self->grouping, list) : -1;
  if (list != NULL && self->grouped == NULL)
    {
      self->grouped = cw_value_list_ref (list);
      cw_task_start (&self->finding, &type, self, NULL, &(Job){ cw_value_list_ref (list) });
    }
  list_lines (self, reopened);
}

void
cw_group_review_search (CwGroupReview *self, const char *text)
{
  if (g_str_equal (text, self->search))
    return;
  g_free (self->search);
  self->search = g_strdup (text);
  search (self);
}

void
cw_group_review_rename (CwGroupReview *self, const char *name)
{
  if (get_cursor (self) == NULL)
    return;
  cw_grouping_rename (self->grouping, get_cursor (self)->group, name);
  cw_pick_list_rebind (self->rows);
}

gboolean
cw_group_review_get_member (CwGroupReview *self, CwText *spelling, CwText *name)
{
  const Line *line = get_cursor (self);
  if (!is_refusable (self, line))
    return FALSE;

  const CwValueGroup *group = &self->grouping->groups->groups[line->group];
  *spelling = self->grouping->list->values[group->members[line->member].value].value;
  *name = group->name;
  return TRUE;
}

guint
cw_group_review_get_n_shown (CwGroupReview *self)
{
  return self->n_shown;
}

double
cw_group_review_get_fraction (CwGroupReview *self)
{
  return cw_task_get_fraction (self->finding);
}
