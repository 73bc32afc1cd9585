#include "config.h"

#include "editors/replace/settings/cw-parameters.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "editors/cw-labels.h"
#include "editors/cw-settings.h"
#include "editors/replace/settings/cw-table-rows.h"
#include "match/cw-match-kind.h"
#include "project/cw-part-private.h"
#include "widgets/cw-search-row.h"
#include "widgets/cw-widget-util.h"

#define WHOLE_CELL "$0"

struct _CwParameters
{
  AdwBin parent_instance;

  GtkSwitch *remove_switch;

  CwReplaceContext *context;
  CwSettings *settings;
  CwTableRows *table_rows;
  char *date_columns; /* the names that date_field offers, joined */
  GPtrArray *shown_problems;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CwParameters, cw_parameters, ADW_TYPE_BIN)

/* The rows and groups that come and go, by their ids in the template. */
static const char *const optional_rows[] = {
  "precision",  "scope",        "valid_column", "remove_terms", "case_sensitive",
  "in_place",   "exclude_high", "dates_group",  "as_of",        "other_value",
  "keep_empty", "output_name",  "output",
};

/* The same for the keys that are inside an expander. */
static const char *const rare_rows[] = {
  "tidy_spaces",  "letter_case",    "pad_zeros",
  "trim",         "ignore_accents", "ignore_punctuation",
  "whole_words",  "delimiters",     "replace_with",
  "separator",    "several",        "join_with",
  "rules_first",  "corrections",    "unreadable",
  "new_type",     "flag",           "literal",
  "ignore_units", "normalize",      "decimals",
};

static gpointer
get_row (CwParameters *self, const char *id)
{
  return gtk_widget_get_template_child (GTK_WIDGET (self), CW_TYPE_PARAMETERS, id);
}

/* Whether the field's manual rules or its table use any of @columns. */
static gboolean
uses_columns (CwParameters *self, CwField *field, CwColumnSet columns)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  for (CwRuleHome tab = 0; tab <= CW_HOME_CORRECTIONS; tab++)
    if (cw_replace_context_get_usages (self->context, tab) & columns)
      return TRUE;
  return (options->method == CW_METHOD_MANUAL || options->rules_first) &&
         (cw_manual_rules_get_columns (cw_field_get_rules (field), options, CW_VALUE_TEXT, 0) &
          columns);
}

static gboolean
is_blamed (CwParameters *self, CwField *field, const char *key)
{
  const CwPreview *preview = self->context->preview;
  for (guint i = 0; preview != NULL && i < preview->problems->len; i++)
    {
      const CwPlace *place = cw_error_get_place (preview->problems->pdata[i]);
      if (place != NULL && g_strcmp0 (place->setting, key) == 0 &&
          cw_replace_context_is_problem_of (self->context, preview->problems->pdata[i],
                                            cw_field_get_options (field)->name))
        return TRUE;
    }
  return FALSE;
}

/* The engine knows which keys a match reads. The rest follows from the other settings. */
static gboolean
row_applies (CwParameters *self, CwField *field, const char *id)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  CwValueType type = self->context->value_type;
  gboolean by_table = options->method == CW_METHOD_TABLE;
  gboolean removes = g_strcmp0 (options->replace_with, "") == 0;
  const struct
  {
    const char *id;
    const char *key; /* (nullable) */
    gboolean holds;
  } rows[] = {
    { "valid_column", "replace_with",
      by_table && options->replace_with == NULL &&
          cw_replace_context_get_port_table (self->context, options->table) != NULL },
    { "remove_terms", "replace_with", TRUE },
    { "replace_with", "replace_with", !removes },
    { "case_sensitive", "case_sensitive", type == CW_VALUE_TEXT },
    { "in_place", "in_place",
      g_str_equal (id, "in_place") && uses_columns (self, field, CW_COLUMN_BIT (CW_USAGE_REGEX)) },
    { "delimiters", "delimiters", options->whole_words },
    { "normalize", "normalize",
      g_str_equal (id, "normalize") && uses_columns (self, field, CW_COLUMN_BIT (CW_USAGE_SHARE)) },
    { "decimals", "decimals", cw_replace_node_get_measures (self->context->node) != NULL },
    { "rules_first", NULL, by_table },
    { "corrections", NULL, by_table },
    { "dates_group", "date_field",
      g_str_equal (id, "dates_group") && uses_columns (self, field, CW_DATE_COLUMNS) },
    { "as_of", NULL, options->date_field == NULL || options->as_of != NULL },
    { "other_value", NULL, options->other == CW_OTHER_VALUE || options->other == CW_OTHER_REGEX },
    { "keep_empty", NULL,
      options->other != CW_OTHER_KEEP && options->other != CW_OTHER_EMPTY &&
          !self->context->adds_column },
    { "unreadable", NULL,
      type != CW_VALUE_TEXT || options->date_field != NULL ||
          options->match == CW_MATCH_CONDITIONS },
    { "tidy_spaces", NULL, options->other == CW_OTHER_KEEP && !self->context->adds_column },
    { "letter_case", NULL, options->other == CW_OTHER_KEEP && !self->context->adds_column },
    { "output", NULL, !self->context->adds_column },
    { "output_name", NULL, options->output == CW_OUTPUT_ADD && options->also == NULL },
  };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (g_str_equal (id, rows[i].id))
      return rows[i].holds &&
             (rows[i].key == NULL || cw_match_has_setting (options, type, rows[i].key));
  return cw_match_has_setting (options, type, id);
}

/* A row that a problem names is on show whether or not it applies, or it could not be mended. */
static gboolean
show_row (CwParameters *self, CwField *field, const char *id)
{
  gboolean shown = row_applies (self, field, id) || is_blamed (self, field, id);
  gtk_widget_set_visible (get_row (self, id), shown);
  return shown;
}

/* The expander names what has been changed inside it, so that nothing acts out of sight. */
static void
show_expander (CwParameters *self, CwField *field, GtkWidget *expander)
{
  g_autoptr (GString) changed = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rare_rows); i++)
    if (gtk_widget_is_ancestor (get_row (self, rare_rows[i]), expander) &&
        show_row (self, field, rare_rows[i]) &&
        !cw_part_key_is_default (CW_PART (field), cw_part_find_key (CW_PART (field), rare_rows[i])))
      g_string_append_printf (changed, "%s%s", changed->len > 0 ? ", " : "",
                              cw_key_label (rare_rows[i]));
  /* Translators: a list of the settings that are not at their defaults */
  g_autofree char *subtitle = g_strdup_printf (_ ("Changed: %s"), changed->str);
  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (expander), changed->len > 0 ? subtitle : "");
}

static void
show_rows (CwParameters *self, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  for (guint i = 0; i < G_N_ELEMENTS (optional_rows); i++)
    show_row (self, field, optional_rows[i]);
  show_expander (self, field, get_row (self, "tidying"));
  show_expander (self, field, get_row (self, "more"));
  cw_table_rows_update (self->table_rows);

  gtk_switch_set_active (self->remove_switch, g_strcmp0 (options->replace_with, "") == 0);
  adw_preferences_row_set_title (get_row (self, "other_value"),
                                 options->other == CW_OTHER_REGEX
                                     ? _ ("New value, with $0 for the cell")
                                     : cw_key_label ("other_value"));
  adw_action_row_set_subtitle (
      get_row (self, "exclude_high"),
      options->exclude_high ? _ ("Where bands touch, the higher one gets the boundary") : "");
  g_autofree char *default_name =
      g_strconcat (options->name, self->context->adds_column ? "" : "_Replace", NULL);
  cw_settings_set_fallback (self->settings, "output_name", default_name);
}

/* Columns that are dates come first, but the engine may read others as dates too. */
static void
offer_date_columns (CwParameters *self)
{
  const CwSchema *schema = self->context->schema;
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
  const CwPreview *preview = self->context->preview;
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
  CwField *field = self->context->field;
  cw_settings_set_target (self->settings, field);
  cw_settings_clear_problems (self->settings);
  g_ptr_array_set_size (self->shown_problems, 0);
  if (field == NULL || cw_field_get_options (field)->method == CW_METHOD_NONE)
    return;

  self->updating = TRUE;
  show_rows (self, field);
  if (uses_columns (self, field, CW_DATE_COLUMNS))
    offer_date_columns (self);
  show_problems (self, field);
  self->updating = FALSE;
}

static void
carry_rules_over (CwParameters *self, CwField *field)
{
  if (cw_replace_context_carry_rules_over (self->context, field))
    cw_widget_toast (self, "%s",
                     _ ("Each field of the set now has rules that test its own column"));
}

/* An empty pattern would empty every unmatched cell, so it starts as the cell itself. */
static void
start_other_value (CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  if (options->other == CW_OTHER_REGEX && options->other_value == NULL)
    g_object_set (field, "other-value", WHOLE_CELL, NULL);
  else if (options->other != CW_OTHER_REGEX && g_strcmp0 (options->other_value, WHOLE_CELL) == 0)
    g_object_set (field, "other-value", NULL, NULL);
}

/* The other selected fields follow, but for a name, which no two columns can share. */
static void
stored_cb (CwParameters *self, const char *property)
{
  if (g_str_equal (property, "output-name"))
    return;
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (self->context->selection);
  g_object_get_property (G_OBJECT (self->context->field), property, &value);
  for (guint i = 0; i < fields->len; i++)
    {
      g_object_set_property (fields->pdata[i], property, &value);
      if (g_str_equal (property, "match"))
        carry_rules_over (self, fields->pdata[i]);
      else if (g_str_equal (property, "other"))
        start_other_value (fields->pdata[i]);
      else if (g_str_equal (property, "output"))
        cw_replace_context_fit_unmatched (self->context, fields->pdata[i]);
    }
}

static void
remove_toggled_cb (CwParameters *self)
{
  if (self->updating)
    return;
  g_object_set (self->context->field, "replace-with",
                gtk_switch_get_active (self->remove_switch) ? "" : NULL, NULL);
  stored_cb (self, "replace-with");
}

/* Where the user has opened it; a row that is being led to scrolls for itself. */
static void
expander_toggled_cb (GtkWidget *expander)
{
  if (adw_expander_row_get_expanded (ADW_EXPANDER_ROW (expander)) &&
      gtk_widget_get_focus_child (expander) != NULL)
    cw_widget_scroll_into_view (expander);
}

static void
cw_parameters_dispose (GObject *object)
{
  CwParameters *self = CW_PARAMETERS (object);
  g_clear_object (&self->settings);
  g_clear_object (&self->table_rows);
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_PARAMETERS);
  g_clear_pointer (&self->date_columns, g_free);
  g_clear_pointer (&self->shown_problems, g_ptr_array_unref);
  G_OBJECT_CLASS (cw_parameters_parent_class)->dispose (object);
}

static void
cw_parameters_class_init (CwParametersClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_parameters_dispose;
  g_type_ensure (CW_TYPE_SEARCH_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-parameters.ui");
  for (guint i = 0; i < G_N_ELEMENTS (optional_rows); i++)
    gtk_widget_class_bind_template_child_full (widget_class, optional_rows[i], FALSE, 0);
  for (guint i = 0; i < G_N_ELEMENTS (rare_rows); i++)
    gtk_widget_class_bind_template_child_full (widget_class, rare_rows[i], FALSE, 0);
  gtk_widget_class_bind_template_child_full (widget_class, "keys_group", FALSE, 0);
  gtk_widget_class_bind_template_child_full (widget_class, "tidying", FALSE, 0);
  gtk_widget_class_bind_template_child_full (widget_class, "more", FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, CwParameters, remove_switch);
  gtk_widget_class_bind_template_callback (widget_class, expander_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_toggled_cb);
}

static void
cw_parameters_init (CwParameters *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_autoptr (GListModel) types = cw_value_type_labels_new ();
  gtk_string_list_splice (GTK_STRING_LIST (types), 0, 0,
                          (const char *[]){ cw_value_type_label (CW_VALUE_UNSET), NULL });
  adw_combo_row_set_model (get_row (self, "new_type"), types);

  self->shown_problems = g_ptr_array_new ();
  self->settings = cw_settings_new (GTK_WIDGET (self), CW_TYPE_FIELD);
  cw_settings_keep_empty (self->settings, "delimiters");
  cw_settings_keep_empty (self->settings, "join_with");
  cw_widget_name_buttons (GTK_WIDGET (self));
  g_signal_connect_object (self->settings, "stored", G_CALLBACK (stored_cb), self,
                           G_CONNECT_SWAPPED);
}

void
cw_parameters_set_context (CwParameters *self, CwReplaceContext *context)
{
  self->table_rows =
      cw_table_rows_new (context, get_row (self, "corrections"), get_row (self, "valid_column"),
                         get_row (self, "keys_group"));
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
  /* The edit that leads here may be one that the context has yet to tell of. */
  context_changed_cb (self);
  if (g_str_equal (key, "keys"))
    return cw_table_rows_reveal_keys (self->table_rows);
  if (g_str_equal (key, "replace_with") && gtk_switch_get_active (self->remove_switch))
    {
      cw_widget_reveal (get_row (self, "remove_terms"));
      return TRUE;
    }
  return cw_settings_reveal (self->settings, key);
}
