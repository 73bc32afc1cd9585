#include "config.h"

#include "editors/file/cw-ruler.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "io/cw-widths.h"
#include "widgets/cw-widget-util.h"

#define MOST_LINES 40
#define MOST_CHARACTERS 4000 /* on show: a wider widget cannot be drawn everywhere */
#define SPARE_CHARACTERS 8
#define MARGIN 12
#define CUT_WIDTH 11

struct _CwRuler
{
  GtkWidget parent_instance;

  GPtrArray *lines;
  guint longest;
  GArray *ends;    /* (element-type guint): of the columns, in characters from the line's start */
  GPtrArray *cuts; /* the widgets of those that are on show */
  guint current;
  int dragged; /* -1 for none */
};

G_DEFINE_FINAL_TYPE (CwRuler, cw_ruler, GTK_TYPE_WIDGET)

/* One of the lines. The style sheet draws it. */
#define CW_TYPE_CUT (cw_cut_get_type ())
G_DECLARE_FINAL_TYPE (CwCut, cw_cut, CW, CUT, GtkWidget)

struct _CwCut
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (CwCut, cw_cut, GTK_TYPE_WIDGET)

static void
cw_cut_class_init (CwCutClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "cut");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
cw_cut_init (CwCut *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "col-resize");
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _ ("Left and Right move the line, Insert adds one, and Delete removes it"), -1);
}

static guint edited_signal;

#define END(self, i) g_array_index ((self)->ends, guint, i)

static guint
get_start (CwRuler *self, guint column)
{
  return column > 0 ? END (self, column - 1) : 0;
}

/* Geometry */

static graphene_size_t
measure_character (CwRuler *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int width, height;

  pango_layout_get_size (layout, &width, &height);
  return GRAPHENE_SIZE_INIT ((float) width / PANGO_SCALE, PANGO_PIXELS_CEIL (height));
}

static int
find_place (CwRuler *self, double x)
{
  return (int) round ((x - MARGIN) / measure_character (self).width);
}

static void
cw_ruler_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  CwRuler *self = CW_RULER (widget);
  graphene_size_t character = measure_character (self);
  guint n = MIN (MAX (self->longest, get_start (self, self->ends->len)), MOST_CHARACTERS);

  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? MARGIN + (int) (character.width * (float) (n + SPARE_CHARACTERS))
                            : (int) (character.height * (float) (self->lines->len + 1));
}

static void
cw_ruler_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CwRuler *self = CW_RULER (widget);
  double step = measure_character (self).width;

  for (guint i = 0; i < self->cuts->len; i++)
    {
      int x = MARGIN + (int) round (step * END (self, i)) - CUT_WIDTH / 2;

      gtk_widget_measure (self->cuts->pdata[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                          NULL);
      gtk_widget_size_allocate (self->cuts->pdata[i], &(GtkAllocation){ x, 0, CUT_WIDTH, height },
                                -1);
    }
}

/* Drawing */

static void
draw_text (GtkSnapshot *snapshot, PangoLayout *layout, CwText text, float x, float y,
           const GdkRGBA *color)
{
  pango_layout_set_text (layout, text.data, (int) text.len);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
}

/* Only ASCII is sure to be one step wide, so every other character is put in its place alone. */
static void
draw_line (GtkSnapshot *snapshot, PangoLayout *layout, const char *line, float step, float y,
           const GdkRGBA *color)
{
  for (guint at = 0, n; *line != '\0' && at < MOST_CHARACTERS; at += n)
    {
      for (n = 0; g_ascii_isprint (line[n]) && at + n < MOST_CHARACTERS;)
        n++;
      CwText run = { line, n > 0 ? n : (gsize) (g_utf8_next_char (line) - line) };

      if (n > 0 || g_unichar_isgraph (g_utf8_get_char (line)))
        draw_text (snapshot, layout, run, MARGIN + step * (float) at, y, color);
      line += run.len;
      n = MAX (n, 1);
    }
}

static void
cw_ruler_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CwRuler *self = CW_RULER (widget);
  graphene_size_t character = measure_character (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GdkRGBA color;

  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  G_GNUC_END_IGNORE_DEPRECATIONS
  GdkRGBA dim = color, shade = color;
  dim.alpha *= 0.6F;
  shade.alpha *= 0.05F;

  /* Each column has its width above it, where that fits. */
  for (guint i = 0; i < self->cuts->len; i++)
    {
      guint width = END (self, i) - get_start (self, i);
      g_autofree char *number = g_strdup_printf ("%u", width);
      float x = MARGIN + character.width * (float) get_start (self, i);

      if (i % 2 == 0)
        gtk_snapshot_append_color (snapshot, &shade,
                                   &GRAPHENE_RECT_INIT (x, 0, character.width * (float) width,
                                                        gtk_widget_get_height (widget)));
      draw_text (snapshot, layout, cw_text (number),
                 x + character.width * (float) (width - strlen (number)) / 2, 0, &dim);
    }
  for (guint i = 0; i < self->lines->len; i++)
    draw_line (snapshot, layout, self->lines->pdata[i], character.width,
               character.height * (float) (i + 1), &color);
  GTK_WIDGET_CLASS (cw_ruler_parent_class)->snapshot (widget, snapshot);
}

/* Editing */

/* Only sideways. A viewport that follows the focus would go to the middle of so tall a line. */
static void
scroll_to_current (CwRuler *self)
{
  GtkWidget *view = gtk_widget_get_parent (GTK_WIDGET (self));
  double x = MARGIN + (double) measure_character (self).width * END (self, self->current);

  if (GTK_IS_SCROLLABLE (view))
    gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view)),
                               x - CUT_WIDTH / 2.0, x + CUT_WIDTH / 2.0);
}

static void
cw_ruler_set_focus_child (GtkWidget *widget, GtkWidget *child)
{
  guint index = 0;

  if (g_ptr_array_find (CW_RULER (widget)->cuts, child, &index))
    {
      CW_RULER (widget)->current = index;
      scroll_to_current (CW_RULER (widget));
    }
  GTK_WIDGET_CLASS (cw_ruler_parent_class)->set_focus_child (widget, child);
}

static void
show_cuts (CwRuler *self)
{
  guint n = 0;

  while (n < self->ends->len && END (self, n) <= MOST_CHARACTERS)
    n++;
  while (self->cuts->len < n)
    {
      GtkWidget *cut = g_object_new (CW_TYPE_CUT, NULL);

      gtk_widget_set_parent (cut, GTK_WIDGET (self));
      g_ptr_array_add (self->cuts, cut);
    }
  g_ptr_array_set_size (self->cuts, (int) n);
  for (guint i = 0; i < n; i++)
    {
      guint width = END (self, i) - get_start (self, i);

      cw_widget_set_label (self->cuts->pdata[i], _ ("End of column %u, width %u"), i + 1, width);
      gtk_accessible_update_property (self->cuts->pdata[i], GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 1.0,
                                      GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, (double) MOST_CHARACTERS,
                                      GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) width, -1);
    }
  self->current = MIN (self->current, MAX (n, 1) - 1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
commit (CwRuler *self)
{
  g_autoptr (GArray) widths = g_array_copy (self->ends);

  for (guint i = 0; i < widths->len; i++)
    g_array_index (widths, guint, i) -= get_start (self, i);
  g_autofree char *text = cw_widths_to_text (widths);
  g_signal_emit (self, edited_signal, 0, text);
}

/* The other lines stay where they are. */
static void
move_cut (CwRuler *self, guint index, int place)
{
  int most = index + 1 < self->ends->len ? (int) END (self, index + 1) - 1 : MOST_CHARACTERS;
  int least = (int) get_start (self, index) + 1;

  most = MIN (most, MOST_CHARACTERS);
  END (self, index) = CLAMP (place, least, most);
  show_cuts (self);
}

/* Returns: the index of the line at @place, which is added if there is none */
static guint
ensure_cut (CwRuler *self, guint place)
{
  guint index = 0;

  if (self->ends->len == 0 && self->longest > place)
    g_array_append_val (self->ends, self->longest);
  while (index < self->ends->len && END (self, index) < place)
    index++;
  if (index == self->ends->len || END (self, index) != place)
    g_array_insert_val (self->ends, index, place);
  show_cuts (self);
  gtk_widget_grab_focus (self->cuts->pdata[index]);
  self->current = index;
  return index;
}

void
cw_ruler_add (CwRuler *self)
{
  guint start = get_start (self, self->current);
  guint end = self->ends->len > 0 ? END (self, self->current) : self->longest;

  /* A column of one character cannot be split, so the next wider one is. */
  for (guint i = self->current + 1; end - start < 2 && i < self->ends->len; i++)
    {
      start = end;
      end = END (self, i);
    }
  ensure_cut (self, MIN (end - start < 2 ? end + 1 : (start + end) / 2, MOST_CHARACTERS));
  commit (self);
}

gboolean
cw_ruler_can_remove (CwRuler *self)
{
  return self->ends->len > 1 && self->cuts->len > 0;
}

/* The last column keeps its end, or text would stand past it. */
void
cw_ruler_remove (CwRuler *self)
{
  if (!cw_ruler_can_remove (self))
    return;
  self->current = MIN (self->current, self->ends->len - 2);
  gtk_widget_grab_focus (self->cuts->pdata[self->current]);
  g_array_remove_index (self->ends, self->current);
  show_cuts (self);
  commit (self);
}

static void
key_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwRuler *self = CW_RULER (widget);

  if (g_str_equal (name, "ruler.add"))
    cw_ruler_add (self);
  else if (g_str_equal (name, "ruler.remove"))
    cw_ruler_remove (self);
  else if (self->cuts->len > 0)
    {
      int step = g_str_equal (name, "ruler.left") ? -1 : 1;

      move_cut (self, self->current, (int) END (self, self->current) + step);
      scroll_to_current (self);
      commit (self);
    }
}

/* A press on a line takes hold of it, and one on the text makes a line to hold. */
static void
drag_begin_cb (CwRuler *self, double x, double y, GtkGesture *gesture)
{
  int place = find_place (self, x);
  guint index = 0;

  if (g_ptr_array_find (self->cuts, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT),
                        &index))
    place = (int) END (self, index);
  if (place >= 1 && place <= MOST_CHARACTERS)
    self->dragged = (int) ensure_cut (self, place);
}

static void
drag_update_cb (CwRuler *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  if (self->dragged >= 0 && fabs (dx) > 2)
    move_cut (self, self->dragged, find_place (self, x + dx));
}

static void
drag_end_cb (CwRuler *self)
{
  gboolean held = self->dragged >= 0;

  self->dragged = -1;
  if (held)
    commit (self);
}

/* A secondary click on a line removes it. */
static void
secondary_cb (CwRuler *self, int n_press, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (self->dragged < 0 && CW_IS_CUT (picked) && gtk_widget_grab_focus (picked))
    cw_ruler_remove (self);
}

void
cw_ruler_set_widths (CwRuler *self, const char *text)
{
  g_autoptr (GArray) widths = cw_widths_parse (text);
  guint64 end = 0;

  self->dragged = -1;
  g_array_set_size (self->ends, 0);
  for (guint i = 0; widths != NULL && i < widths->len; i++)
    if ((end += g_array_index (widths, guint, i)) <= G_MAXINT)
      g_array_append_vals (self->ends, &(guint){ end }, 1);
  show_cuts (self);
}

void
cw_ruler_set_lines (CwRuler *self, GPtrArray *lines)
{
  g_ptr_array_set_size (self->lines, 0);
  self->longest = 0;
  for (guint i = 0; i < lines->len; i++)
    {
      self->longest = CLAMP (g_utf8_strlen (lines->pdata[i], -1), self->longest, CW_MAX_WIDTH);
      if (i < MOST_LINES)
        g_ptr_array_add (self->lines, g_strdup (lines->pdata[i]));
    }
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
cw_ruler_dispose (GObject *object)
{
  g_ptr_array_set_size (CW_RULER (object)->cuts, 0);
  G_OBJECT_CLASS (cw_ruler_parent_class)->dispose (object);
}

static void
cw_ruler_finalize (GObject *object)
{
  CwRuler *self = CW_RULER (object);

  g_ptr_array_unref (self->cuts);
  g_ptr_array_unref (self->lines);
  g_array_unref (self->ends);
  G_OBJECT_CLASS (cw_ruler_parent_class)->finalize (object);
}

static void
cw_ruler_class_init (CwRulerClass *klass)
{
  static const char *const keys[][2] = { { "Left|KP_Left", "ruler.left" },
                                         { "Right|KP_Right", "ruler.right" },
                                         { "Insert|plus|KP_Add", "ruler.add" },
                                         { "Delete|BackSpace|minus|KP_Subtract", "ruler.remove" } };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_ruler_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_ruler_finalize;
  widget_class->measure = cw_ruler_measure;
  widget_class->size_allocate = cw_ruler_size_allocate;
  widget_class->snapshot = cw_ruler_snapshot;
  widget_class->set_focus_child = cw_ruler_set_focus_child;
  gtk_widget_class_set_css_name (widget_class, "ruler");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      gtk_widget_class_install_action (widget_class, keys[i][1], NULL, key_action);
      cw_widget_class_add_keys (widget_class, keys[i][0], keys[i][1]);
    }
  edited_signal = g_signal_new ("edited", CW_TYPE_RULER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cw_ruler_init (CwRuler *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();

  self->lines = g_ptr_array_new_with_free_func (g_free);
  self->cuts = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
  self->ends = g_array_new (FALSE, FALSE, sizeof (guint));
  self->dragged = -1;
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  gtk_widget_add_css_class (GTK_WIDGET (self), "monospace");

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (secondary, "pressed", G_CALLBACK (secondary_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (secondary));
}
