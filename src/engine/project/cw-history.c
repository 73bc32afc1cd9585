#include "project/cw-history.h"

#include "project/cw-project-private.h"
#include "project/edits/cw-table-edits.h"

#define TYPING_PAUSE (2 * G_TIME_SPAN_SECOND)
#define NEVER_SAVED G_MAXUINT

struct _CwHistory
{
  GObject parent_instance;
  CwProject *project;

  GPtrArray *steps; /* each a GPtrArray of Change */
  guint n_done;     /* the steps after these can be redone */
  guint n_saved;
  GPtrArray *open; /* the step under way */
  guint n_groups;
  GSource *closer;
  gint64 typed_at; /* when the last step ended, if more typing may join it; else 0 */
  gboolean replaying;
  CwReplayed replayed;
  guint notified; /* a bit for each property */
};

G_DEFINE_FINAL_TYPE (CwHistory, cw_history, G_TYPE_OBJECT)

enum
{
  PROP_CAN_UNDO = 1,
  PROP_CAN_REDO,
  PROP_MODIFIED,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

/* An edit that owns what it points to. For rules, "before" and "after" hold only the rows that
 * differ, from "position" on: an edit among 100,000 rules must not cost a copy of them all. */
typedef CwEdit Change;

static void
change_free (gpointer data)
{
  Change *change = data;
  g_value_unset (&change->before);
  g_value_unset (&change->after);
  g_clear_object (&change->child);
  g_object_unref (change->part);
  g_free (change);
}

static gboolean
is_of_rules (const CwEdit *edit)
{
  return edit->key != NULL && edit->key->kind == CW_KEY_RULES;
}

/* Returns a bit for each column in which the rows differ. */
static guint
compare_rows (const CwTable *a, guint a_row, const CwTable *b, guint b_row)
{
  guint columns = 0;
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    if (!cw_text_equal (cw_table_get (a, a_row, i), cw_table_get (b, b_row, i)))
      columns |= 1U << i;
  return columns;
}

static void
keep_rows (GValue *value, guint n_head, guint n_tail)
{
  const CwTable *table = g_value_get_boxed (value);
  guint n = table->n_rows - n_head - n_tail;
  g_autofree guint *rows = g_new (guint, n);
  for (guint i = 0; i < n; i++)
    rows[i] = n_head + i;
  g_value_take_boxed (value, cw_table_select_rows (table, rows, n));
}

static void
keep_differing_rows (Change *change)
{
  const CwTable *a = g_value_get_boxed (&change->before), *b = g_value_get_boxed (&change->after);
  guint n = MIN (a->n_rows, b->n_rows), head = 0, tail = 0;
  while (head < n && compare_rows (a, head, b, head) == 0)
    head++;
  while (head + tail < n && compare_rows (a, a->n_rows - 1 - tail, b, b->n_rows - 1 - tail) == 0)
    tail++;
  change->position = head;
  keep_rows (&change->before, head, tail);
  keep_rows (&change->after, head, tail);
}

static Change *
change_new (const CwEdit *edit)
{
  Change *change = g_new (Change, 1);
  *change = (Change){ .part = g_object_ref (edit->part),
                      .key = edit->key,
                      .list = edit->list,
                      .position = edit->position,
                      .inserted = edit->inserted };
  g_set_object (&change->child, edit->child);
  if (edit->key != NULL)
    {
      g_value_copy (&edit->before, g_value_init (&change->before, G_VALUE_TYPE (&edit->before)));
      g_value_copy (&edit->after, g_value_init (&change->after, G_VALUE_TYPE (&edit->after)));
    }
  if (is_of_rules (change))
    keep_differing_rows (change);
  return change;
}

static void
change_replay (const Change *change, gboolean backwards, CwProject *project)
{
  if (!is_of_rules (change))
    {
      cw_edit_replay (change, backwards, CW_PART (project));
      return;
    }
  const CwTable *removed = g_value_get_boxed (backwards ? &change->after : &change->before);
  const CwTable *added = g_value_get_boxed (backwards ? &change->before : &change->after);
  CwEdit whole = { .part = change->part, .key = change->key };
  cw_part_get_key (change->part, change->key, &whole.after);
  g_value_take_boxed (&whole.after, cw_table_splice (g_value_get_boxed (&whole.after),
                                                     change->position, removed->n_rows, added));
  cw_edit_replay (&whole, FALSE, CW_PART (project));
  g_value_unset (&whole.after);
}

static guint
find_filled_columns (const CwTable *table, guint row)
{
  guint columns = 0;
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    if (cw_table_get (table, row, i).len > 0)
      columns |= 1U << i;
  return columns;
}

static gboolean
adds_rules (const Change *change)
{
  return ((const CwTable *) g_value_get_boxed (&change->before))->n_rows == 0;
}

/* Returns 0 unless the change is of one text, or else tells apart the cells of a rule. */
static guint
typed_cell (const Change *change)
{
  /* The window ends the step whenever it leaves a cell of a connected table. */
  if (CW_IS_TABLE_EDITS (change->part))
    return TRUE;
  if (!is_of_rules (change))
    return change->key != NULL && change->key->kind == CW_KEY_TEXT &&
           !(change->key->flags & CW_KEY_PICKED);
  const CwTable *a = g_value_get_boxed (&change->before), *b = g_value_get_boxed (&change->after);
  if (a->n_rows > 1 || b->n_rows != 1)
    return 0;
  /* It is a rule's first letter that adds it. */
  guint columns = adds_rules (change) ? find_filled_columns (b, 0) : compare_rows (a, 0, b, 0);
  return (columns & (columns - 1)) == 0 ? columns : 0;
}

/* Makes the last change of @step end where @next does, if they are of the same value. */
static gboolean
absorb (GPtrArray *step, const Change *next)
{
  Change *last = step->len > 0 ? step->pdata[step->len - 1] : NULL;
  if (last == NULL || next->key == NULL || last->key != next->key || last->part != next->part)
    return FALSE;
  if (is_of_rules (next) && (last->position != next->position || adds_rules (next) ||
                             typed_cell (next) == 0 || typed_cell (last) != typed_cell (next)))
    return FALSE;
  g_value_copy (&next->after, &last->after);
  if (cw_key_values_equal (last->key, &last->before, &last->after))
    g_ptr_array_set_size (step, (int) step->len - 1);
  return TRUE;
}

static gboolean
get_flag (CwHistory *self, guint id)
{
  if (id == PROP_CAN_UNDO)
    return self->open->len > 0 || self->n_done > 0;
  if (id == PROP_CAN_REDO)
    return self->open->len == 0 && self->n_done < self->steps->len;
  return self->open->len > 0 || self->n_done != self->n_saved;
}

static void
notify_flags (CwHistory *self)
{
  for (guint id = PROP_CAN_UNDO; id < N_PROPS; id++)
    if (get_flag (self, id) != (gboolean) (self->notified >> id & 1))
      {
        self->notified ^= 1U << id;
        g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
      }
}

static void
stop_closer (CwHistory *self)
{
  if (self->closer != NULL)
    g_source_destroy (self->closer);
  g_clear_pointer (&self->closer, g_source_unref);
}

static void
close_step (CwHistory *self)
{
  stop_closer (self);
  if (self->open->len == 0)
    return;

  g_autoptr (GPtrArray) step = self->open;
  self->open = g_ptr_array_new_with_free_func (change_free);
  g_ptr_array_set_size (self->steps, (int) self->n_done);
  if (self->n_saved > self->n_done)
    self->n_saved = NEVER_SAVED;

  gint64 now = g_get_monotonic_time ();
  gboolean typed = step->len == 1 && typed_cell (step->pdata[0]) != 0;
  GPtrArray *last = self->typed_at != 0 ? self->steps->pdata[self->n_done - 1] : NULL;
  if (!typed || last == NULL || now - self->typed_at > TYPING_PAUSE ||
      !absorb (last, step->pdata[0]))
    g_ptr_array_add (self->steps, g_steal_pointer (&step));
  else if (last->len == 0)
    {
      g_ptr_array_set_size (self->steps, (int) self->n_done - 1);
      typed = FALSE;
    }
  self->n_done = self->steps->len;
  self->typed_at = typed ? now : 0;
}

static void
close_step_for_good (CwHistory *self)
{
  close_step (self);
  self->typed_at = 0;
}

static gboolean
iteration_over_cb (gpointer data)
{
  CwHistory *self = data;
  if (self->n_groups == 0)
    close_step (self);
  stop_closer (self);
  notify_flags (self);
  return G_SOURCE_REMOVE;
}

static void
edited_cb (const CwEdit *edit, gpointer data)
{
  CwHistory *self = data;
  if (self->replaying)
    return;

  Change *change = change_new (edit);
  if (absorb (self->open, change))
    change_free (change);
  else
    g_ptr_array_add (self->open, change);

  /* Ahead of input events, so that two quick gestures stay two steps. */
  if (self->closer == NULL)
    {
      self->closer = g_idle_source_new ();
      g_source_set_priority (self->closer, G_PRIORITY_HIGH);
      g_source_set_callback (self->closer, iteration_over_cb, self, NULL);
      g_source_attach (self->closer, g_main_context_get_thread_default ());
    }
}

static void
rebase_value (CwHistory *self, const char *old_folder, GValue *path)
{
  g_value_take_string (
      path, cw_project_rebase_path (self->project, old_folder, g_value_get_string (path)));
}

/* Undo must bring back the same files after Save As. */
static void
rebased_cb (const char *old_folder, gpointer data)
{
  CwHistory *self = data;
  g_autoptr (GHashTable) removed_nodes = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i <= self->steps->len; i++)
    {
      GPtrArray *step = i < self->steps->len ? self->steps->pdata[i] : self->open;
      for (guint k = 0; k < step->len; k++)
        {
          Change *change = step->pdata[k];
          if (change->key != NULL && change->key->flags & CW_KEY_PATH)
            {
              rebase_value (self, old_folder, &change->before);
              rebase_value (self, old_folder, &change->after);
            }
          else if (CW_IS_NODE (change->child) && cw_part_get_owner (change->child) == NULL &&
                   g_hash_table_add (removed_nodes, change->child))
            cw_project_rebase_node (self->project, old_folder, CW_NODE (change->child));
        }
    }
}

CwHistory *
cw_history_new (CwProject *project)
{
  g_return_val_if_fail (CW_IS_PROJECT (project), NULL);

  static const CwProjectObserver observer = { edited_cb, rebased_cb };
  CwHistory *self = g_object_new (CW_TYPE_HISTORY, NULL);
  self->project = g_object_ref (project);
  cw_project_set_observer (project, &observer, self);
  g_signal_connect_object (project, "changed", G_CALLBACK (notify_flags), self, G_CONNECT_SWAPPED);
  return self;
}

gboolean
cw_history_can_undo (CwHistory *self)
{
  g_return_val_if_fail (CW_IS_HISTORY (self), FALSE);
  return get_flag (self, PROP_CAN_UNDO);
}

gboolean
cw_history_can_redo (CwHistory *self)
{
  g_return_val_if_fail (CW_IS_HISTORY (self), FALSE);
  return get_flag (self, PROP_CAN_REDO);
}

gboolean
cw_history_is_modified (CwHistory *self)
{
  g_return_val_if_fail (CW_IS_HISTORY (self), FALSE);
  return get_flag (self, PROP_MODIFIED);
}

static CwReplayed
find_edited_row (CwProject *project, const Change *change)
{
  const CwEditPlace *place =
      cw_table_edits_get_place (CW_TABLE_EDITS (change->part), g_value_get_int (&change->before),
                                g_value_get_int (&change->after));
  CwNode *node = place != NULL ? cw_project_find_node (project, place->node) : NULL;
  CwField *field = node != NULL ? cw_node_find_field (node, place->field) : NULL;
  if (field == NULL)
    return (CwReplayed){ NULL };
  return (CwReplayed){ CW_PART (field), place->corrections ? "corrections" : "table",
                       place->row + 1 };
}

/* The last change is what a step was about: wires are cut before their node is removed. */
static CwReplayed
find_replayed (CwProject *project, GPtrArray *step)
{
  for (guint i = step->len; i > 0; i--)
    {
      const Change *change = step->pdata[i - 1];
      if (CW_IS_TABLE_EDITS (change->part))
        return find_edited_row (project, change);
      CwPart *part = CW_IS_NODE (change->child) ? change->child : change->part;
      CwPart *node = CW_IS_NODE (part) ? part : cw_part_get_owner (part);
      if (node != NULL && cw_part_get_owner (node) != NULL)
        return (CwReplayed){ part, change->key != NULL ? change->key->name : NULL,
                             is_of_rules (change) && g_str_equal (change->key->name, "rules")
                                 ? change->position + 1
                                 : 0 };
    }
  return (CwReplayed){ NULL };
}

CwReplayed
cw_history_get_replayed (CwHistory *self)
{
  g_return_val_if_fail (CW_IS_HISTORY (self), (CwReplayed){ NULL });
  return self->replayed;
}

static CwNode *
replay_step (CwHistory *self, gboolean backwards)
{
  g_return_val_if_fail (CW_IS_HISTORY (self) && !self->replaying, NULL);

  self->replayed = (CwReplayed){ NULL };
  close_step_for_good (self);
  if (!get_flag (self, backwards ? PROP_CAN_UNDO : PROP_CAN_REDO))
    return NULL;

  GPtrArray *step = self->steps->pdata[backwards ? --self->n_done : self->n_done++];
  self->replaying = TRUE;
  for (guint i = 0; i < step->len; i++)
    change_replay (step->pdata[backwards ? step->len - 1 - i : i], backwards, self->project);
  self->replaying = FALSE;
  notify_flags (self);
  self->replayed = find_replayed (self->project, step);

  CwPart *part = self->replayed.part;
  return CW_NODE (part == NULL || CW_IS_NODE (part) ? part : cw_part_get_owner (part));
}

CwNode *
cw_history_undo (CwHistory *self)
{
  return replay_step (self, TRUE);
}

CwNode *
cw_history_redo (CwHistory *self)
{
  return replay_step (self, FALSE);
}

void
cw_history_begin_group (CwHistory *self)
{
  g_return_if_fail (CW_IS_HISTORY (self));
  self->n_groups++;
}

void
cw_history_end_group (CwHistory *self)
{
  g_return_if_fail (CW_IS_HISTORY (self) && self->n_groups > 0);
  self->n_groups--;
  cw_history_end_step (self);
}

void
cw_history_end_step (CwHistory *self)
{
  g_return_if_fail (CW_IS_HISTORY (self));
  if (self->n_groups == 0)
    close_step_for_good (self);
  notify_flags (self);
}

void
cw_history_mark_saved (CwHistory *self)
{
  g_return_if_fail (CW_IS_HISTORY (self));
  close_step_for_good (self);
  self->n_saved = self->n_done;
  notify_flags (self);
}

void
cw_history_mark_unsaved (CwHistory *self)
{
  g_return_if_fail (CW_IS_HISTORY (self));
  self->n_saved = NEVER_SAVED;
  notify_flags (self);
}

static void
cw_history_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, get_flag (CW_HISTORY (object), id));
}

static void
cw_history_finalize (GObject *object)
{
  CwHistory *self = CW_HISTORY (object);
  stop_closer (self);
  cw_project_set_observer (self->project, NULL, NULL);
  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->open);
  g_object_unref (self->project);
  G_OBJECT_CLASS (cw_history_parent_class)->finalize (object);
}

static void
cw_history_class_init (CwHistoryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = cw_history_get_property;
  object_class->finalize = cw_history_finalize;

  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cw_history_init (CwHistory *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->open = g_ptr_array_new_with_free_func (change_free);
}
