#include "config.h"

#include "widgets/cw-column-search.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-row-filter.h"
#include "widgets/cw-widget-util.h"

struct _CwColumnSearch
{
  AdwBin parent_instance;

  GtkEditable *entry;
  CwSchema *schema;
  GArray *order;
  GArray *shown;
};

G_DEFINE_FINAL_TYPE (CwColumnSearch, cw_column_search, ADW_TYPE_BIN)

GtkWidget *
cw_search_entry_new (const char *label)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "primary-icon-name", "edit-find-symbolic", "placeholder-text",
                    label, "primary-icon-activatable", FALSE, "width-chars", 4, "margin-start", 6,
                    "margin-end", 6, "margin-top", 3, "margin-bottom", 3, NULL);

  cw_widget_set_label (entry, "%s", label);
  return entry;
}

static void
filter (CwColumnSearch *self)
{
  g_autofree char *key = cw_search_key (gtk_editable_get_text (self->entry));
  g_autoptr (GString) scratch = g_string_new (NULL);
  gboolean searching = self->order->len > CW_FEW_NAMES && *key != '\0';

  g_array_set_size (self->shown, 0);
  for (guint i = 0; i < self->order->len; i++)
    {
      guint column = g_array_index (self->order, guint, i);

      if (!searching ||
          cw_search_matches (cw_text (self->schema->columns[column].name), key, scratch))
        g_array_append_val (self->shown, column);
    }
  cw_widget_set_class (self->entry, "error", self->shown->len == 0);
}

static void
text_changed_cb (CwColumnSearch *self)
{
  filter (self);
  g_signal_emit_by_name (self, "changed");
}

static void
stop (CwColumnSearch *self)
{
  gtk_editable_set_text (self->entry, "");
}

/* With nothing to clear, Escape goes on to close the panel or the dialog. */
static gboolean
escape_cb (GtkWidget *widget, GVariant *unused, gpointer data)
{
  CwColumnSearch *self = CW_COLUMN_SEARCH (widget);

  if (*gtk_editable_get_text (self->entry) == '\0')
    return FALSE;
  stop (self);
  return TRUE;
}

static void
cw_column_search_finalize (GObject *object)
{
  CwColumnSearch *self = CW_COLUMN_SEARCH (object);

  g_clear_pointer (&self->schema, cw_schema_unref);
  g_array_unref (self->order);
  g_array_unref (self->shown);
  G_OBJECT_CLASS (cw_column_search_parent_class)->finalize (object);
}

static void
cw_column_search_class_init (CwColumnSearchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_column_search_finalize;
  g_signal_new ("changed", CW_TYPE_COLUMN_SEARCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, escape_cb, NULL);
}

static void
cw_column_search_init (CwColumnSearch *self)
{
  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  self->shown = g_array_new (FALSE, FALSE, sizeof (guint));
  self->entry = GTK_EDITABLE (cw_search_entry_new (_ ("Search columns")));
  g_signal_connect_object (self->entry, "changed", G_CALLBACK (text_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_object_set (self, "child", self->entry, "visible", FALSE, NULL);
}

void
cw_column_search_set_columns (CwColumnSearch *self, CwSchema *schema, const gboolean *used)
{
  g_autoptr (CwSchema) old = self->schema;
  guint n = schema != NULL ? schema->n_columns : 0;

  self->schema = schema != NULL ? cw_schema_ref (schema) : NULL;
  g_array_set_size (self->order, 0);
  for (int first = TRUE; first >= FALSE; first--)
    for (guint column = 0; column < n; column++)
      if ((used != NULL && used[column]) == first)
        g_array_append_val (self->order, column);
  gtk_widget_set_visible (GTK_WIDGET (self), n > CW_FEW_NAMES);
  filter (self);
}

GArray *
cw_column_search_get_order (CwColumnSearch *self)
{
  return self->order;
}

guint
cw_column_search_get_n_shown (CwColumnSearch *self)
{
  return self->shown->len;
}

guint
cw_column_search_get_column (CwColumnSearch *self, guint position)
{
  return position < self->shown->len ? g_array_index (self->shown, guint, position) : G_MAXUINT;
}

static guint
find_position (CwColumnSearch *self, guint column)
{
  guint position = 0;

  while (position < self->shown->len && g_array_index (self->shown, guint, position) != column)
    position++;
  return position;
}

guint
cw_column_search_reveal (CwColumnSearch *self, guint column)
{
  if (find_position (self, column) == self->shown->len)
    stop (self);
  return find_position (self, column);
}
