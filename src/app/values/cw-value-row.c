#include "config.h"

#include "values/cw-value-row.h"

#include <glib/gi18n-lib.h>

#include "document/cw-wording.h"
#include "values/cw-split-layout.h"
#include "widgets/cw-widget-util.h"

#define LABEL_CHARS 18
#define COUNT_CHARS 5

struct _CwValueRow
{
  GtkBox parent_instance;

  guint position;
  const char *style;
  gboolean showing;

  GtkWidget *start, *end;
  GtkWidget *icon, *value, *note, *tag, *count, *amount, *result, *result_tag;
  GtkWidget *why, *skipped, *result_note, *check, *button,
      *refuse_button; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (CwValueRow, cw_value_row, GTK_TYPE_BOX)

static void
act_cb (CwValueRow *self, GtkWidget *control)
{
  const char *action = control == self->check    ? "row.tick"
                       : control == self->button ? "row.accept"
                                                 : "row.refuse";

  if (!self->showing)
    gtk_widget_activate_action (GTK_WIDGET (self), action, "u", self->position);
}

static GtkWidget *
append (GtkWidget *box, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (box), child);
  return child;
}

static GtkWidget *
new_label (const char *css_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "visible", FALSE, "ellipsize",
                    PANGO_ELLIPSIZE_END, "max-width-chars", LABEL_CHARS, NULL);
  gtk_widget_add_css_class (label, css_class);
  return label;
}

static gboolean
is_cut (GtkWidget *line)
{
  int width = cw_widget_measure_text (line, gtk_inscription_get_text (GTK_INSCRIPTION (line)));

  return gtk_widget_get_visible (line) && width > gtk_widget_get_width (line);
}

static gboolean
cw_value_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  CwValueRow *self = CW_VALUE_ROW (widget);
  GtkWidget *picked = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);
  GtkWidget *line = picked != NULL && GTK_IS_INSCRIPTION (picked) ? picked : self->value;

  gtk_tooltip_set_text (tooltip, gtk_inscription_get_text (GTK_INSCRIPTION (line)));
  return is_cut (line);
}

static void
cw_value_row_class_init (CwValueRowClass *klass)
{
  GTK_WIDGET_CLASS (klass)->query_tooltip = cw_value_row_query_tooltip;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "valuerow");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
cw_value_row_init (CwValueRow *self)
{
  self->start = append (GTK_WIDGET (self), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  self->end = append (GTK_WIDGET (self), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *lines =
      append (self->start, g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                         "valign", GTK_ALIGN_CENTER, NULL));
  self->value = append (lines, cw_line_new ("value"));
  self->note = append (self->start, new_label ("dim-label"));
  gtk_label_set_xalign (GTK_LABEL (self->note), 1);
  self->tag = append (self->start, new_label ("tag"));
  self->count = append (self->start, new_label ("count"));
  g_object_set (self->count, "width-chars", COUNT_CHARS, "xalign", 1.0, "ellipsize",
                PANGO_ELLIPSIZE_NONE, NULL);
  self->amount = append (self->start, new_label ("amount"));
  g_object_set (self->amount, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  self->icon = append (self->end, g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  self->result = append (self->end, cw_line_new ("result"));
  self->result_tag = append (self->end, new_label ("tag"));
  gtk_widget_add_css_class (self->end, "end");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

const char *
cw_confidence_get_label (CwConfidence confidence)
{
  switch (confidence)
    {
    case CW_CONFIDENCE_SURE:
      return C_ ("suggestion", "Sure");
    case CW_CONFIDENCE_LIKELY:
      return C_ ("suggestion", "Likely");
    case CW_CONFIDENCE_POSSIBLE:
      return C_ ("suggestion", "Possible");
    default:
      return NULL;
    }
}

GtkWidget *
cw_value_row_new (gpointer unused)
{
  return g_object_new (CW_TYPE_VALUE_ROW, NULL);
}

static void
show_label (GtkWidget *label, const char *text)
{
  gtk_widget_set_visible (label, text != NULL);
  if (text != NULL && !g_str_equal (text, gtk_label_get_text (GTK_LABEL (label))))
    gtk_label_set_text (GTK_LABEL (label), text);
}

/* A long note shares the row with the value, and the shorter of them is shown whole. */
static void
show_note (CwValueRow *self, const char *note)
{
  const char *value = gtk_inscription_get_text (GTK_INSCRIPTION (self->value));
  gboolean is_long = note != NULL && g_utf8_strlen (note, -1) > LABEL_CHARS;

  gtk_inscription_set_nat_chars (GTK_INSCRIPTION (self->value),
                                 is_long ? MAX (g_utf8_strlen (value, -1), LABEL_CHARS / 2) : 0);
  gtk_label_set_max_width_chars (GTK_LABEL (self->note), is_long ? -1 : LABEL_CHARS);
  show_label (self->note, note);
}

static const char *
describe_skipping (const CwRowContent *content)
{
  return content->skipped ? C_ ("value", "Skipped") : NULL;
}

static void
show_remarks (CwValueRow *self, const CwRowContent *content)
{
  if (content->why != NULL && self->why == NULL)
    self->why = append (gtk_widget_get_parent (self->value), cw_line_new ("why"));
  if (self->why != NULL)
    {
      gtk_widget_set_visible (self->why, content->why != NULL);
      cw_line_set_text (self->why, cw_text (content->why));
    }
  if (content->skipped && self->skipped == NULL)
    {
      self->skipped = new_label ("tag");
      gtk_widget_add_css_class (self->skipped, "skipped");
      gtk_box_insert_child_after (GTK_BOX (self->start), self->skipped, self->tag);
    }
  if (self->skipped != NULL)
    show_label (self->skipped, describe_skipping (content));
  if (content->result_note != NULL && self->result_note == NULL)
    {
      self->result_note = cw_line_new ("result-note");
      gtk_box_insert_child_after (GTK_BOX (self->end), self->result_note, self->result);
    }
  if (self->result_note != NULL)
    cw_line_set_text (self->result_note, cw_text (content->result_note));
}

static void
show_refuse_button (CwValueRow *self, gboolean shown)
{
  if (shown && self->refuse_button == NULL)
    {
      self->refuse_button = append (
          self->end, g_object_new (GTK_TYPE_BUTTON, "icon-name", "cw-not-same-symbolic",
                                   "tooltip-text", _ ("Not the Same (Shift+Delete)"), "has-frame",
                                   FALSE, "can-focus", FALSE, "valign", GTK_ALIGN_CENTER, NULL));
      gtk_widget_add_css_class (self->refuse_button, "refuse");
      cw_widget_set_label (self->refuse_button, "%s", _ ("Not the Same"));
      g_signal_connect_object (self->refuse_button, "clicked", G_CALLBACK (act_cb), self,
                               G_CONNECT_SWAPPED);
    }
  if (self->refuse_button != NULL)
    gtk_widget_set_visible (self->refuse_button, shown);
}

static void
show_controls (CwValueRow *self, const CwRowContent *content)
{
  if (content->tickable && self->check == NULL)
    {
      self->check = g_object_new (GTK_TYPE_CHECK_BUTTON, "can-focus", FALSE, NULL);
      gtk_box_prepend (GTK_BOX (self->start), self->check);
      g_signal_connect_object (self->check, "toggled", G_CALLBACK (act_cb), self,
                               G_CONNECT_SWAPPED);
    }
  if (content->acceptable && self->button == NULL)
    {
      self->button =
          append (self->end, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Accept"), "can-focus",
                                           FALSE, "valign", GTK_ALIGN_CENTER, NULL));
      g_signal_connect_object (self->button, "clicked", G_CALLBACK (act_cb), self,
                               G_CONNECT_SWAPPED);
    }
  if (self->button != NULL)
    gtk_widget_set_visible (self->button, content->acceptable);
  if (self->check == NULL)
    return;
  gtk_widget_set_visible (self->check, content->tickable);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->check), content->ticked);
  cw_widget_set_label (self->check, "%s", gtk_inscription_get_text (GTK_INSCRIPTION (self->value)));
}

static void
describe (CwValueRow *self, const CwRowContent *content, const char *count)
{
  const char *parts[] = {
    gtk_inscription_get_text (GTK_INSCRIPTION (self->value)),
    content->note,
    content->tag,
    describe_skipping (content),
    count,
    content->amount,
    content->state,
    gtk_inscription_get_text (GTK_INSCRIPTION (self->result)),
    content->result_note,
    content->result_tag,
    content->why,
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL && *parts[i] != '\0')
      g_string_append_printf (text, "%s%s", text->len > 0 ? "; " : "", parts[i]);
  cw_widget_set_label (self, "%s", text->str);
}

void
cw_value_row_show (GtkWidget *row, guint position, const CwRowContent *content, int result_percent)
{
  CwValueRow *self = CW_VALUE_ROW (row);
  g_autofree char *count = content->count > 0 ? cw_count_dup_text (content->count) : NULL;

  self->position = position;
  self->showing = TRUE;
  if (self->style != NULL && g_strcmp0 (self->style, content->style) != 0)
    gtk_widget_remove_css_class (row, self->style);
  if ((self->style = content->style) != NULL)
    cw_widget_set_class (row, self->style, TRUE);

  cw_widget_set_split (row, result_percent, content->result_chars);
  gtk_widget_set_visible (self->result, result_percent > 0);
  cw_widget_set_class (self->value, "meaning", content->value.len == 0);
  cw_line_set_text (self->value,
                    content->value.len > 0 ? content->value : cw_text (_ ("Empty cells")));
  cw_line_set_text (self->result, content->result.len > 0 ? content->result : cw_text (NULL));
  gtk_widget_set_visible (self->icon, content->icon != NULL);
  if (g_strcmp0 (content->icon, gtk_image_get_icon_name (GTK_IMAGE (self->icon))) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), content->icon);
  show_note (self, content->note);
  show_label (self->tag, content->tag);
  show_label (self->count, count);
  show_label (self->amount, content->amount);
  gtk_label_set_width_chars (GTK_LABEL (self->amount), content->amount_chars);
  /* A grey icon says as much as the weakest tag, and leaves the room to the result. */
  gboolean greyed = content->icon != NULL && content->confidence == CW_CONFIDENCE_POSSIBLE;
  show_label (self->result_tag, greyed ? NULL : content->result_tag);
  cw_widget_set_class (row, "sure", content->confidence == CW_CONFIDENCE_SURE);
  cw_widget_set_class (row, "possible", content->confidence == CW_CONFIDENCE_POSSIBLE);
  show_remarks (self, content);
  show_controls (self, content);
  show_refuse_button (self, content->refusable);
  describe (self, content, count);
  self->showing = FALSE;
}
