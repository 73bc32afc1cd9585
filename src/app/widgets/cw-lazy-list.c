#include "widgets/cw-lazy-list.h"

#define UNBOUND G_MAXUINT

typedef struct
{
  GtkWidget *row;
  guint position;
} Slot;

struct _CwLazyList
{
  CwScrollable parent_instance;

  CwRowMakeFunc make;
  CwRowBindFunc bind;
  gpointer user_data;

  guint n_rows;
  GArray *slots; /* position p is in slot p % len, so a row in view keeps its widget */
  guint first;
  int row_height;
  guint wanted; /* to scroll to once there is a height */
};

G_DEFINE_FINAL_TYPE (CwLazyList, cw_lazy_list, CW_TYPE_SCROLLABLE)

static Slot *
slot_for (CwLazyList *self, guint position)
{
  return &g_array_index (self->slots, Slot, position % self->slots->len);
}

static void
grow (CwLazyList *self, guint n_slots)
{
  while (self->slots->len < MIN (n_slots, self->n_rows))
    {
      Slot slot = { self->make (self->user_data), UNBOUND };
      gtk_widget_set_parent (slot.row, GTK_WIDGET (self));
      g_array_append_val (self->slots, slot);
    }
}

/* One row beyond each edge is bound too, for the keyboard to move on to. */
static void
bind_rows (CwLazyList *self, gboolean all)
{
  double offset = cw_scrollable_get_offset (CW_SCROLLABLE (self), GTK_ORIENTATION_VERTICAL);
  guint top = MAX ((guint) (offset / self->row_height), 1) - 1;

  self->first = MIN (top, self->n_rows - MIN (self->n_rows, self->slots->len));
  for (guint position = self->first; position < self->first + self->slots->len; position++)
    {
      Slot *slot = slot_for (self, position);

      gtk_widget_set_visible (slot->row, position < self->n_rows);
      if (position >= self->n_rows)
        slot->position = UNBOUND;
      else if (all || slot->position != position)
        {
          slot->position = position;
          self->bind (slot->row, position, self->user_data);
        }
    }
}

static void
cw_lazy_list_scrolled (CwScrollable *scrollable)
{
  bind_rows (CW_LAZY_LIST (scrollable), FALSE);
}

static void
configure (CwLazyList *self)
{
  double height = self->row_height, start = self->wanted == UNBOUND ? -1 : self->wanted * height;

  cw_scrollable_configure (CW_SCROLLABLE (self), GTK_ORIENTATION_VERTICAL, self->n_rows * height,
                           gtk_widget_get_height (GTK_WIDGET (self)), start, start + height);
  bind_rows (self, FALSE);
}

static int
measure_rows (CwLazyList *self, GtkOrientation orientation)
{
  int largest = 1;

  for (guint i = 0; i < self->slots->len; i++)
    {
      int size;
      gtk_widget_measure (slot_for (self, i)->row, orientation, -1, &size, NULL, NULL, NULL);
      largest = MAX (largest, size);
    }
  return largest;
}

static void
cw_lazy_list_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CwLazyList *self = CW_LAZY_LIST (widget);

  self->row_height = measure_rows (self, GTK_ORIENTATION_VERTICAL);
  grow (self, height / self->row_height + 4);
  configure (self);
  self->wanted = UNBOUND;

  double offset = cw_scrollable_get_offset (CW_SCROLLABLE (self), GTK_ORIENTATION_VERTICAL);
  width = MAX (width, measure_rows (self, GTK_ORIENTATION_HORIZONTAL));
  self->row_height = measure_rows (self, GTK_ORIENTATION_VERTICAL);
  for (guint i = 0; i < self->slots->len; i++)
    {
      const Slot *slot = slot_for (self, i);
      if (slot->position == UNBOUND)
        continue;
      int y = (int) ((double) slot->position * self->row_height - offset);
      gtk_widget_size_allocate (slot->row, &(GtkAllocation){ 0, y, width, self->row_height }, -1);
    }
}

static void
cw_lazy_list_set_focus_child (GtkWidget *widget, GtkWidget *child)
{
  CwLazyList *self = CW_LAZY_LIST (widget);

  GTK_WIDGET_CLASS (cw_lazy_list_parent_class)->set_focus_child (widget, child);
  if (child != NULL)
    {
      self->wanted = cw_lazy_list_get_position (self, child);
      cw_scrollable_refresh (self);
    }
}

static void
cw_lazy_list_dispose (GObject *object)
{
  CwLazyList *self = CW_LAZY_LIST (object);

  self->n_rows = 0;
  g_array_set_size (self->slots, 0);
  G_OBJECT_CLASS (cw_lazy_list_parent_class)->dispose (object);
}

static void
cw_lazy_list_finalize (GObject *object)
{
  g_array_unref (CW_LAZY_LIST (object)->slots);
  G_OBJECT_CLASS (cw_lazy_list_parent_class)->finalize (object);
}

static void
cw_lazy_list_class_init (CwLazyListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_lazy_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_lazy_list_finalize;
  widget_class->size_allocate = cw_lazy_list_size_allocate;
  widget_class->set_focus_child = cw_lazy_list_set_focus_child;
  CW_SCROLLABLE_CLASS (klass)->scrolled = cw_lazy_list_scrolled;
  gtk_widget_class_set_css_name (widget_class, "lazylist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
cw_lazy_list_init (CwLazyList *self)
{
  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  self->row_height = 1;
  self->wanted = UNBOUND;
}

void
cw_lazy_list_set_funcs (CwLazyList *self, CwRowMakeFunc make, CwRowBindFunc bind,
                        gpointer user_data)
{
  self->make = make;
  self->bind = bind;
  self->user_data = user_data;
}

void
cw_lazy_list_set_n_rows (CwLazyList *self, guint n_rows)
{
  g_return_if_fail (CW_IS_LAZY_LIST (self) && self->make != NULL);

  self->n_rows = n_rows;
  grow (self, 1);
  bind_rows (self, TRUE);
  cw_scrollable_refresh (self);
}

void
cw_lazy_list_get_bound (CwLazyList *self, guint *first, guint *n)
{
  *first = self->first;
  *n = MIN (self->slots->len, self->n_rows - self->first);
}

guint
cw_lazy_list_get_position (CwLazyList *self, GtkWidget *widget)
{
  for (guint i = 0; i < self->slots->len; i++)
    {
      const Slot *slot = slot_for (self, i);
      if (widget == slot->row || gtk_widget_is_ancestor (widget, slot->row))
        return slot->position;
    }
  return UNBOUND;
}

GtkWidget *
cw_lazy_list_reveal (CwLazyList *self, guint position)
{
  if (position >= self->n_rows)
    return NULL;

  self->wanted = position;
  configure (self);
  cw_scrollable_refresh (self);
  return slot_for (self, position)->position == position ? slot_for (self, position)->row : NULL;
}
