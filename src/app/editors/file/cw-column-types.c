#include "config.h"

#include "editors/file/cw-column-types.h"

#include "editors/cw-labels.h"
#include "project/cw-graph.h"
#include "suggest/cw-type-advice.h"
#include "table/cw-text-key.h"
#include "table/cw-value.h"
#include "widgets/cw-column-search.h"
#include "widgets/cw-lazy-list.h"
#include "widgets/cw-task.h"
#include "widgets/cw-visible-text.h"
#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"

/* For a type, the margins and the scroll bar. */
#define ROOM_BESIDE_NAME 150

typedef struct
{
  CwValueType type; /* that the column had when it was looked at */
  CwValueType suggestion;
  guint n_misfits;
  guint first_misfit;
} Finding;

struct _CwColumnTypes
{
  AdwBin parent_instance;

  CwReadNode *node;
  CwTable *table;
  Finding *findings; /* one for each column; NULL until they are worked out */
  CwTask *examining;
  guint current;
  gboolean binding;

  GtkLabel *heading;
  CwColumnSearch *search;
  CwLazyList *list;
  GtkWidget *suggestion_bar;
  GtkLabel *suggestion_text;
};

G_DEFINE_FINAL_TYPE (CwColumnTypes, cw_column_types, ADW_TYPE_BIN)

static guint column_selected_signal, misfits_found_signal;

static guint
n_columns (CwColumnTypes *self)
{
  return self->table != NULL ? self->table->schema->n_columns : 0;
}

static Finding
get_finding (CwColumnTypes *self, guint column)
{
  if (self->findings == NULL ||
      self->findings[column].type != self->table->schema->columns[column].type)
    return (Finding){ .suggestion = CW_VALUE_TEXT };
  return self->findings[column];
}

static gboolean
has_suggestion (CwColumnTypes *self, guint column)
{
  return get_finding (self, column).suggestion != CW_VALUE_TEXT;
}

static const char *
describe_suggestion (CwValueType type)
{
  switch (type)
    {
    case CW_VALUE_INTEGER:
      return _ ("Looks like integers");
    case CW_VALUE_REAL:
      return _ ("Looks like real numbers");
    case CW_VALUE_DATE:
      return _ ("Looks like dates");
    case CW_VALUE_TIME:
      return _ ("Looks like times of day");
    default:
      return _ ("Looks like yes or no");
    }
}

static guint
find_column (CwColumnTypes *self, GtkWidget *widget)
{
  return cw_column_search_get_column (self->search, cw_lazy_list_get_position (self->list, widget));
}

static void
type_chosen_cb (GtkDropDown *drop_down, GParamSpec *pspec, CwColumnTypes *self)
{
  guint column = find_column (self, GTK_WIDGET (drop_down));

  if (!self->binding && column < n_columns (self))
    cw_read_node_set_column_type (self->node, self->table->schema, column,
                                  gtk_drop_down_get_selected (drop_down));
}

static void
row_pressed_cb (GtkEventController *click, int n_presses, double x, double y, CwColumnTypes *self)
{
  guint column = find_column (self, gtk_event_controller_get_widget (click));

  if (column < n_columns (self))
    g_signal_emit (self, column_selected_signal, 0, column);
}

static GtkWidget *
make_row (gpointer data)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *texts =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                    "valign", GTK_ALIGN_CENTER, "margin-top", 2, "margin-bottom", 2, NULL);
  GtkWidget *drop_down = gtk_drop_down_new (cw_value_type_labels_new (), NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_box_append (GTK_BOX (texts), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                                 PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (texts), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                                 PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (row), texts);
  gtk_box_append (GTK_BOX (row), drop_down);
  g_object_set (drop_down, "name", "types", "valign", GTK_ALIGN_CENTER, "margin-top", 2,
                "margin-bottom", 2, NULL);
  g_signal_connect_object (drop_down, "notify::selected", G_CALLBACK (type_chosen_cb), data, 0);
  g_signal_connect_object (click, "pressed", G_CALLBACK (row_pressed_cb), data, 0);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  return row;
}

static CwText
first_filled_cell (const CwTable *table, guint column)
{
  for (guint row = 0; row < table->n_rows; row++)
    if (cw_table_get (table, row, column).len > 0)
      return cw_table_get (table, row, column);
  return cw_text (NULL);
}

static void
show_hint (CwColumnTypes *self, GtkLabel *hint, guint column)
{
  Finding finding = get_finding (self, column);
  const char *style = "dim-label";

  if (finding.n_misfits > 0)
    {
      /* Translators: they are not of the column's type. There is room for about 20 letters. */
      g_autofree char *text =
          cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u unreadable cell",
                                         "%'u unreadable cells", finding.n_misfits),
                            finding.n_misfits);

      cw_label_set_visible_text (hint, cw_text (text));
      style = "error";
    }
  else if (finding.suggestion != CW_VALUE_TEXT)
    {
      cw_label_set_visible_text (hint, cw_text (describe_suggestion (finding.suggestion)));
      style = "accent";
    }
  else
    cw_label_set_visible_text (hint, first_filled_cell (self->table, column));
  gtk_widget_set_css_classes (GTK_WIDGET (hint), (const char *[]){ "caption", style, NULL });
  gtk_widget_set_tooltip_text (GTK_WIDGET (hint), gtk_label_get_text (hint));
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  CwColumnTypes *self = data;
  guint column = cw_column_search_get_column (self->search, position);
  const CwColumnInfo *info = &self->table->schema->columns[column];
  GtkWidget *name = gtk_widget_get_first_child (gtk_widget_get_first_child (row));
  GtkDropDown *drop_down = GTK_DROP_DOWN (gtk_widget_get_last_child (row));

  cw_label_set_visible_text (GTK_LABEL (name), cw_text (info->name));
  gtk_widget_set_tooltip_text (name, info->name);
  show_hint (self, GTK_LABEL (gtk_widget_get_next_sibling (name)), column);
  cw_widget_set_class (row, "current", column == self->current);
  cw_widget_set_label (drop_down, _ ("Type of “%s”"), info->name);
  self->binding = TRUE;
  gtk_drop_down_set_selected (drop_down, info->type);
  self->binding = FALSE;
}

static void
fill_list (CwColumnTypes *self)
{
  cw_lazy_list_set_n_rows (self->list, cw_column_search_get_n_shown (self->search));
}

static void
refresh (CwColumnTypes *self)
{
  guint n = n_columns (self), n_suggested = 0;

  for (guint column = 0; column < n; column++)
    n_suggested += has_suggestion (self, column);

  g_autofree char *heading =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u Column", "%'u Columns", n), n);
  g_autofree char *text = cw_counts_printf (
      g_dngettext (GETTEXT_PACKAGE, "%'u type suggested", "%'u types suggested", n_suggested),
      n_suggested);

  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->suggestion_text, text);
  gtk_widget_set_visible (self->suggestion_bar, n_suggested > 0);
  fill_list (self);
}

gboolean
cw_cell_fits_type (CwText cell, const CwSchema *schema, guint column)
{
  CwValueType type = schema->columns[column].type;
  CwValue value;

  return type == CW_VALUE_TEXT || cw_text_is_null (cell, TRUE) ||
         cw_value_parse (cell, type, &schema->notation, &value);
}

/* A type that the user chose is checked, and no other is suggested. */
static Finding
examine (const CwTable *table, guint column)
{
  Finding finding = { table->schema->columns[column].type, CW_VALUE_TEXT };

  if (finding.type == CW_VALUE_TEXT)
    finding.suggestion = cw_suggest_type (table, column);
  else
    for (guint row = 0; row < table->n_rows; row++)
      if (!cw_cell_fits_type (cw_table_get (table, row, column), table->schema, column) &&
          finding.n_misfits++ == 0)
        finding.first_misfit = row;
  return finding;
}

static void
examine_columns (CwTask *task)
{
  const CwTable *table = task->data;
  guint n = table->schema->n_columns;
  Finding *findings = g_new0 (Finding, n);

  for (guint column = 0; column < n && !g_cancellable_is_cancelled (task->monitor.cancellable);
       column++)
    findings[column] = examine (table, column);
  task->result = findings;
}

static void
examined_cb (gpointer owner, CwTask *task)
{
  Finding *findings = g_steal_pointer (&task->result);
  CwColumnTypes *self = owner;

  g_free (self->findings);
  self->findings = findings;
  refresh (self);

  guint column = 0;
  while (column < n_columns (self) && findings[column].n_misfits == 0)
    column++;
  if (column < n_columns (self))
    g_signal_emit (self, misfits_found_signal, 0);
}

static void
apply_clicked_cb (CwColumnTypes *self)
{
  for (guint column = 0; column < n_columns (self); column++)
    if (has_suggestion (self, column))
      cw_read_node_set_column_type (self->node, self->table->schema, column,
                                    self->findings[column].suggestion);
}

static void
cw_column_types_dispose (GObject *object)
{
  CwColumnTypes *self = CW_COLUMN_TYPES (object);

  G_OBJECT_CLASS (cw_column_types_parent_class)->dispose (object);
  g_clear_object (&self->node);
  g_clear_pointer (&self->table, cw_table_unref);
  g_clear_pointer (&self->findings, g_free);
}

static void
cw_column_types_class_init (CwColumnTypesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_column_types_dispose;
  column_selected_signal = g_signal_new ("column-selected", CW_TYPE_COLUMN_TYPES, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  misfits_found_signal = g_signal_new ("misfits-found", CW_TYPE_COLUMN_TYPES, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (CW_TYPE_COLUMN_SEARCH);
  g_type_ensure (CW_TYPE_LAZY_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/editors/file/cw-column-types.ui");
  gtk_widget_class_bind_template_child (widget_class, CwColumnTypes, heading);
  gtk_widget_class_bind_template_child (widget_class, CwColumnTypes, search);
  gtk_widget_class_bind_template_child (widget_class, CwColumnTypes, list);
  gtk_widget_class_bind_template_child (widget_class, CwColumnTypes, suggestion_bar);
  gtk_widget_class_bind_template_child (widget_class, CwColumnTypes, suggestion_text);
  gtk_widget_class_bind_template_callback (widget_class, apply_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
}

static void
cw_column_types_init (CwColumnTypes *self)
{
  self->current = G_MAXUINT;
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_lazy_list_set_funcs (self->list, make_row, bind_row, self);
}

static gboolean
same_cells (const CwTable *a, const CwTable *b)
{
  return a != NULL && b != NULL && a->schema->n_columns == b->schema->n_columns &&
         memcmp (a->columns, b->columns, a->schema->n_columns * sizeof (CwColumn *)) == 0;
}

static void
mark_columns (const CwFieldOptions *field, const CwSchema *schema, gboolean *used)
{
  for (guint i = 0; i < cw_field_count_columns (field); i++)
    {
      int column = cw_schema_find (schema, cw_field_name_column (field, i));

      if (column >= 0)
        used[column] = TRUE;
    }
}

/* Returns: (transfer full): for each column, whether it has a type or is recoded */
static gboolean *
find_used (CwReadNode *node, const CwSchema *schema)
{
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (node)));
  gboolean *used = g_new0 (gboolean, schema->n_columns);

  for (guint column = 0; column < schema->n_columns; column++)
    used[column] = schema->columns[column].type != CW_VALUE_TEXT;
  for (guint i = 0; project != NULL && i < cw_project_get_n_nodes (project); i++)
    {
      gpointer other = cw_project_get_node (project, i);

      if (!CW_IS_REPLACE_NODE (other) || cw_project_find_origin (project, other) != CW_NODE (node))
        continue;
      for (guint k = 0; k < cw_replace_node_get_n_fields (other); k++)
        {
          CwField *field = cw_replace_node_get_field (other, k);

          if (!cw_field_is_blank (field))
            mark_columns (cw_field_get_options (field), schema, used);
        }
    }
  return used;
}

void
cw_column_types_set_table (CwColumnTypes *self, CwReadNode *node, CwTable *table)
{
  if (table != NULL && table == self->table)
    return;
  g_autoptr (CwTable) old = self->table;

  g_set_object (&self->node, node);
  self->table = table != NULL ? cw_table_ref (table) : NULL;
  cw_task_cancel (&self->examining);
  /* For the same cells the old findings stay up until the new ones come. */
  if (!same_cells (old, table))
    {
      g_autofree gboolean *used =
          n_columns (self) > CW_FEW_NAMES ? find_used (node, table->schema) : NULL;

      g_clear_pointer (&self->findings, g_free);
      cw_column_search_set_columns (self->search, table != NULL ? table->schema : NULL, used);
    }
  refresh (self);

  static const CwTaskType type = { examine_columns, examined_cb, (GDestroyNotify) cw_table_unref,
                                   .free_result = g_free };
  if (table != NULL)
    cw_task_start (&self->examining, &type, self, NULL, cw_table_ref (table));
}

int
cw_column_types_get_first_misfit (CwColumnTypes *self, guint column)
{
  Finding finding = get_finding (self, column);
  return finding.n_misfits > 0 ? (int) finding.first_misfit : -1;
}

void
cw_column_types_show_column (CwColumnTypes *self, guint column, gboolean focus)
{
  if (self->current != column)
    {
      self->current = column;
      fill_list (self);
    }

  GtkWidget *row = cw_lazy_list_reveal (self->list, cw_column_search_reveal (self->search, column));
  if (row != NULL && focus)
    gtk_widget_grab_focus (gtk_widget_get_last_child (row));
}

int
cw_column_types_measure (CwColumnTypes *self)
{
  const char *longest = "";

  for (guint column = 0; column < n_columns (self); column++)
    if (strlen (self->table->schema->columns[column].name) > strlen (longest))
      longest = self->table->schema->columns[column].name;

  g_autofree char *shown = cw_visible_text (cw_text (longest), NULL);
  return cw_widget_measure_text (self, shown) + ROOM_BESIDE_NAME;
}
