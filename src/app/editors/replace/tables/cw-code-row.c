#include "editors/replace/tables/cw-code-row.h"

struct _CwCodeRow
{
  AdwActionRow parent_instance;

  GtkDropDown *drop_down; /* of GtkStringObjects, each with its "code" as data */
};

G_DEFINE_FINAL_TYPE (CwCodeRow, cw_code_row, ADW_TYPE_ACTION_ROW)

static void
selected_cb (CwCodeRow *self)
{
  g_signal_emit_by_name (self, "changed");
}

/* The open list has the focus, so GTK would drop what is typed. */
static void
send_typing_to_search (GtkWidget *widget)
{
  if (GTK_IS_SEARCH_ENTRY (widget))
    gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (widget),
                                             gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    send_typing_to_search (child);
}

static void
cw_code_row_class_init (CwCodeRowClass *klass)
{
  g_signal_new ("changed", CW_TYPE_CODE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
cw_code_row_init (CwCodeRow *self)
{
  GtkWidget *drop_down = gtk_drop_down_new (
      NULL, gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  self->drop_down = GTK_DROP_DOWN (drop_down);
  g_object_set (drop_down, "enable-search", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  send_typing_to_search (drop_down);
  gtk_widget_add_css_class (drop_down, "code-choice");
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), drop_down);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (self), drop_down);
  g_signal_connect_object (drop_down, "notify::selected", G_CALLBACK (selected_cb), self,
                           G_CONNECT_SWAPPED);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return g_utf8_collate (gtk_string_object_get_string ((gpointer) a),
                         gtk_string_object_get_string ((gpointer) b));
}

CwCodeRow *
cw_code_row_new (const char *title, const char *none, CwIcuName which, const char *const *codes,
                 const char *selected)
{
  CwCodeRow *self = g_object_new (CW_TYPE_CODE_ROW, "title", title, NULL);
  g_autoptr (GListStore) choices = g_list_store_new (GTK_TYPE_STRING_OBJECT);
  g_autoptr (GtkStringObject) first = gtk_string_object_new (none);
  g_autofree char *language = cw_icu_dup_user_language ();
  g_autofree char *sought = selected != NULL ? g_strndup (selected, strcspn (selected, "_")) : NULL;
  GtkStringObject *chosen = first;
  for (const char *const *code = codes; *code != NULL; code++)
    {
      g_autofree char *name = cw_icu_dup_name (which, *code, language);
      g_autoptr (GtkStringObject) choice = gtk_string_object_new (name != NULL ? name : *code);
      if (g_strcmp0 (*code, sought) == 0)
        chosen = choice;
      g_object_set_data (G_OBJECT (choice), "code",
                         (char *) g_intern_string (chosen == choice ? selected : *code));
      g_list_store_insert_sorted (choices, choice, compare_names, NULL);
    }
  g_list_store_insert (choices, 0, first);

  guint position = 0;
  g_list_store_find (choices, chosen, &position);
  gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (choices));
  gtk_drop_down_set_selected (self->drop_down, position);
  return self;
}

const char *
cw_code_row_get_code (CwCodeRow *self)
{
  GObject *choice = gtk_drop_down_get_selected_item (self->drop_down);
  return choice != NULL ? g_object_get_data (choice, "code") : NULL;
}

const char *
cw_code_row_get_name (CwCodeRow *self)
{
  return gtk_string_object_get_string (gtk_drop_down_get_selected_item (self->drop_down));
}
