#include "config.h"

#include "editors/replace/tables/cw-offer-bar.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "document/cw-node-files.h"
#include "document/cw-problem-bar.h"
#include "editors/replace/tables/cw-conditions-offer.h"
#include "editors/replace/tables/cw-split-offer.h"
#include "editors/replace/tables/cw-surprise-finder.h"
#include "match/cw-match-kind.h"
#include "plan/cw-fixes.h"
#include "plan/cw-type-setting.h"
#include "project/cw-enums.h"
#include "suggest/cw-measure-advice.h"
#include "suggest/cw-type-advice.h"
#include "suggest/cw-usage-advice.h"
#include "suggest/cw-value-rule.h"

/* What is known of one column of a table, worked out once and not after every edit. */
typedef struct
{
  CwTable *table;
  CwSchema *data;
  int column;
  gboolean *named;  /* by a codebook's field names: for each column of the data */
  CwValueType type; /* that a column of the data could have */
} Finding;

struct _CwOfferBar
{
  AdwBin parent_instance;

  CwProblemBar *bar;
  CwReplaceContext *context;
  Finding money;
  int money_column;
  gboolean offers_money;
  gboolean offers_split, dismissed_split;
  Finding codebook;
  Finding typed;
  CwSurpriseFinder *surprises;
  const GError *surprise; /* (nullable): the one on show */
  guint port;             /* 0 unless the offer is about a table */
  GHashTable *dismissed;  /* the ports and fields whose offers the user has closed */
};

G_DEFINE_FINAL_TYPE (CwOfferBar, cw_offer_bar, ADW_TYPE_BIN)

static void
finding_clear (Finding *finding)
{
  g_clear_pointer (&finding->table, cw_table_unref);
  g_clear_pointer (&finding->data, cw_schema_unref);
  g_clear_pointer (&finding->named, g_free);
}

/* Returns: whether it has to be worked out again */
static gboolean
finding_renew (Finding *finding, CwTable *table, int column, CwSchema *data)
{
  if (finding->table == table && finding->column == column && finding->data == data)
    return FALSE;
  finding_clear (finding);
  *finding = (Finding){ cw_table_ref (table), cw_schema_ref (data), column };
  return TRUE;
}

static int
find_field_names (CwOfferBar *self, guint number)
{
  const CwTable *table = cw_replace_context_get_port_table (self->context, number);
  if (table == NULL)
    return -1;
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, number);
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (usages[i] == CW_USAGE_FIELD)
      return (int) i;
  return -1;
}

/* Returns: (transfer full) (element-type guint): the columns that the codebook names, and that have
 * no settings yet */
static GArray *
list_waiting (CwOfferBar *self)
{
  CwReplaceNode *node = self->context->node;
  const CwSchema *data = self->codebook.data;
  g_autofree gboolean *waits = g_memdup2 (self->codebook.named, data->n_columns * sizeof *waits);
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    {
      const CwFieldOptions *options = cw_field_get_options (cw_replace_node_get_field (node, i));
      for (guint k = 0; k < cw_field_count_columns (options); k++)
        {
          int column = cw_schema_find (data, cw_field_name_column (options, k));
          if (column >= 0)
            waits[column] = FALSE;
        }
    }
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < data->n_columns; i++)
    if (waits[i])
      g_array_append_val (columns, i);
  return columns;
}

typedef struct
{
  CwSchema *data;
  GArray *waiting;
  guint number;
  CwMatch match;
} Codebook;

static void
codebook_free (gpointer data)
{
  cw_schema_unref (((Codebook *) data)->data);
  g_array_unref (((Codebook *) data)->waiting);
  g_free (data);
}

/* They take the settings of the (nullable) @field too, which uses the codebook already. */
static void
give_codebook (CwNode *node, CwField *field, gconstpointer data)
{
  const Codebook *codebook = data;
  g_autoptr (CwField) model = cw_field_new ("");
  if (field != NULL)
    {
      cw_field_copy_settings (model, field);
      g_object_set (model, "rules", NULL, "rules-first", FALSE, "corrections", 0, NULL);
    }
  else
    g_object_set (model, "method", CW_METHOD_TABLE, "table", codebook->number, "match",
                  codebook->match, NULL);
  for (guint i = 0; i < codebook->waiting->len; i++)
    cw_field_copy_settings (
        cw_replace_node_ensure_field (CW_REPLACE_NODE (node), codebook->data,
                                      g_array_index (codebook->waiting, guint, i)),
        model);
}

/* Returns: (transfer full): a note about the node, or about the selected field */
static GError *
note_new (CwOfferBar *self, gboolean about_field, const char *message)
{
  GError *note = g_error_new_literal (CW_ERROR, CW_ERROR_NOTE, message);
  cw_error_locate (note, cw_node_get_id (CW_NODE (self->context->node)),
                   about_field ? cw_field_get_options (self->context->field)->name : NULL);
  return note;
}

/* Returns: whether there is a @note */
static gboolean
offer (CwOfferBar *self, const GError *note)
{
  if (note != NULL)
    cw_problem_bar_show (self->bar, note, self->context->project, NULL);
  return note != NULL;
}

static gboolean
offer_measure (CwOfferBar *self, CwSchema *data)
{
  const CwReplaceContext *context = self->context;
  GVariant *measures = cw_replace_node_get_measures (context->node);
  if (context->recoder == NULL || (measures != NULL && g_variant_n_children (measures) > 0) ||
      g_hash_table_contains (self->dismissed, context->node))
    return FALSE;
  if (finding_renew (&self->money, context->preview->input, 0, data))
    self->money_column = cw_suggest_measure (context->preview->input);
  if (self->money_column < 0 || self->money_column == context->column)
    return FALSE;

  g_autofree char *message =
      g_strdup_printf (_ ("“%s” looks like money, and can be summed wherever rows are counted."),
                       data->columns[self->money_column].name);
  g_autoptr (GError) note = note_new (self, FALSE, message);
  const CwColumnInfo *money = &data->columns[self->money_column];
  cw_problem_offer_summing (note, _ ("Show Amounts"), cw_node_get_id (CW_NODE (context->node)),
                            money->name, !cw_value_type_is_number (money->type));
  return offer (self, note);
}

static gboolean
offer_for_split (CwOfferBar *self)
{
  g_autoptr (GError) note = self->dismissed_split ? NULL : cw_split_offer_new (self->context);
  return offer (self, note);
}

static gboolean
offer_codebook (CwOfferBar *self, guint number, CwSchema *data)
{
  int column = find_field_names (self, number);
  CwTable *table = cw_replace_context_get_port_table (self->context, number);
  if (column < 0 ||
      g_hash_table_contains (self->dismissed, cw_replace_context_get_port (self->context, number)))
    return FALSE;
  if (finding_renew (&self->codebook, table, column, data))
    {
      self->codebook.named = g_new0 (gboolean, data->n_columns);
      cw_suggest_codebook_fields (table, column, data, self->codebook.named);
    }
  g_autoptr (GArray) waiting = list_waiting (self);
  if (waiting->len == 0)
    return FALSE;

  g_autofree char *message =
      cw_counts_printf (ngettext ("%s names %'u field that is not replaced yet.",
                                  "%s names %'u fields that are not replaced yet.", waiting->len),
                        table->schema->origin, waiting->len);
  static const CwChangeType type = { give_codebook, codebook_free };
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, number);
  Codebook codebook = { cw_schema_ref (data), g_steal_pointer (&waiting), number,
                        cw_suggest_match (usages, table->schema->n_columns) };
  g_autoptr (GError) note = note_new (
      self, cw_replace_context_get_port_number (self->context, CW_HOME_TABLE) == number, message);
  cw_problem_add_change (note, _ ("Use for All"), &type, g_memdup2 (&codebook, sizeof codebook));
  self->port = number;
  return offer (self, note);
}

/* Returns: (nullable): the node that feeds this one, if it is where the rows are read */
static CwReadNode *
find_reader (CwOfferBar *self)
{
  CwNode *node = CW_NODE (self->context->node);
  CwNode *origin = cw_node_find_origin (node);
  return origin != NULL && g_strcmp0 (cw_node_get_id (origin), cw_node_get_input (node)) == 0
             ? CW_READ_NODE (origin)
             : NULL;
}

/* It is declared text, or an error is asking for it already. */
static gboolean
is_type_settled (CwOfferBar *self, const CwSchema *data, guint column)
{
  const CwPlace *place =
      cw_error_get_place (cw_problems_first_error (self->context->preview->problems));
  return (place != NULL && place->n_fixes > 0 && g_strcmp0 (place->fixes[0].key, "types") == 0) ||
         cw_type_setting_find_key (self->context->project, CW_NODE (find_reader (self)),
                                   data->columns[column].name) == NULL;
}

static void
carry_rules_over (CwNode *node, CwField *field, gconstpointer type)
{
  g_autoptr (CwTable) rules = cw_manual_rules_carry_over (
      cw_field_get_rules (field), cw_field_get_options (field), GPOINTER_TO_INT (type));
  cw_field_set_rules (field, rules);
}

static gboolean
offer_type (CwOfferBar *self, CwSchema *data)
{
  CwField *field = self->context->field;
  int column = self->context->column;
  if (column < 0 || data->columns[column].type != CW_VALUE_TEXT || find_reader (self) == NULL ||
      cw_field_get_options (field)->method == CW_METHOD_NONE ||
      !cw_match_has_usage (cw_field_get_options (field)->match, CW_VALUE_TEXT, CW_USAGE_LOW) ||
      g_hash_table_contains (self->dismissed, field) || is_type_settled (self, data, column))
    return FALSE;
  CwTable *input = self->context->preview->input;
  if (finding_renew (&self->typed, input, column, data))
    self->typed.type = cw_suggest_range_type (input, column);

  static const CwChangeType carry_over = { carry_rules_over };
  CwValueType type = self->typed.type;
  if (type == CW_VALUE_TEXT)
    return FALSE;
  g_autoptr (GError) note = note_new (
      self, TRUE,
      type == CW_VALUE_DATE   ? _ ("These dates are read as text, and compare as text.")
      : type == CW_VALUE_TIME ? _ ("These times are read as text, so 10:00 comes before 9:00.")
                              : _ ("These numbers are read as text, so 10 comes before 9."));
  cw_error_add_fix (note,
                    type == CW_VALUE_DATE   ? _ ("Read as Dates")
                    : type == CW_VALUE_TIME ? _ ("Read as Times")
                                            : _ ("Read as Numbers"),
                    "types", data->columns[column].name,
                    cw_enum_to_nick (CW_TYPE_VALUE_TYPE, type));
  cw_problem_add_change (note, NULL, &carry_over, GINT_TO_POINTER (type));
  return offer (self, note);
}

/* The editor then tells of a column that keeps the table's repeated values apart. */
static gboolean
lacks_usage (CwReplaceContext *context)
{
  for (guint i = 0; i < context->preview->problems->len; i++)
    {
      const GError *problem = context->preview->problems->pdata[i];
      const CwPlace *place = cw_error_get_place (problem);
      if (cw_replace_context_is_problem_of (context, problem,
                                            cw_field_get_options (context->field)->name) &&
          g_strcmp0 (place->setting, "usage") == 0 && place->n_fixes > 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
offer_several (CwOfferBar *self)
{
  CwField *field = self->context->field;
  guint64 n = field != NULL && !g_hash_table_contains (self->dismissed, field)
                  ? cw_rule_marks_count_choices (&self->context->marks)
                  : 0;
  /* A key, or comparing case, may leave each row just one. */
  if (n == 0 || cw_field_get_options (field)->several != CW_SEVERAL_FIRST ||
      !cw_surprise_finder_has_looked (self->surprises) || lacks_usage (self->context))
    return FALSE;

  g_autofree char *number = cw_counts_printf ("%'" G_GUINT64_FORMAT, n);
  g_autoptr (GError) note = NULL;
  cw_fail (&note, CW_ERROR_NOTE, NULL,
           self->context->marks.whole_file
               ? ngettext ("%s row has several new values.", "%s rows have several new values.", n)
               : ngettext ("At least %s row has several new values.",
                           "At least %s rows have several new values.", n),
           number);
  cw_error_locate (note, cw_node_get_id (CW_NODE (self->context->node)),
                   cw_field_get_options (field)->name);
  /* Translators: First, Largest, Split and Join say what to do with several new values. */
  cw_error_add_fix (note, C_ ("several", "First"), "several", NULL, "first");
  cw_error_add_fix (note, C_ ("several", "Largest"), "several", NULL, "largest");
  cw_error_add_fix (note, C_ ("several", "Split"), "several", NULL, "split");
  cw_error_add_fix (note, C_ ("several", "Join"), "several", NULL, "join");
  return offer (self, note);
}

static gboolean
offer_conditions (CwOfferBar *self, guint number)
{
  if (g_hash_table_contains (self->dismissed, cw_replace_context_get_port (self->context, number)))
    return FALSE;
  g_autoptr (GError) note = cw_conditions_offer_new (self->context, number);
  self->port = note != NULL ? number : 0;
  return offer (self, note);
}

static gboolean
offer_surprise (CwOfferBar *self)
{
  self->surprise = cw_surprise_finder_get_note (self->surprises);
  return offer (self, self->surprise);
}

static void
context_changed_cb (CwOfferBar *self)
{
  CwSchema *data = self->context->schema;
  guint n_ports = cw_replace_node_get_n_ports (self->context->node);
  gboolean offered = FALSE;
  self->port = 0;
  self->surprise = NULL;
  cw_surprise_finder_update (self->surprises, self->context);
  /* Until its tests are read as such, what else is said of a table misleads. */
  for (guint number = 1; data != NULL && !offered && number <= n_ports; number++)
    offered = offer_conditions (self, number);
  offered = offered || (data != NULL &&
                        (offer_type (self, data) || offer_surprise (self) || offer_several (self)));
  for (guint number = 1; data != NULL && !offered && number <= n_ports; number++)
    offered = offer_codebook (self, number, data);
  self->offers_split = !offered && data != NULL && offer_for_split (self);
  offered |= self->offers_split;
  self->offers_money = !offered && data != NULL && offer_measure (self, data);
  gtk_widget_set_visible (GTK_WIDGET (self), offered || self->offers_money);
}

static void
dismissed_cb (CwOfferBar *self)
{
  gpointer subject = cw_replace_context_get_port (self->context, self->port);
  self->dismissed_split |= self->offers_split;
  if (self->offers_money || self->offers_split)
    subject = self->context->node;
  if (self->surprise != NULL)
    cw_surprise_finder_dismiss (self->surprises, self->surprise);
  else
    g_hash_table_add (self->dismissed,
                      g_object_ref (subject != NULL ? subject : self->context->field));
  context_changed_cb (self);
}

static void
fixed_cb (CwOfferBar *self, const GError *note)
{
  const char *target = cw_conditions_offer_get_target (note);
  if (target != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "editor.select-field", "s", target);

  /* First is in force already, so choosing it only ends the offer. */
  if (g_strcmp0 (cw_error_get_place (note)->fixes[0].value, "first") == 0 &&
      self->context->field != NULL &&
      cw_field_get_options (self->context->field)->several == CW_SEVERAL_FIRST)
    dismissed_cb (self);
}

static void
cw_offer_bar_dispose (GObject *object)
{
  CwOfferBar *self = CW_OFFER_BAR (object);
  finding_clear (&self->codebook);
  finding_clear (&self->typed);
  finding_clear (&self->money);
  g_clear_object (&self->surprises);
  g_clear_pointer (&self->dismissed, g_hash_table_unref);
  G_OBJECT_CLASS (cw_offer_bar_parent_class)->dispose (object);
}

static void
cw_offer_bar_class_init (CwOfferBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_offer_bar_dispose;
}

static void
cw_offer_bar_init (CwOfferBar *self)
{
  self->dismissed = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->bar = g_object_new (CW_TYPE_PROBLEM_BAR, NULL);
  g_signal_connect_object (self->bar, "dismissed", G_CALLBACK (dismissed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->bar, "fixed", G_CALLBACK (fixed_cb), self, G_CONNECT_SWAPPED);
  self->surprises = g_object_new (CW_TYPE_SURPRISE_FINDER, NULL);
  g_signal_connect_object (self->surprises, "found", G_CALLBACK (context_changed_cb), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->bar));
}

void
cw_offer_bar_set_context (CwOfferBar *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
}
