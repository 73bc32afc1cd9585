#include "config.h"

#include "editors/replace/cw-replace-context-private.h"

#include "cw-error.h"
#include "match/cw-match-kind.h"

G_DEFINE_FINAL_TYPE (CwReplaceContext, cw_replace_context, G_TYPE_OBJECT)

enum
{
  SWITCHED,
  CHANGED,
  RULE_MOVED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

guint
cw_replace_context_get_port_number (CwReplaceContext *self, CwRuleHome tab)
{
  const CwFieldOptions *options = self->field != NULL ? cw_field_get_options (self->field) : NULL;
  if (options == NULL || options->method != CW_METHOD_TABLE || tab == CW_HOME_MANUAL)
    return 0;
  return tab == CW_HOME_TABLE ? options->table : options->corrections;
}

gboolean
cw_replace_context_has_tab (CwReplaceContext *self, CwRuleHome tab)
{
  if (self->field == NULL || tab != CW_HOME_MANUAL)
    return cw_replace_context_get_port_number (self, tab) > 0;
  const CwFieldOptions *options = cw_field_get_options (self->field);
  return options->method == CW_METHOD_MANUAL ||
         (options->method == CW_METHOD_TABLE && options->rules_first);
}

static CwRuleHome
find_tab (CwReplaceContext *self)
{
  if (cw_replace_context_has_tab (self, self->preferred_tab))
    return self->preferred_tab;
  return self->field != NULL && cw_field_get_options (self->field)->method == CW_METHOD_MANUAL
             ? CW_HOME_MANUAL
             : CW_HOME_TABLE;
}

/* A codebook has other rows for each column of a set, so their hits stay apart. */
static gboolean
adds_up_hits (CwReplaceContext *self, const CwFieldStats *stats)
{
  if (stats == NULL || cw_field_get_options (self->field)->also == NULL)
    return FALSE;
  const CwMatcher *tables[] = { cw_recoder_get_external (stats->recoder),
                                cw_recoder_get_corrections (stats->recoder) };
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    if (tables[i] != NULL && cw_matcher_get_rules (tables[i])->own_rows != NULL)
      return FALSE;
  return TRUE;
}

/* Gives @marks, which are of one column of the preview, the hits of the whole set. */
static void
add_up_hits (CwReplaceContext *self, CwRuleMarks *marks)
{
  g_autoptr (CwSchema) names = cw_schema_new ("", CW_NOTATION_PLAIN);
  const CwFieldOptions *options = cw_field_get_options (self->field);
  for (guint i = 0; i < cw_field_count_columns (options); i++)
    cw_schema_add (names, cw_field_name_column (options, i), NULL, CW_VALUE_TEXT);

  guint n_rules = cw_recoder_get_n_rules (marks->stats->recoder);
  self->set_hits = g_new0 (guint64, n_rules + 1);
  for (guint i = 0; i < self->preview->fields->len; i++)
    {
      const CwFieldStats *stats = ((CwFieldPreview *) self->preview->fields->pdata[i])->stats;
      if (cw_schema_find (names, stats->field) >= 0 &&
          cw_recoder_get_n_rules (stats->recoder) == n_rules)
        for (guint rule = 0; rule < n_rules; rule++)
          self->set_hits[rule] += stats->hits[rule];
    }
  marks->hits = self->set_hits + (marks->hits - marks->stats->hits);
  marks->amounts = NULL;
}

/* Returns: (nullable): the hits in the whole file, unless they leave out columns of a @set, or
 * count selected ones that have yet to join */
static const CwFieldStats *
find_whole_stats (CwReplaceContext *self, gboolean set)
{
  const CwFieldCounts *counts = self->values != NULL ? self->values->counts : NULL;
  if (self->joining[1] != NULL)
    return NULL;
  if (set && counts != NULL &&
      (counts->partial ||
       counts->n_pooled < cw_field_count_columns (cw_field_get_options (self->field))))
    return NULL;
  return cw_value_counter_get_stats (self->counter);
}

static CwRuleMarks
find_marks (CwReplaceContext *self, const CwFieldStats *stats)
{
  if (self->table == NULL || (self->column < 0 && !self->adds_column))
    return (CwRuleMarks){ 0 };

  const char *name = cw_field_get_options (self->field)->name;
  gboolean adds_up = adds_up_hits (self, stats);
  CwRuleMarks marks =
      cw_rule_marks_find (self->table, self->tab, stats, find_whole_stats (self, adds_up));
  if (adds_up && marks.stats == stats)
    add_up_hits (self, &marks);
  marks.whole_file |= self->preview->complete;
  for (guint i = 0; i < self->preview->problems->len && marks.error == NULL; i++)
    {
      const GError *problem = self->preview->problems->pdata[i];
      const CwPlace *place = cw_error_get_place (problem);
      if (cw_replace_context_is_problem_of (self, problem, name) && cw_error_stops_run (problem) &&
          place->rule > 0 && cw_place_get_tab (place) == self->tab)
        marks.error = problem;
    }
  return marks;
}

gboolean
cw_replace_context_is_added (CwReplaceContext *self, CwField *field, const char *name)
{
  const CwFieldOptions *options = field != NULL ? cw_field_get_options (field) : NULL;
  return options != NULL && cw_field_may_be_new (options) && self->schema != NULL &&
         cw_schema_find (self->schema, name) < 0;
}

CwField *
cw_replace_node_ensure_conditions (CwReplaceNode *node, const CwSchema *data, const char *name)
{
  g_autoptr (CwSchema) schema = cw_schema_copy (data);
  gboolean added = cw_schema_find (schema, name) < 0;
  if (added)
    cw_schema_add (schema, name, NULL, CW_VALUE_TEXT);
  CwField *field = cw_replace_node_ensure_field (node, schema, cw_schema_find (schema, name));
  g_object_set (field, "match", CW_MATCH_CONDITIONS, added ? "output" : NULL, CW_OUTPUT_ADD, NULL);
  return field;
}

static const CwFieldPreview *
find_previewed (CwReplaceContext *self)
{
  for (guint i = 0; self->adds_column && i < self->preview->fields->len; i++)
    {
      const CwFieldPreview *field = self->preview->fields->pdata[i];
      if (g_str_equal (field->stats->field, self->names[0]))
        return field;
    }
  return self->column >= 0 ? cw_preview_find_field (self->preview, self->column) : NULL;
}

static void update_cb (CwReplaceContext *self);

/* Returns whether another field is on show. */
static gboolean
follow_names (CwReplaceContext *self)
{
  gboolean switched = g_set_object (&self->field, cw_replace_context_find_selection (self));
  if (switched)
    self->preferred_tab = CW_HOME_TABLE;
  g_signal_group_set_target (self->field_signals, self->field);
  g_signal_handlers_block_by_func (self->counter, update_cb, self);
  cw_value_counter_set_columns (self->counter, self->field, (const char *const *) self->joining);
  g_signal_handlers_unblock_by_func (self->counter, update_cb, self);
  return switched;
}

void
cw_replace_context_update (CwReplaceContext *self)
{
  /* The areas borrow from these until they have been told. */
  g_autoptr (CwPreview) old_preview = self->preview;
  g_autoptr (CwValueList) old_values = self->values;
  g_autoptr (CwTable) old_table = self->table;
  g_autofree guint64 *old_hits = g_steal_pointer (&self->set_hits);

  CwPreview *preview = cw_previewer_get_preview (self->previewer);
  self->preview = preview != NULL ? cw_preview_ref (preview) : NULL;
  const CwTable *input = preview != NULL ? preview->input : NULL;
  self->schema = input != NULL ? input->schema : NULL;
  gboolean switched = follow_names (self);
  CwValueList *values = cw_value_counter_get_list (self->counter);
  self->values = values != NULL ? cw_value_list_ref (values) : NULL;

  self->column = self->schema != NULL && self->field != NULL
                     ? cw_schema_find (self->schema, self->names[0])
                     : -1;
  self->value_type = self->column >= 0 ? self->schema->columns[self->column].type : CW_VALUE_TEXT;
  self->adds_column = cw_replace_context_is_added (self, self->field, self->names[0]);
  const CwFieldPreview *field = find_previewed (self);
  self->previewed = field != NULL ? (int) field->input_column : self->column;
  const CwFieldStats *stats = field != NULL ? field->stats : NULL;
  self->recoder = stats != NULL ? stats->recoder : NULL;

  self->tab = find_tab (self);
  guint port = cw_replace_context_get_port_number (self, self->tab);
  gboolean manual = self->tab == CW_HOME_MANUAL;
  switched |= port != self->port || manual != self->shows_manual;
  self->port = port;
  self->shows_manual = manual;
  gboolean same_source = !switched && preview == old_preview;
  self->table = manual ? cw_table_ref (cw_field_get_rules (self->field))
                       : cw_replace_context_dup_edited_table (self, same_source ? old_table : NULL);
  self->marks = find_marks (self, stats);
  if (switched)
    self->rule = -1;
  cw_row_filter_set_table (self->filter, self->table);

  if (switched)
    g_signal_emit (self, signals[SWITCHED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
update_cb (CwReplaceContext *self)
{
  if (!self->regroups)
    cw_replace_context_update (self);
}

static void
filtered_cb (CwReplaceContext *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
cw_replace_context_dispose (GObject *object)
{
  g_cancellable_cancel (CW_REPLACE_CONTEXT (object)->cancellable);
  G_OBJECT_CLASS (cw_replace_context_parent_class)->dispose (object);
}

static void
cw_replace_context_finalize (GObject *object)
{
  CwReplaceContext *self = CW_REPLACE_CONTEXT (object);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->field_signals);
  g_clear_object (&self->field);
  g_clear_object (&self->filter);
  g_clear_object (&self->previewer);
  g_clear_pointer (&self->selection, g_ptr_array_unref);
  g_strfreev (self->names);
  g_strfreev (self->joining);
  g_free (self->set_hits);
  g_clear_pointer (&self->preview, cw_preview_unref);
  g_clear_pointer (&self->values, cw_value_list_unref);
  g_clear_object (&self->counter);
  g_clear_pointer (&self->table, cw_table_unref);
  G_OBJECT_CLASS (cw_replace_context_parent_class)->finalize (object);
}

static void
cw_replace_context_class_init (CwReplaceContextClass *klass)
{
  static const char *const names[N_SIGNALS] = { "switched", "changed", "rule-moved" };
  G_OBJECT_CLASS (klass)->dispose = cw_replace_context_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_replace_context_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], CW_TYPE_REPLACE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
cw_replace_context_init (CwReplaceContext *self)
{
  self->column = self->previewed = self->rule = -1;
  self->preferred_tab = CW_HOME_TABLE;
  self->cancellable = g_cancellable_new ();
  self->names = g_new0 (char *, 1);
  self->filter = cw_row_filter_new ();
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (filtered_cb), self,
                           G_CONNECT_SWAPPED);
  self->field_signals = g_signal_group_new (CW_TYPE_FIELD);
  g_signal_group_connect_swapped (self->field_signals, "notify",
                                  G_CALLBACK (cw_replace_context_join), self);
}

CwReplaceContext *
cw_replace_context_new (CwPreviewer *previewer)
{
  CwReplaceContext *self = g_object_new (CW_TYPE_REPLACE_CONTEXT, NULL);
  self->document = cw_previewer_get_document (previewer);
  self->project = cw_document_get_project (self->document);
  self->node = CW_REPLACE_NODE (cw_previewer_get_node (previewer));
  self->previewer = g_object_ref (previewer);
  self->counter = cw_value_counter_new (previewer);
  g_signal_connect_object (previewer, "notify::preview", G_CALLBACK (update_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (update_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->counter, "notify::list", G_CALLBACK (update_cb), self,
                           G_CONNECT_SWAPPED);
  update_cb (self);
  return self;
}

void
cw_replace_context_watch (CwReplaceContext *self, CwReplaceContext **slot, gpointer area,
                          GCallback changed)
{
  *slot = self;
  g_object_set_data_full (area, "context", g_object_ref (self), g_object_unref);
  g_signal_connect_object (self, "changed", changed, area, G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) changed) (area);
}

void
cw_replace_context_select (CwReplaceContext *self, const char *const *names)
{
  g_auto (GStrv) before = self->names;
  self->names = g_strdupv ((GStrv) names);
  cw_replace_context_update (self);
}

void
cw_replace_context_prefer_tab (CwReplaceContext *self, CwRuleHome tab)
{
  if (self->preferred_tab == tab)
    return;
  self->preferred_tab = tab;
  update_cb (self);
}

CwRuleHome
cw_place_get_tab (const CwPlace *place)
{
  if (place->manual)
    return CW_HOME_MANUAL;
  return place->corrections ? CW_HOME_CORRECTIONS : CW_HOME_TABLE;
}

void
cw_replace_context_set_rule (CwReplaceContext *self, int rule)
{
  if (self->rule == rule)
    return;
  self->rule = rule;
  g_signal_emit (self, signals[RULE_MOVED], 0);
}

gboolean
cw_replace_context_is_problem_of (CwReplaceContext *self, const GError *problem, const char *name)
{
  const CwPlace *place = cw_error_get_place (problem);
  if (place == NULL || place->field == NULL || name == NULL ||
      g_strcmp0 (place->node, cw_node_get_id (CW_NODE (self->node))) != 0)
    return FALSE;
  if (self->field != NULL && cw_field_get_options (self->field)->also != NULL &&
      cw_field_has_column (self->field, name))
    return g_strcmp0 (place->setting, "name") == 0
               ? cw_same_name (place->field, self->names[0])
               : cw_field_has_column (self->field, place->field);
  CwSchema *schema = self->schema;
  int column = schema != NULL ? cw_schema_find (schema, name) : -1;
  return column >= 0 ? column == cw_schema_find (schema, place->field)
                     : g_str_equal (name, place->field);
}
