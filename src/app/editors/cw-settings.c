#include "config.h"

#include "editors/cw-settings.h"

#include "cw-error.h"
#include "cw-key-labels.h"
#include "widgets/cw-message.h"
#include "widgets/cw-widget-util.h"

typedef struct
{
  CwSettings *settings;
  GParamSpec *pspec;
  GtkWidget *row;
  GObject *control; /* NULL where the row's owner binds it */
  const char *control_property;
  GPtrArray *choices; /* (nullable): the string for each item of a combo row */
  char *fallback;
  gboolean keeps_empty;
  GtkWidget *problem_row;
} Setting;

struct _CwSettings
{
  GObject parent_instance;

  GPtrArray *settings;
  GSignalGroup *target_signals;
  GObject *target;
  Setting *busy; /* being copied one way, so not to be copied back */
};

G_DEFINE_FINAL_TYPE (CwSettings, cw_settings, G_TYPE_OBJECT)

static guint stored_signal;

static void
setting_free (gpointer data)
{
  Setting *setting = data;
  if (setting->control != NULL)
    g_signal_handlers_disconnect_by_data (setting->control, setting);
  g_clear_object (&setting->control);
  g_clear_object (&setting->row);
  g_clear_pointer (&setting->choices, g_ptr_array_unref);
  g_free (setting->fallback);
  g_free (setting);
}

static Setting *
find_setting (CwSettings *self, const char *key)
{
  if (key == NULL)
    return NULL;
  g_autofree char *name = g_strdelimit (g_strdup (key), "_", '-');
  for (guint i = 0; i < self->settings->len; i++)
    {
      Setting *setting = self->settings->pdata[i];
      if (g_str_equal (setting->pspec->name, name))
        return setting;
    }
  return NULL;
}

static gboolean
strings_equal (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (a, b) == 0;
}

static void
show_choice (Setting *setting, const char *value)
{
  AdwComboRow *row = ADW_COMBO_ROW (setting->row);
  guint position = setting->choices->len;
  if (!g_ptr_array_find_with_equal_func (setting->choices, value, strings_equal, &position))
    {
      g_ptr_array_add (setting->choices, g_strdup (value));
      gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (row)),
                              value != NULL ? value : "");
    }
  adw_combo_row_set_selected (row, position);
}

static void
show_text (Setting *setting, const char *text)
{
  GtkEditable *editable = GTK_EDITABLE (setting->row);
  if (text == NULL)
    text = setting->fallback != NULL ? setting->fallback : "";
  if (!g_str_equal (gtk_editable_get_text (editable), text))
    gtk_editable_set_text (editable, text);
}

static void
show_value (Setting *setting)
{
  CwSettings *self = setting->settings;
  if (self->target == NULL || setting->control == NULL || self->busy == setting)
    return;

  g_auto (GValue) value = G_VALUE_INIT;
  g_object_get_property (self->target, setting->pspec->name, &value);
  Setting *was_busy = self->busy;
  self->busy = setting;
  if (G_VALUE_HOLDS_ENUM (&value))
    {
      GEnumClass *values = G_PARAM_SPEC_ENUM (setting->pspec)->enum_class;
      adw_combo_row_set_selected (ADW_COMBO_ROW (setting->row),
                                  g_value_get_enum (&value) - values->minimum);
    }
  else if (setting->choices != NULL)
    show_choice (setting, g_value_get_string (&value));
  else if (G_VALUE_HOLDS_STRING (&value))
    show_text (setting, g_value_get_string (&value));
  else
    g_object_set_property (setting->control, setting->control_property, &value);
  self->busy = was_busy;
}

static void
control_changed_cb (Setting *setting)
{
  CwSettings *self = setting->settings;
  if (self->target == NULL || self->busy == setting)
    return;

  g_auto (GValue) shown = G_VALUE_INIT;
  g_object_get_property (setting->control, setting->control_property, &shown);
  if (ADW_IS_COMBO_ROW (setting->row) && g_value_get_uint (&shown) == GTK_INVALID_LIST_POSITION)
    return;

  const char *name = setting->pspec->name;
  Setting *was_busy = self->busy;
  self->busy = setting;
  if (G_IS_PARAM_SPEC_ENUM (setting->pspec))
    {
      int minimum = G_PARAM_SPEC_ENUM (setting->pspec)->enum_class->minimum;
      g_object_set (self->target, name, (int) g_value_get_uint (&shown) + minimum, NULL);
    }
  else if (setting->choices != NULL)
    g_object_set (self->target, name, setting->choices->pdata[g_value_get_uint (&shown)], NULL);
  else if (G_VALUE_HOLDS_STRING (&shown))
    {
      const char *text = g_value_get_string (&shown);
      gboolean unset = !setting->keeps_empty &&
                       g_str_equal (text, setting->fallback != NULL ? setting->fallback : "");
      g_object_set (self->target, name, unset ? NULL : text, NULL);
    }
  else
    g_object_set_property (self->target, name, &shown);
  g_signal_emit (self, stored_signal, 0, name);
  self->busy = was_busy;
}

static void
bind_control (Setting *setting, gpointer control, const char *property)
{
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);
  setting->control = g_object_ref (control);
  setting->control_property = property;
  g_signal_connect_swapped (control, signal, G_CALLBACK (control_changed_cb), setting);
}

static GtkWidget *
add_control (AdwActionRow *row, GtkWidget *control)
{
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (row, control);
  adw_action_row_set_activatable_widget (row, control);
  cw_widget_set_label (control, "%s", adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  return control;
}

static GtkWidget *
spin_button_new (int lowest)
{
  return g_object_new (GTK_TYPE_SPIN_BUTTON, "adjustment",
                       gtk_adjustment_new (lowest, lowest, G_MAXINT, 1, 10, 0), "width-chars", 4,
                       "max-width-chars", 4, NULL);
}

static void
fill_with_values (AdwComboRow *row, const char *key, const GEnumClass *values)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  for (guint i = 0; i < values->n_values; i++)
    gtk_string_list_append (labels, cw_key_value_label (key, values->values[i].value_nick));
  adw_combo_row_set_model (row, G_LIST_MODEL (labels));
}

/* A row breaks its title anywhere to make room for its value, unless it may break only at spaces.
 */
static void
keep_words_whole (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget) && gtk_widget_has_css_class (widget, "title"))
    gtk_label_set_wrap_mode (GTK_LABEL (widget), PANGO_WRAP_WORD);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    keep_words_whole (child);
}

static void
add_row (CwSettings *self, GtkWidget *row, const char *key, GParamSpec *pspec)
{
  Setting *setting = g_new (Setting, 1);
  *setting = (Setting){ .settings = self, .pspec = pspec, .row = g_object_ref (row) };
  g_ptr_array_add (self->settings, setting);
  g_object_set (row, "name", key, "use-markup", FALSE, NULL);
  if (*adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)) == '\0')
    adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), cw_key_label (key));
  if (ADW_IS_ENTRY_ROW (row))
    cw_editable_lift_limit (row);
  if (ADW_IS_COMBO_ROW (row))
    {
      keep_words_whole (row);
      cw_combo_row_widen (ADW_COMBO_ROW (row));
    }

  if (G_IS_PARAM_SPEC_ENUM (pspec) && ADW_IS_COMBO_ROW (row))
    {
      if (adw_combo_row_get_model (ADW_COMBO_ROW (row)) == NULL)
        fill_with_values (ADW_COMBO_ROW (row), key, G_PARAM_SPEC_ENUM (pspec)->enum_class);
      bind_control (setting, row, "selected");
    }
  else if (G_IS_PARAM_SPEC_STRING (pspec) && ADW_IS_ENTRY_ROW (row))
    bind_control (setting, row, "text");
  else if (G_IS_PARAM_SPEC_BOOLEAN (pspec) && ADW_IS_ACTION_ROW (row))
    bind_control (setting, add_control (ADW_ACTION_ROW (row), gtk_switch_new ()), "active");
  else if (G_IS_PARAM_SPEC_INT (pspec) && ADW_IS_ACTION_ROW (row))
    bind_control (setting,
                  add_control (ADW_ACTION_ROW (row),
                               spin_button_new (MIN (G_PARAM_SPEC_INT (pspec)->default_value, 0))),
                  "value");
}

static void
add_rows (CwSettings *self, GtkWidget *widget, GObjectClass *owner)
{
  if (ADW_IS_PREFERENCES_ROW (widget))
    {
      const char *key = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
      GParamSpec *pspec = key != NULL ? g_object_class_find_property (owner, key) : NULL;
      if (pspec != NULL)
        add_row (self, widget, key, pspec);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    add_rows (self, child, owner);
}

static void
target_notify_cb (CwSettings *self, GParamSpec *pspec)
{
  Setting *setting = find_setting (self, pspec->name);
  if (setting != NULL)
    show_value (setting);
}

static void
cw_settings_dispose (GObject *object)
{
  CwSettings *self = CW_SETTINGS (object);
  g_clear_object (&self->target_signals);
  g_clear_object (&self->target);
  g_clear_pointer (&self->settings, g_ptr_array_unref);
  G_OBJECT_CLASS (cw_settings_parent_class)->dispose (object);
}

static void
cw_settings_class_init (CwSettingsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_settings_dispose;
  stored_signal = g_signal_new ("stored", CW_TYPE_SETTINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cw_settings_init (CwSettings *self)
{
  self->settings = g_ptr_array_new_with_free_func (setting_free);
  self->target_signals = g_signal_group_new (G_TYPE_OBJECT);
  g_signal_group_connect_swapped (self->target_signals, "notify", G_CALLBACK (target_notify_cb),
                                  self);
}

CwSettings *
cw_settings_new (GtkWidget *form, GType owner)
{
  CwSettings *self = g_object_new (CW_TYPE_SETTINGS, NULL);
  g_autoptr (GTypeClass) owner_class = g_type_class_ref (owner);
  add_rows (self, form, G_OBJECT_CLASS (owner_class));
  return self;
}

void
cw_settings_set_target (CwSettings *self, gpointer target)
{
  if (!g_set_object (&self->target, target))
    return;
  g_signal_group_set_target (self->target_signals, target);
  for (guint i = 0; i < self->settings->len; i++)
    show_value (self->settings->pdata[i]);
}

gpointer
cw_settings_get_control (CwSettings *self, const char *key)
{
  return find_setting (self, key)->control;
}

void
cw_settings_set_choices (CwSettings *self, const char *key, const CwChoice *choices, guint n)
{
  Setting *setting = find_setting (self, key);
  g_return_if_fail (setting != NULL && ADW_IS_COMBO_ROW (setting->row));

  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  g_clear_pointer (&setting->choices, g_ptr_array_unref);
  setting->choices = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (setting->choices, g_strdup (choices[i].value));
      gtk_string_list_append (labels, choices[i].label);
    }
  if (setting->control == NULL)
    bind_control (setting, setting->row, "selected");

  Setting *was_busy = self->busy;
  self->busy = setting;
  adw_combo_row_set_model (ADW_COMBO_ROW (setting->row), G_LIST_MODEL (labels));
  self->busy = was_busy;
  show_value (setting);
}

void
cw_settings_set_fallback (CwSettings *self, const char *key, const char *text)
{
  Setting *setting = find_setting (self, key);
  g_return_if_fail (setting != NULL);

  if (g_strcmp0 (setting->fallback, text) == 0)
    return;
  g_free (setting->fallback);
  setting->fallback = g_strdup (text);
  show_value (setting);
}

void
cw_settings_keep_empty (CwSettings *self, const char *key)
{
  Setting *setting = find_setting (self, key);
  g_return_if_fail (setting != NULL);

  setting->keeps_empty = TRUE;
}

static void
open_expander (GtkWidget *row)
{
  GtkWidget *expander = gtk_widget_get_ancestor (row, ADW_TYPE_EXPANDER_ROW);
  if (expander != NULL)
    adw_expander_row_set_expanded (ADW_EXPANDER_ROW (expander), TRUE);
}

static gboolean
is_on_show (const Setting *setting)
{
  if (setting == NULL || !gtk_widget_get_visible (setting->row))
    return FALSE;
  GtkWidget *group = gtk_widget_get_ancestor (setting->row, ADW_TYPE_PREFERENCES_GROUP);
  return group == NULL || gtk_widget_get_visible (group);
}

gboolean
cw_settings_shows (CwSettings *self, const char *key)
{
  return is_on_show (find_setting (self, key));
}

gboolean
cw_settings_show_problem (CwSettings *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  Setting *setting = place != NULL ? find_setting (self, place->setting) : NULL;
  if (!is_on_show (setting) || setting->problem_row != NULL)
    return FALSE;

  GtkWidget *label = g_object_new (CW_TYPE_MESSAGE, "margin-start", 12, "margin-end", 3,
                                   "margin-top", 6, "margin-bottom", 6, NULL);
  cw_message_set_text (CW_MESSAGE (label), problem->message);
  gtk_widget_add_css_class (label, "caption");
  if (problem->code == CW_ERROR_NOTE)
    gtk_widget_add_css_class (label, "dim-label");
  else
    gtk_widget_add_css_class (label, cw_error_stops_run (problem) ? "error" : "warning");
  setting->problem_row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable", FALSE,
                                       "focusable", FALSE, NULL);
  gtk_list_box_insert (GTK_LIST_BOX (gtk_widget_get_parent (setting->row)), setting->problem_row,
                       gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (setting->row)) + 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (setting->row),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, problem->message, -1);
  if (cw_error_stops_run (problem))
    open_expander (setting->row);
  return TRUE;
}

void
cw_settings_clear_problems (CwSettings *self)
{
  for (guint i = 0; i < self->settings->len; i++)
    {
      Setting *setting = self->settings->pdata[i];
      if (setting->problem_row == NULL)
        continue;
      gtk_list_box_remove (GTK_LIST_BOX (gtk_widget_get_parent (setting->row)),
                           g_steal_pointer (&setting->problem_row));
      gtk_accessible_reset_property (GTK_ACCESSIBLE (setting->row),
                                     GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
    }
}

gboolean
cw_settings_reveal (CwSettings *self, const char *key)
{
  Setting *setting = find_setting (self, key);
  if (!is_on_show (setting))
    return FALSE;
  open_expander (setting->row);
  cw_widget_reveal (setting->row);
  return TRUE;
}
