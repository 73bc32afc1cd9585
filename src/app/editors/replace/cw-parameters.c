#include "config.h"

#include "editors/replace/cw-parameters.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "editors/cw-labels.h"
#include "editors/cw-settings.h"
#include "editors/replace/rules/cw-rule-edits.h"
#include "table/cw-value.h"
#include "widgets/cw-widget-util.h"

struct _CwParameters
{
  AdwBin parent_instance;

  GtkSwitch *one_value_switch;
  GtkWidget *other_value;
  AdwComboRow *new_type;

  CwReplaceContext *context;
  CwSettings *settings;
  char *date_columns; /* the names that date_field offers, joined */
  GPtrArray *shown_problems;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CwParameters, cw_parameters, ADW_TYPE_BIN)

/* Whether the field's manual rules or its table use any of @columns. */
static gboolean
uses_columns (CwParameters *self, CwField *field, CwColumnSet columns)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  CwPort *port = cw_replace_context_get_port (self->context);
  for (guint i = 0; port != NULL && i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage;
      cw_port_get_usage_at (port, i, &usage);
      if (CW_COLUMN_BIT (usage) & columns)
        return TRUE;
    }
  return (options->method == CW_METHOD_MANUAL || options->rules_first) &&
         (cw_manual_rules_get_columns (cw_field_get_rules (field), options, CW_VALUE_TEXT, 0) &
          columns);
}

static gboolean
has_dated_rules (CwParameters *self, CwField *field)
{
  return uses_columns (self, field, CW_DATE_COLUMNS);
}

static void
show_rows (CwParameters *self, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  CwValueType type = cw_replace_context_get_value_type (self->context);
  gboolean text = type == CW_VALUE_TEXT;
  gboolean values = options->match == CW_MATCH_VALUE, words = options->match == CW_MATCH_WORDS;
  const struct
  {
    const char *id;
    gboolean applies;
  } rows[] = {
    { "precision", values && cw_value_type_is_number (type) },
    { "case_sensitive", text },
    { "in_place", values && text && uses_columns (self, field, CW_COLUMN_BIT (CW_USAGE_REGEX)) },
    { "exclude_high", options->match == CW_MATCH_RANGE && !text },
    { "scope", words },
    { "whole_words", words },
    { "delimiters", words && options->whole_words },
    { "one_value", words },
    { "replace_with", words && options->replace_with != NULL },
    { "rules_first", options->method == CW_METHOD_TABLE },
    { "dates_group", !words && has_dated_rules (self, field) },
    { "as_of", options->date_field == NULL || options->as_of != NULL },
    { "other_value", options->other == CW_OTHER_VALUE || options->other == CW_OTHER_REGEX },
    { "keep_empty", options->other != CW_OTHER_KEEP && options->other != CW_OTHER_EMPTY },
    { "unreadable", !text },
    { "output_name", options->output == CW_OUTPUT_ADD },
  };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    gtk_widget_set_visible (GTK_WIDGET (gtk_widget_get_template_child (
                                GTK_WIDGET (self), CW_TYPE_PARAMETERS, rows[i].id)),
                            rows[i].applies);

  gtk_switch_set_active (self->one_value_switch, options->replace_with != NULL);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->other_value),
                                 options->other == CW_OTHER_REGEX
                                     ? _ ("New value, with $0 for the cell")
                                     : _ ("Value for other cells"));
  g_autofree char *default_name = g_strconcat (options->name, "_Replace", NULL);
  cw_settings_set_fallback (self->settings, "output_name", default_name);
}

/* Columns that are dates come first, but the engine may read others as dates too. */
static void
offer_date_columns (CwParameters *self)
{
  const CwSchema *schema = cw_replace_context_get_schema (self->context);
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (CwChoice));
  g_autoptr (GString) names = g_string_new (NULL);
  g_array_append_vals (choices, &(CwChoice){ NULL, C_ ("column", "None") }, 1);
  for (int dates = TRUE; dates >= FALSE; dates--)
    for (guint i = 0; schema != NULL && i < schema->n_columns; i++)
      if ((schema->columns[i].type == CW_VALUE_DATE) == dates)
        {
          const char *name = schema->columns[i].name;
          g_array_append_vals (choices, &(CwChoice){ name, name }, 1);
          g_string_append_printf (names, "%s\n", name);
        }
  if (g_strcmp0 (names->str, self->date_columns) == 0)
    return;
  g_free (self->date_columns);
  self->date_columns = g_strdup (names->str);
  cw_settings_set_choices (self->settings, "date_field", &g_array_index (choices, CwChoice, 0),
                           choices->len);
}

static void
show_problems (CwParameters *self, CwField *field)
{
  const CwPreview *preview = cw_replace_context_get_preview (self->context);
  for (guint i = 0; preview != NULL && i < preview->problems->len; i++)
    {
      GError *problem = preview->problems->pdata[i];
      if (cw_replace_context_is_problem_of (self->context, problem,
                                            cw_field_get_options (field)->name) &&
          cw_error_get_place (problem)->rule == 0 &&
          cw_settings_show_problem (self->settings, problem))
        g_ptr_array_add (self->shown_problems, problem);
    }
}

static void
context_changed_cb (CwParameters *self)
{
  CwField *field = cw_replace_context_get_field (self->context);
  cw_settings_set_target (self->settings, field);
  cw_settings_clear_problems (self->settings);
  g_ptr_array_set_size (self->shown_problems, 0);
  if (field == NULL || cw_field_get_options (field)->method == CW_METHOD_NONE)
    return;

  self->updating = TRUE;
  show_rows (self, field);
  if (has_dated_rules (self, field))
    offer_date_columns (self);
  show_problems (self, field);
  self->updating = FALSE;
}

/* The other selected fields follow, but for a name, which no two columns can share. */
static void
stored_cb (CwParameters *self, const char *property)
{
  if (g_str_equal (property, "output-name"))
    return;
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (cw_replace_context_get_selection (self->context));
  g_object_get_property (G_OBJECT (cw_replace_context_get_field (self->context)), property, &value);
  for (guint i = 0; i < fields->len; i++)
    g_object_set_property (fields->pdata[i], property, &value);
}

static void
one_value_toggled_cb (CwParameters *self)
{
  if (self->updating)
    return;
  g_object_set (cw_replace_context_get_field (self->context), "replace-with",
                gtk_switch_get_active (self->one_value_switch) ? "" : NULL, NULL);
  stored_cb (self, "replace-with");
}

static void
cw_parameters_dispose (GObject *object)
{
  CwParameters *self = CW_PARAMETERS (object);
  g_clear_object (&self->settings);
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_PARAMETERS);
  g_clear_object (&self->context);
  g_clear_pointer (&self->date_columns, g_free);
  g_clear_pointer (&self->shown_problems, g_ptr_array_unref);
  G_OBJECT_CLASS (cw_parameters_parent_class)->dispose (object);
}

static void
cw_parameters_class_init (CwParametersClass *klass)
{
  static const char *const optional_rows[] = {
    "precision",   "case_sensitive", "in_place",   "exclude_high", "scope",
    "whole_words", "delimiters",     "one_value",  "replace_with", "rules_first",
    "dates_group", "as_of",          "keep_empty", "unreadable",   "output_name",
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_parameters_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-parameters.ui");
  for (guint i = 0; i < G_N_ELEMENTS (optional_rows); i++)
    gtk_widget_class_bind_template_child_full (widget_class, optional_rows[i], FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, CwParameters, one_value_switch);
  gtk_widget_class_bind_template_child (widget_class, CwParameters, other_value);
  gtk_widget_class_bind_template_child (widget_class, CwParameters, new_type);
  gtk_widget_class_bind_template_callback (widget_class, one_value_toggled_cb);
}

static void
cw_parameters_init (CwParameters *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_autoptr (GListModel) types = cw_value_type_labels_new ();
  gtk_string_list_splice (GTK_STRING_LIST (types), 0, 0,
                          (const char *[]){ cw_value_type_label (CW_VALUE_UNSET), NULL });
  adw_combo_row_set_model (self->new_type, types);

  self->shown_problems = g_ptr_array_new ();
  self->settings = cw_settings_new (GTK_WIDGET (self), CW_TYPE_FIELD);
  cw_settings_keep_empty (self->settings, "delimiters");
  cw_settings_keep_empty (self->settings, "replace_with");
  g_signal_connect_swapped (self->settings, "stored", G_CALLBACK (stored_cb), self);
}

void
cw_parameters_set_context (CwParameters *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
}

gboolean
cw_parameters_shows_problem (CwParameters *self, const GError *problem)
{
  return g_ptr_array_find (self->shown_problems, problem, NULL);
}

gboolean
cw_parameters_reveal (CwParameters *self, const char *key)
{
  return cw_settings_reveal (self->settings, key);
}
