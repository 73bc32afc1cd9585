/* The controls of the read and write nodes' keys, for test-keys.c. */

#include "chooser-test.h"
#include "editors/cw-editor.h"
#include "io/cw-servers.h"
#include "io/cw-table-file.h"
#include "io/cw-table-writer.h"
#include "keys-test.h"

static void
show_editor (Fixture *f)
{
  f->window =
      show_widget (cw_node_has_output (f->node) ? cw_read_editor_new (f->document, f->node)
                                                : cw_write_editor_new (f->document, f->node));
  wait_until (shows_text (f->window, "1 row") || shows_text (f->window, "No Rows Yet"));
}

static void
use_form (Fixture *f)
{
  show_editor (f);

  GtkWidget *row;
  wait_until ((row = find_row (GTK_WIDGET (f->window), f->key)) != NULL);
  assert_titled (f, row);
  if (ADW_IS_COMBO_ROW (row))
    wait_until (g_list_model_get_n_items (adw_combo_row_get_model (ADW_COMBO_ROW (row))) > 1);
  change_row (row);
}

static void
choose_file (Fixture *f)
{
  g_autofree char *path = write_test_file ("other.csv", "x\n1\n");
  g_autoptr (GFile) file = g_file_new_for_path (path);

  show_editor (f);
  expect_chooser ();
  gtk_widget_activate (find_control (f, GTK_TYPE_LIST_BOX_ROW));
  if (CW_IS_WRITE_NODE (f->node))
    g_assert_true (g_file_delete (file, NULL, NULL));
  answer_chooser (path);
  wait_until (shows_text (f->window, "other.csv"));
}

static void
choose_type (Fixture *f)
{
  show_editor (f);
  wait_for_frame (f->window);
  gtk_drop_down_set_selected (find_control (f, GTK_TYPE_DROP_DOWN), CW_VALUE_DATE);
}

void
prepare_file_node (Fixture *f)
{
  g_autofree char *data =
      write_test_file ("in.csv", "text,words,number,band,host,keyed\na,b,1,2,c,d\n");
  g_autofree char *folder = g_path_get_dirname (data);

  if (g_strv_contains ((const char *[]){ "pattern", "source_column", "name", NULL }, f->key))
    g_object_set (f->node, "path", folder, cw_node_has_output (f->node) ? "pattern" : "name",
                  cw_node_has_output (f->node) ? "in.csv" : "{name}-new.csv", NULL);
  else if (g_str_equal (f->key, "sheet"))
    {
      g_autofree char *book = g_build_filename (folder, "in.xlsx", NULL);
      g_autoptr (CwTable) table = cw_table_read_file (data, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);

      g_assert_true (cw_table_export (table, book, CW_AUDIENCE_ANYONE, NULL));
      g_object_set (f->node, "path", book, NULL);
    }
  else if (g_str_equal (f->key, "widths"))
    g_object_set (f->node, "widths", "40", NULL);
  else if (g_str_equal (f->key, "allow_old_values"))
    g_object_set (f->node, "path", "out.xlsx", NULL);
  /* Nobody agrees to this server, so its lists have only what is set. */
  else if (g_strv_contains ((const char *[]){ "schema", "table", "query", "mode", NULL }, f->key))
    {
      cw_servers_require_consent ();
      g_object_set (f->node, "path", "postgresql://%2Fnowhere/", "schema", "s", "table", "t", NULL);
    }
}

void
use_file_control (Fixture *f)
{
  if (g_str_equal (f->key, "path"))
    choose_file (f);
  else if (g_str_equal (f->key, "types"))
    choose_type (f);
  else
    use_form (f);
}
