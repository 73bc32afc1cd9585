#include "config.h"

#include "preview/cw-cell-editor.h"

#include <glib/gi18n-lib.h>

#include "preview/cw-cell-change.h"
#include "run/values/cw-decisions.h"
#include "widgets/cw-widget-util.h"

struct _CwCellEditor
{
  GtkPopover parent_instance;

  CwCellChange *change; /* (nullable) */

  GtkDropDown *item_choice;
  GtkLabel *heading;
  GtkWidget *form;
  GtkEditable *entry;
  GtkCheckButton *look_up;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (CwCellEditor, cw_cell_editor, GTK_TYPE_POPOVER)

static void
forget (CwCellEditor *self)
{
  g_clear_pointer (&self->change, cw_cell_change_free);
}

static const CwCellValue *
get_value (CwCellEditor *self)
{
  return &g_array_index (self->change->values, CwCellValue,
                         gtk_drop_down_get_selected (self->item_choice));
}

/* The result so far is no spelling to look up, and neither is the value, which is then to stay. */
static void
typed_cb (CwCellEditor *self)
{
  CwText text = cw_text (gtk_editable_get_text (self->entry)), result;
  gboolean is_known = self->change != NULL && !cw_text_equal (text, get_value (self)->value) &&
                      !cw_text_equal (text, get_value (self)->result) &&
                      cw_cell_change_look_up (self->change, text, &result);

  gtk_widget_set_visible (GTK_WIDGET (self->look_up), is_known);
  if (!is_known)
    return;

  g_autofree char *excerpt = cw_text_excerpt (result);
  g_autofree char *label =
      g_strdup_printf (_ ("Look it up in the table, which gives “%s”"), excerpt);
  gtk_check_button_set_label (self->look_up, label);
}

static void
apply_cb (CwCellEditor *self)
{
  if (self->change == NULL)
    return;

  const CwCellValue *value = get_value (self);
  g_autofree char *text = g_strdup (gtk_editable_get_text (self->entry));
  gboolean look_up = gtk_widget_get_visible (GTK_WIDGET (self->look_up)) &&
                     gtk_check_button_get_active (self->look_up);
  /* The edit may lead to anything, so the popover is done with first. */
  CwCellChange *change = g_steal_pointer (&self->change);

  gtk_popover_popdown (GTK_POPOVER (self));
  cw_cell_change_apply (change, value, cw_text (text), look_up,
                        gtk_widget_get_parent (GTK_WIDGET (self)));
  cw_cell_change_free (change);
}

/* Returns: (transfer full) */
static char *
make_heading (const CwCellChange *change, CwText value)
{
  g_autofree char *name = cw_text_excerpt (cw_text (change->name));
  g_autofree char *excerpt = cw_text_excerpt (value);

  if (cw_field_get_options (change->field)->match == CW_MATCH_CONDITIONS)
    return g_strdup_printf (_ ("In records like this one, “%s” becomes:"), name);
  if (value.len == 0)
    return g_strdup_printf (_ ("Every empty cell in “%s” becomes:"), name);
  /* Translators: a value, and its column */
  return g_strdup_printf (_ ("Every “%s” in “%s” becomes:"), excerpt, name);
}

/* Returns: (transfer full) (nullable): which other cells of its column the rule reaches */
static char *
describe_reach (const CwCellChange *change, const CwCellValue *value)
{
  const CwFieldOptions *options = cw_field_get_options (change->field);
  guint n_keys = change->recoder != NULL ? cw_recoder_get_n_keys (change->recoder) : 0;

  if (options->match == CW_MATCH_CONDITIONS)
    {
      g_autoptr (GString) names = g_string_new (NULL);

      for (guint i = 0; i < n_keys; i++)
        g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                                cw_recoder_get_key_name (change->recoder, i));
      /* Translators: %s lists columns */
      return g_strdup_printf (_ ("The rule tests: %s"), names->str);
    }
  if (cw_decision_takes_dates (change->recoder, value->rule))
    return g_strdup (_ ("The rule has the same dates as the one that matches now."));
  if (n_keys > 0 || (change->recoder != NULL && cw_recoder_needs_days (change->recoder)))
    return g_strdup (_ ("The rule applies under all keys and dates."));
  if (options->match == CW_MATCH_WORDS || options->match == CW_MATCH_CONTAINS)
    return g_strdup (_ ("The rule also matches longer cells that hold this text."));
  return NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
make_note (const CwCellChange *change, const CwCellValue *value)
{
  g_autofree char *reach = describe_reach (change, value);

  if (cw_field_get_options (change->field)->also == NULL)
    return g_steal_pointer (&reach);
  return g_strjoin ("\n", _ ("The rule applies to all columns that share these rules."), reach,
                    NULL);
}

static void
show_value (CwCellEditor *self)
{
  if (self->change == NULL)
    return;

  g_autofree char *heading = make_heading (self->change, get_value (self)->value);
  g_autofree char *result = cw_text_dup (get_value (self)->result);
  g_autofree char *note = make_note (self->change, get_value (self));

  gtk_widget_set_visible (GTK_WIDGET (self->note), note != NULL);
  gtk_label_set_text (self->note, note != NULL ? note : "");
  gtk_label_set_text (self->heading, heading);
  gtk_editable_set_text (self->entry, result);
  gtk_editable_set_max_width_chars (self->entry, CLAMP (g_utf8_strlen (result, -1), 20, 50));
  typed_cb (self);
}

/* Selects the first item that no rule matches, or else the first. */
static void
list_items (CwCellEditor *self, const GArray *values)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint selected = 0;

  for (guint i = 0; i < values->len; i++)
    {
      gtk_string_list_take (names, cw_text_excerpt (g_array_index (values, CwCellValue, i).value));
      if (g_array_index (values, CwCellValue, selected).rule >= 0 &&
          g_array_index (values, CwCellValue, i).rule < 0)
        selected = i;
    }
  gtk_drop_down_set_model (self->item_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->item_choice, selected);
}

static void
cw_cell_editor_dispose (GObject *object)
{
  forget (CW_CELL_EDITOR (object));
  G_OBJECT_CLASS (cw_cell_editor_parent_class)->dispose (object);
}

static void
cw_cell_editor_class_init (CwCellEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_cell_editor_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-cell-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, CwCellEditor, item_choice);
  gtk_widget_class_bind_template_child (widget_class, CwCellEditor, heading);
  gtk_widget_class_bind_template_child (widget_class, CwCellEditor, form);
  gtk_widget_class_bind_template_child (widget_class, CwCellEditor, entry);
  gtk_widget_class_bind_template_child (widget_class, CwCellEditor, look_up);
  gtk_widget_class_bind_template_child (widget_class, CwCellEditor, note);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, forget);
  gtk_widget_class_bind_template_callback (widget_class, show_value);
  gtk_widget_class_bind_template_callback (widget_class, typed_cb);
  gtk_widget_class_bind_template_callback (widget_class, apply_cb);
}

static void
cw_cell_editor_init (CwCellEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_editable_lift_limit (self->entry);
}

void
cw_cell_editor_open (CwCellEditor *self, CwPreviewer *previewer, const CwComparedColumn *column,
                     guint row)
{
  const char *obstacle = NULL;
  CwCellChange *change = cw_cell_change_new (previewer, column, row, &obstacle);

  forget (self);
  if (change != NULL)
    list_items (self, change->values);
  else
    gtk_label_set_text (self->heading, obstacle);
  self->change = change;
  gtk_widget_set_visible (GTK_WIDGET (self->item_choice),
                          change != NULL && change->values->len > 1);
  gtk_widget_set_visible (self->form, change != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->look_up), FALSE);
  gtk_check_button_set_active (self->look_up, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->note), FALSE);
  show_value (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->heading), -1);
  gtk_popover_popup (GTK_POPOVER (self));
  if (change != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
