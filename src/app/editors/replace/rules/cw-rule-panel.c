#include "config.h"

#include "editors/replace/rules/cw-rule-panel.h"

#include <glib/gi18n-lib.h>

#include "project/rules/cw-rule-spread.h"
#include "suggest/cw-test-advice.h"
#include "widgets/cw-task.h"
#include "widgets/cw-visible-text.h"
#include "widgets/cw-widget-util.h"

struct _CwRulePanel
{
  AdwBin parent_instance;

  GtkWidget *kinds;
  GtkToggleButton *exact;
  GtkToggleButton *pattern;
  GtkListBox *cells;
  GtkWidget *problem;
  GtkEditable *sample;
  GtkWidget *outcome;
  GtkWidget *rows[CW_MANUAL_N_COLUMNS];
  GPtrArray *test_rows; /* they come first */
  CwTable *spread;      /* (nullable): the rules, where they are conditions */

  CwReplaceContext *context;
  CwTask *trying;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CwRulePanel, cw_rule_panel, ADW_TYPE_BIN)

typedef struct
{
  CwRecoder *recoder;
  CwTable *texts; /* one column: the sample, its day, then each of its keys */
  char *result;   /* NULL where the sample stops a run */
  char *reason;
} Trial;

static void
trial_clear (gpointer data)
{
  Trial *trial = data;
  cw_recoder_unref (trial->recoder);
  cw_table_unref (trial->texts);
  g_free (trial->result);
  g_free (trial->reason);
}

static void
try_sample (CwTask *task)
{
  Trial *trial = task->data;
  GCancellable *cancellable = task->monitor.cancellable;
  CwText cell = cw_table_get (trial->texts, 0, 0), day = cw_table_get (trial->texts, 1, 0), value;
  guint n_keys = cw_recoder_get_n_keys (trial->recoder);
  g_autofree CwText *keys = g_new (CwText, n_keys);
  g_autofree const CwText **key_columns = g_new (const CwText *, n_keys);
  for (guint i = 0; i < n_keys; i++)
    {
      keys[i] = cw_table_get (trial->texts, 2 + i, 0);
      key_columns[i] = &keys[i];
    }
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (trial->recoder);
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GError) error = NULL;
  CwArena arena = { 0 };
  gint32 rule;
  CwRecoding recoding = { 1, &cell, &day, &value, &rule, more_hits, &arena, .keys = key_columns };

  if (cw_recoder_run (state, &recoding, cancellable, &error))
    {
      trial->result =
          value.len > 0 ? cw_visible_text (value, NULL) : g_strdup (C_ ("no new value", "Empty"));
      trial->reason = cw_recoder_explain (trial->recoder, cell, day, keys, cancellable);
    }
  else
    trial->reason = g_strdup (error->message);
  cw_arena_clear (&arena);
}

static void
tried_cb (gpointer owner, CwTask *task)
{
  CwRulePanel *self = owner;
  const Trial *trial = task->data;
  g_object_set (self->outcome, "title",
                trial->result != NULL ? trial->result : _ ("The run would stop"), "subtitle",
                trial->reason, "visible", TRUE, NULL);
}

static const CwTable *
get_rules (CwRulePanel *self)
{
  return cw_field_get_rules (self->context->field);
}

static guint
get_row (CwRulePanel *self)
{
  return MIN ((guint) self->context->rule, get_rules (self)->n_rows);
}

static CwText
get_cell (CwRulePanel *self, CwUsage usage)
{
  return cw_manual_rules_get_cell (get_rules (self), get_row (self), usage);
}

/* The sample comes on a day when this rule is in force, with the keys of the data's first row. */
static CwTable *
make_record (CwRulePanel *self, const CwRecoder *recoder, const char *sample)
{
  const CwTable *input = self->context->preview->input;
  CwText from = get_cell (self, CW_USAGE_VALID_FROM);
  CwColumn *texts = cw_column_new ();
  cw_column_append (texts, cw_text (sample), FALSE);
  cw_column_append (texts, from.len > 0 ? from : get_cell (self, CW_USAGE_VALID_UNTIL), FALSE);
  for (guint i = 0; i < cw_recoder_get_n_keys (recoder); i++)
    {
      int column = cw_schema_find (input->schema, cw_recoder_get_key_name (recoder, i));
      cw_column_append (
          texts, column >= 0 && input->n_rows > 0 ? cw_table_get (input, 0, column) : cw_text (""),
          FALSE);
    }
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (schema, "", NULL, CW_VALUE_TEXT);
  return cw_table_new (schema, &texts, NULL);
}

/* The sample is tried against all the field's rules, not only this one. */
static void
try_sample_cb (CwRulePanel *self)
{
  static const CwTaskType type = { try_sample, tried_cb, trial_clear, sizeof (Trial) };
  cw_task_cancel (&self->trying);
  CwRecoder *recoder = self->context->recoder;
  const char *sample = gtk_editable_get_text (self->sample);
  if (recoder == NULL || *sample == '\0')
    {
      gtk_widget_set_visible (self->outcome, FALSE);
      return;
    }

  cw_task_start (&self->trying, &type, self, NULL,
                 &(Trial){ cw_recoder_ref (recoder), make_record (self, recoder, sample) });
}

static CwColumnSet
choose_columns (CwRulePanel *self, const CwFieldOptions *options)
{
  CwColumnSet columns = cw_manual_rules_get_columns (
      get_rules (self), options, self->context->value_type, CW_COLUMN_BIT (CW_USAGE_REGEX));
  gboolean has_value = get_cell (self, CW_USAGE_VALUE).len > 0;
  gboolean has_pattern = get_cell (self, CW_USAGE_REGEX).len > 0;
  gboolean has_choice = (columns & CW_COLUMN_BIT (CW_USAGE_REGEX)) && !(has_value && has_pattern);
  gtk_widget_set_visible (self->kinds, has_choice);
  if (!has_choice || has_value || has_pattern)
    gtk_toggle_button_set_active (has_choice && has_pattern ? self->pattern : self->exact, TRUE);
  if (has_choice)
    columns &= ~CW_COLUMN_BIT (gtk_toggle_button_get_active (self->pattern) ? CW_USAGE_VALUE
                                                                            : CW_USAGE_REGEX);
  return columns;
}

static void
cell_changed_cb (CwRulePanel *self, GtkEditable *row)
{
  if (self->updating)
    return;
  guint index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)), n = self->test_rows->len;
  g_autoptr (CwTable) edited = cw_manual_rules_with_cell (
      index < n ? self->spread : get_rules (self), get_row (self),
      index < n ? CW_FIRST_TEST + index : CW_USAGE_VALUE + index - n, gtk_editable_get_text (row));
  if (index < n)
    cw_spread_store (edited, self->context->field, NULL);
  else
    cw_field_set_rules (self->context->field, edited);
}

static GtkWidget *
insert_row (CwRulePanel *self, guint position)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "use-markup", FALSE, NULL);
  cw_editable_lift_limit (row);
  gtk_list_box_insert (self->cells, row, (int) position);
  g_signal_connect_object (row, "changed", G_CALLBACK (cell_changed_cb), self, G_CONNECT_SWAPPED);
  return row;
}

static void
fill_row (GtkWidget *row, const char *title, CwText cell)
{
  g_autofree char *text = cw_text_dup (cell);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (row))))
    gtk_editable_set_text (GTK_EDITABLE (row), text);
}

static void
show_tests (CwRulePanel *self, const CwFieldOptions *options)
{
  const CwSchema *data = self->context->schema;
  guint n = self->spread != NULL ? cw_spread_get_end (self->spread) - CW_FIRST_TEST : 0;
  while (self->test_rows->len > n)
    gtk_list_box_remove (self->cells, g_ptr_array_steal_index (self->test_rows, n));
  for (guint i = 0; i < n; i++)
    {
      CwUsage test = CW_FIRST_TEST + i;
      CwText cell = cw_manual_rules_get_cell (self->spread, get_row (self), test);
      int column =
          data != NULL ? cw_spread_find_data_column (self->spread, test, options->keys, data) : -1;
      g_autofree char *meaning =
          cw_test_describe (cell, column >= 0 ? data->columns[column].type : CW_VALUE_TEXT);
      if (i == self->test_rows->len)
        g_ptr_array_add (self->test_rows, insert_row (self, i));
      fill_row (self->test_rows->pdata[i],
                column >= 0 ? data->columns[column].name
                            : cw_spread_get_tested (self->spread, test),
                cell);
      gtk_widget_set_tooltip_text (self->test_rows->pdata[i], meaning);
    }
}

static void
show_rule (CwRulePanel *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !self->context->shows_manual)
    return;

  const CwFieldOptions *options = cw_field_get_options (self->context->field);
  self->updating = TRUE;
  CwColumnSet columns = choose_columns (self, options) & ~CW_COLUMN_BIT (CW_USAGE_WHEN);
  show_tests (self, options);
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    {
      GtkWidget *row = self->rows[CW_MANUAL_COLUMN (usage)];
      gtk_widget_set_visible (row, (columns & CW_COLUMN_BIT (usage)) != 0);
      fill_row (row, cw_manual_rules_column_title (usage, options->match), get_cell (self, usage));
    }
  self->updating = FALSE;
  /* One cell is no sample for tests of several columns. */
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->sample)),
                          options->match != CW_MATCH_CONDITIONS);
  gtk_widget_set_sensitive (GTK_WIDGET (self->cells), self->context->rule >= 0);

  const CwRuleMarks *marks = &self->context->marks;
  gboolean broken = cw_rule_marks_get_health (marks, get_row (self)) == CW_RULE_BROKEN;
  g_autofree char *problem = cw_rule_marks_describe (marks, get_row (self));
  g_object_set (self->problem, "label", problem != NULL ? problem : "", "visible", problem != NULL,
                NULL);
  cw_widget_set_class (self->problem, "error", broken);
  cw_widget_set_class (self->problem, "warning", !broken);
  try_sample_cb (self);
}

static void
show_rule_cb (CwRulePanel *self)
{
  const CwReplaceContext *context = self->context;
  g_clear_pointer (&self->spread, cw_table_unref);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && context->shows_manual &&
      cw_field_get_options (context->field)->match == CW_MATCH_CONDITIONS)
    self->spread = cw_spread_new (
        context->field,
        context->column >= 0 ? context->schema->columns[context->column].name : NULL);
  show_rule (self);
}

static void
kind_toggled_cb (CwRulePanel *self)
{
  if (self->updating)
    return;
  g_autoptr (CwTable) rules = cw_manual_rules_with_kind (
      get_rules (self), get_row (self), gtk_toggle_button_get_active (self->pattern));
  cw_field_set_rules (self->context->field, rules);
  show_rule_cb (self);
}

static gboolean
cw_rule_panel_grab_focus (GtkWidget *widget)
{
  CwRulePanel *self = CW_RULE_PANEL (widget);
  if (self->test_rows->len > 0)
    return gtk_widget_grab_focus (self->test_rows->pdata[0]);
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    if (gtk_widget_get_visible (self->rows[i]))
      return gtk_widget_grab_focus (self->rows[i]);
  return FALSE;
}

static void
cw_rule_panel_dispose (GObject *object)
{
  CwRulePanel *self = CW_RULE_PANEL (object);
  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_RULE_PANEL);
  G_OBJECT_CLASS (cw_rule_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->test_rows, g_ptr_array_unref);
  g_clear_pointer (&self->spread, cw_table_unref);
}

static void
cw_rule_panel_class_init (CwRulePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_rule_panel_dispose;
  widget_class->grab_focus = cw_rule_panel_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-rule-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, kinds);
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, exact);
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, pattern);
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, cells);
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, problem);
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, sample);
  gtk_widget_class_bind_template_child (widget_class, CwRulePanel, outcome);
  gtk_widget_class_bind_template_callback (widget_class, show_rule_cb);
  gtk_widget_class_bind_template_callback (widget_class, kind_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, try_sample_cb);
}

static void
cw_rule_panel_init (CwRulePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->test_rows = g_ptr_array_new ();
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    {
      self->rows[i] = insert_row (self, i);
      gtk_widget_set_name (self->rows[i], cw_manual_schema ()->columns[i].name);
    }
  GtkEditable *pattern = GTK_EDITABLE (self->rows[CW_MANUAL_COLUMN (CW_USAGE_REGEX)]);
  gtk_widget_add_css_class (GTK_WIDGET (gtk_editable_get_delegate (pattern)), "monospace");
}

void
cw_rule_panel_set_context (CwRulePanel *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (show_rule_cb));
  g_signal_connect_object (context, "rule-moved", G_CALLBACK (show_rule), self, G_CONNECT_SWAPPED);
}
