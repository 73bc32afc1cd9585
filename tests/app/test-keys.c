/* Every key of the project file, as the engine lists them, must change when its control is worked.
 * A key that is not named in other_controls needs a row of its name in its editor's form. */

#include "canvas/cw-canvas-private.h"
#include "editors/cw-editor.h"
#include "editors/replace/cw-field-list.h"
#include "editors/replace/rules/cw-rule-sheet.h"
#include "editors/replace/settings/cw-amounts-button.h"
#include "keys-test.h"
#include "project/cw-part-private.h"
#include "values/cw-tick-list.h"

/* Between them these fields bring every row of the form on show. */
static const char nodes[] =
    "{'id': 'in', 'type': 'read', 'path': 'in.csv', 'position': [0, 0],"
    " 'types': {'number': 'real', 'band': 'real'}},"
    "{'id': 'table', 'type': 'read', 'path': 'table.csv', 'position': [0, 240]},"
    "{'id': 'r', 'type': 'replace', 'input': 'in', 'position': [360, 0], 'measures': ['number'],"
    " 'tables': [{'input': 'table', 'usage': {'from': 'value', 'to': 'replace', 'host': 'key'}}],"
    " 'fields': ["
    "  {'name': 'text', 'method': 'manual', 'other': 'value', 'output': 'add',"
    "   'rules': [{'regex': 'a', 'valid_from': '2024-01-01'}, {'value': 'b'}],"
    "   'not_same': [{'value': 'a', 'same_as': 'c'}]},"
    "  {'name': 'words', 'method': 'manual', 'match': 'words'},"
    "  {'name': 'number', 'method': 'table', 'table': 1, 'several': 'join'},"
    "  {'name': 'band', 'method': 'manual', 'match': 'range'},"
    "  {'name': 'host', 'method': 'manual', 'match': 'range', 'several': 'split'},"
    "  {'name': 'made', 'method': 'manual', 'match': 'conditions', 'output': 'add',"
    "   'rules': [{'when': {'text': 'a'}}]},"
    "  {'name': 'keyed', 'method': 'table', 'table': 1, 'rules_first': true}]},"
    "{'id': 'out', 'type': 'write', 'input': 'r', 'path': 'out.csv', 'position': [720, 0]}";

#define TABLE_FIELD 2

typedef struct
{
  GType owner;
  const char *key;
} Subject;

gpointer
find_control (Fixture *f, GType type)
{
  gpointer control = find_widget (f->window, type, "name", f->key);

  if (control == NULL)
    g_error ("“%s” has no control on show", f->key);
  return control;
}

/* By its whole name: “other” is part of “other_value”. */
GtkWidget *
find_row (GtkWidget *root, const char *key)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (ADW_IS_EXPANDER_ROW (root) && !adw_expander_row_get_expanded (ADW_EXPANDER_ROW (root)))
    {
      adw_expander_row_set_expanded (ADW_EXPANDER_ROW (root), TRUE);
      wait_for_frame (root);
    }
  if (GTK_IS_LIST_BOX_ROW (root) && g_str_equal (gtk_widget_get_name (root), key))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_row (child, key);
  return found;
}

void
change_row (GtkWidget *row)
{
  GtkSpinButton *spin = find_widget (row, GTK_TYPE_SPIN_BUTTON, NULL, NULL);
  GtkSwitch *toggle = find_widget (row, GTK_TYPE_SWITCH, NULL, NULL);

  g_assert_true (gtk_widget_is_sensitive (row));
  if (ADW_IS_COMBO_ROW (row))
    adw_combo_row_set_selected (ADW_COMBO_ROW (row),
                                adw_combo_row_get_selected (ADW_COMBO_ROW (row)) == 0);
  else if (ADW_IS_ENTRY_ROW (row))
    gtk_editable_set_text (GTK_EDITABLE (row), "7");
  else if (spin != NULL)
    gtk_spin_button_spin (spin, GTK_SPIN_STEP_FORWARD, 1);
  else
    gtk_switch_set_active (toggle, !gtk_switch_get_active (toggle));
}

void
assert_titled (Fixture *f, GtkWidget *row)
{
  g_assert_cmpstr (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)), ==,
                   cw_part_find_key (f->part, f->key)->label);
}

static CwCanvas *
show_canvas (Fixture *f)
{
  CwCanvas *canvas = cw_canvas_new (f->document, f->states);

  f->window = show_widget (GTK_WIDGET (canvas));
  cw_canvas_reveal (canvas, f->node);
  wait_for_frame (canvas);
  return canvas;
}

static void
show_editor (Fixture *f)
{
  f->window = show_widget (cw_replace_editor_new (f->document, f->node));
  wait_until (shows_text (f->window, "1 row"));
}

static CwField *
select_field (Fixture *f, guint index)
{
  CwField *field = cw_replace_node_get_field (f->node, index);

  cw_field_list_select (find_widget (f->window, CW_TYPE_FIELD_LIST, NULL, NULL),
                        cw_field_get_options (field)->name);
  wait_for_frame (f->window);
  return field;
}

static void
use_form (Fixture *f)
{
  GtkWidget *row = NULL;

  show_editor (f);
  for (guint i = 0; row == NULL && i < cw_replace_node_get_n_fields (f->node); i++)
    {
      f->part = select_field (f, i);
      row = find_row (GTK_WIDGET (f->window), f->key);
    }
  if (row == NULL)
    g_error ("“%s” has no row on show", f->key);
  assert_titled (f, row);
  change_row (row);
}

static void
choose_from_menu (Fixture *f, const char *button_name, const char *action, int choice)
{
  show_editor (f);

  CwField *field = select_field (f, CW_IS_PORT (f->part) ? TABLE_FIELD : 0);
  GtkWidget *button = find_widget (f->window, GTK_TYPE_BUTTON, "name", button_name);

  if (CW_IS_FIELD (f->part))
    f->part = field;
  g_signal_emit_by_name (button, "clicked");
  g_assert_nonnull (find_widget (f->window, GTK_TYPE_POPOVER, NULL, NULL));
  g_assert_true (gtk_widget_activate_action (button, action, "i", choice));
}

static void
choose_usage (Fixture *f)
{
  choose_from_menu (f, "usage", "usage.choose", CW_USAGE_INFO);
}

static void
choose_table (Fixture *f)
{
  choose_from_menu (f, "method", "replace.method", 1);
}

/* Every column of a rule, in one field or another. */
static void
type_rules (Fixture *f)
{
  static const guint fields[] = { 0, 4, 5, 6 };
  CwColumnSet typed = 0;

  show_editor (f);
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      CwField *field = select_field (f, fields[i]);
      cw_editor_reveal (CW_EDITOR (gtk_window_get_child (f->window)),
                        &(CwPlace){ .setting = "rules" });
      wait_for_frame (f->window);

      CwRuleSheet *sheet = find_control (f, CW_TYPE_RULE_SHEET);

      for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
        if (cw_rule_sheet_get_columns (sheet) & CW_COLUMN_BIT (usage))
          {
            cw_rule_sheet_select (sheet, &(guint){ 0 }, 1, usage);
            cw_rule_sheet_set_text (sheet, "z");
            g_autofree char *cell =
                cw_text_dup (cw_manual_rules_get_cell (cw_field_get_rules (field), 0, usage));
            g_assert_cmpstr (cell, ==, usage == CW_USAGE_WHEN ? "text: z" : "z");
            typed |= CW_COLUMN_BIT (usage);
          }
    }
  g_assert_cmpint (__builtin_popcount (typed), ==, cw_manual_schema ()->n_columns);
}

static void
rename_column (Fixture *f)
{
  show_editor (f);
  click (f->window, "Output Columns");
  wait_for_frame (f->window);
  gtk_editable_set_text (find_control (f, GTK_TYPE_ENTRY), "other");
}

static void
tick_measure (Fixture *f)
{
  show_editor (f);
  gtk_menu_button_popup (find_widget (find_widget (f->window, CW_TYPE_AMOUNTS_BUTTON, NULL, NULL),
                                      GTK_TYPE_MENU_BUTTON, NULL, NULL));
  wait_for_frame (f->window);
  GtkCheckButton *check = find_control (f, GTK_TYPE_CHECK_BUTTON);
  gtk_check_button_set_active (check, !gtk_check_button_get_active (check));
}

static void
share_rules (Fixture *f)
{
  show_editor (f);
  select_field (f, 0);
  gtk_widget_activate_action (find_widget (f->window, CW_TYPE_FIELD_LIST, NULL, NULL),
                              "fields.select-all", NULL);
  click (f->window, "Use These Rules for All");
}

static void
choose_key (Fixture *f)
{
  show_editor (f);
  f->part = select_field (f, TABLE_FIELD);
  adw_combo_row_set_selected (find_control (f, ADW_TYPE_COMBO_ROW), 1);
}

static void
forget_refusal (Fixture *f)
{
  GListModel *windows = gtk_window_get_toplevels ();

  show_editor (f);
  select_field (f, 0);
  g_object_set (gtk_window_get_child (f->window), "page", "values", NULL);
  click (f->window, "Not the Same");

  g_autoptr (GtkWindow) dialog =
      g_list_model_get_item (windows, g_list_model_get_n_items (windows) - 1);
  wait_for_frame (dialog);
  gtk_widget_activate_action (find_widget (dialog, CW_TYPE_TICK_LIST, NULL, NULL), "row.tick", "u",
                              0);
  click (dialog, "Forget");
}

static void
rename_node (Fixture *f)
{
  CwCanvas *canvas = show_canvas (f);
  GtkEditable *entry;

  gtk_widget_activate_action (GTK_WIDGET (canvas), "canvas.rename", NULL);
  wait_until ((entry = find_widget (canvas, GTK_TYPE_ENTRY, NULL, NULL)) != NULL);
  gtk_editable_set_text (entry, "Other");
  g_signal_emit_by_name (entry, "activate");
}

static void
drag (CwCanvas *canvas, graphene_point_t from, graphene_point_t to)
{
  cw_canvas_drag_begin (canvas, from, FALSE);
  cw_canvas_drag_update (canvas, to);
  wait_for_frame (canvas);
  cw_canvas_drag_end (canvas);
}

static void
drag_card (Fixture *f)
{
  CwCanvas *canvas = show_canvas (f);
  graphene_point_t grip;

  g_assert_true (gtk_widget_compute_point (GTK_WIDGET (cw_canvas_get_card (canvas, f->node)),
                                           GTK_WIDGET (canvas), &GRAPHENE_POINT_INIT (60, 10),
                                           &grip));
  drag (canvas, grip, GRAPHENE_POINT_INIT (grip.x + 50, grip.y + 50));
}

static void
test_column (Fixture *f)
{
  show_editor (f);
  f->part = select_field (f, 5);
  cw_rule_sheet_test_column (find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL), "host",
                             FALSE);
}

static void
drag_wire_off (Fixture *f)
{
  CwCanvas *canvas = show_canvas (f);
  CwSocket *socket = cw_node_card_get_socket (cw_canvas_get_card (canvas, f->node),
                                              CW_IS_PORT (f->part) ? 0 : CW_DATA_PORT);

  drag (canvas, cw_socket_get_anchor (socket, GTK_WIDGET (canvas)), GRAPHENE_POINT_INIT (3, 3));
}

/* Those of the canvas come first, and serve every kind of node. */
#define N_CANVAS_CONTROLS 3

static const struct
{
  const char *key;
  void (*use) (Fixture *f);
} other_controls[] = {
  { "title", rename_node },       { "position", drag_card },    { "input", drag_wire_off },
  { "columns", rename_column },   { "keys", choose_key },       { "usage", choose_usage },
  { "rules", type_rules },        { "method", choose_table },   { "table", choose_table },
  { "not_same", forget_refusal }, { "measures", tick_measure }, { "also", share_rules },
  { "tested", test_column },
};

static gpointer
find_part (CwProject *project, GType owner, guint field)
{
  gpointer node = cw_project_find_node (project, owner == CW_TYPE_READ_NODE    ? "in"
                                                 : owner == CW_TYPE_WRITE_NODE ? "out"
                                                                               : "r");
  if (owner == CW_TYPE_FIELD)
    return cw_replace_node_get_field (node, field);
  return owner == CW_TYPE_PORT ? cw_replace_node_get_port (node, 0) : node;
}

static void
test_key (gconstpointer data)
{
  const Subject *subject = data;
  Fixture f = { .key = subject->key };
  void (*use) (Fixture * f) = subject->owner == CW_TYPE_FIELD ? use_form : use_file_control;

  g_free (write_test_file ("in.csv", "text,words,number,band,host,keyed\na,b,1,2,c,d\n"));
  g_free (write_test_file ("table.csv", "from,to,host\n1,one,c\n2,two,c\n"));
  f.document = open_nodes (nodes);
  f.controller = cw_run_controller_new (f.document);
  f.states = cw_node_states_new (f.controller);

  CwProject *project = cw_document_get_project (f.document);
  f.part = find_part (project, subject->owner, 0);
  f.node = CW_IS_NODE (f.part) ? f.part : cw_part_get_owner (f.part);
  for (guint i = 0; i < G_N_ELEMENTS (other_controls); i++)
    if (g_str_equal (other_controls[i].key, f.key) &&
        (!cw_node_takes_path (f.node) || i < N_CANVAS_CONTROLS))
      use = other_controls[i].use;
  if (use == use_file_control)
    prepare_file_node (&f);

  g_autoptr (CwProject) original = cw_project_copy (project);
  use (&f);

  guint field = 0;
  while (find_part (project, subject->owner, field) != f.part)
    field++;
  const CwKey *key = cw_part_find_key (f.part, f.key);
  g_auto (GValue) before = G_VALUE_INIT;
  g_auto (GValue) after = G_VALUE_INIT;
  cw_part_get_key (find_part (original, subject->owner, field), key, &before);
  cw_part_get_key (f.part, key, &after);
  g_assert_false (cw_key_values_equal (key, &before, &after));

  gtk_window_destroy (f.window);
  g_object_unref (f.states);
  g_object_unref (f.controller);
  g_object_unref (f.document);
}

static void
add_tests (gboolean with_chooser)
{
  const GType owners[] = { CW_TYPE_READ_NODE, CW_TYPE_REPLACE_NODE, CW_TYPE_WRITE_NODE,
                           CW_TYPE_PORT, CW_TYPE_FIELD };

  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      const CwPartClass *owner = g_type_class_ref (owners[i]);

      for (guint k = 0; k < owner->keys->len; k++)
        {
          const CwKey *key = owner->keys->pdata[k];
          g_autofree char *path = g_strdup_printf ("%s/%s/%s", with_chooser ? "/chooser" : "",
                                                   g_type_name (owners[i]), key->name);

          /* A node's id and a field's name come with the node and the column. */
          if (!(key->flags & CW_KEY_IDENTITY) && g_str_equal (key->name, "path") == with_chooser)
            g_test_add_data_func_full (
                path, g_memdup2 (&(Subject){ owners[i], key->name }, sizeof (Subject)), test_key,
                g_free);
        }
    }
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  add_tests (FALSE);
  /* Last, because a file chooser ends the search for leaks. */
  add_tests (TRUE);
  return g_test_run ();
}
