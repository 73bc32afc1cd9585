/* What Enter, a search and a tick on the Values page take, and what they leave alone. */

#include "values-test.h"

/* The table has the value column “name” and the new values “code”. */
static void
open_with_table (Fixture *f, const char *data, const char *table)
{
  open_page (f, data, with_table);

  g_autofree char *path = write_test_file ("table.csv", table);
  g_object_set (get_node (f->document, "cities"), "path", path, NULL);
}

static void
open_countries (Fixture *f)
{
  open_with_table (f, "id,city\n1,Zzyzx\n",
                   "name,sovereign,code,alpha_3,region\n"
                   "American Samoa,USA,AS,ASM,Oceania\nCôte d'Ivoire,CIV,CI,CIV,Africa\n"
                   "Chad,TCD,TD,TCD,Africa\nPeru,PER,PE,PER,Americas\nMali,MLI,ML,MLI,Africa\n"
                   "Cuba,CUB,CU,CUB,Americas\nFiji,FJI,FJ,FJI,Oceania\nTogo,TGO,TG,TGO,Africa\n"
                   "Réunion,FRA,RE,REU,Africa\nUnited States,USA,US,USA,Americas\n");
  expect_rows (get_panel (f), "American Samoa; *");
}

static gboolean
can_accept (Fixture *f)
{
  return gtk_widget_is_sensitive (find_widget (get_panel (f), GTK_TYPE_BUTTON, "label", "Accept"));
}

static void
enter (Fixture *f, const char *text)
{
  type_choice (f, text);
  press_enter (f);
}

static void
test_own_code_comes_first (Fixture *f, gconstpointer data)
{
  open_countries (f);
  type_choice (f, "USA");
  expect_rows (get_panel (f), "United States; *|American Samoa; *|USA; As typed");
  press_enter (f);
  expect_rows (f->page, "Zzyzx; 1; Matched; US");
  enter (f, "cote");
  expect_rows (f->page, "Zzyzx; 1; Matched; CI");
}

static void
test_weak_finds_need_picking (Fixture *f, gconstpointer data)
{
  open_countries (f);
  enter (f, "Africa");
  expect_rows (get_panel (f), "Côte d'Ivoire; *|Chad; *");
  g_assert_false (can_accept (f));
  enter (f, "EU");
  expect_rows (get_panel (f), "Réunion; *|EU; As typed; Not in the table*");
  g_assert_false (can_accept (f));

  cw_choice_panel_step (get_panel (f), -1);
  press_enter (f);
  expect_rows (f->page, "Zzyzx; 1; Matched; EU");
}

static void
test_lacking_text_needs_picking (Fixture *f, gconstpointer data)
{
  open_with_table (f, "id,city\n1,Zzyzx\n2,Qq\n", "name,code\nOslo,OS\n");
  expect_rows (get_panel (f), "Oslo; OS");
  enter (f, "Atlantis");
  expect_rows (get_panel (f), "Atlantis; As typed; Not in the table*");
  g_assert_false (can_accept (f));
  cw_choice_panel_step (get_panel (f), 1);
  press_enter (f);
  expect_rows (f->page, "Zzyzx; 1; Matched; Atlantis|Qq; 1; Unmatched");

  /* From then on it is a real choice. */
  enter (f, "atl");
  expect_rows (f->page, "Zzyzx; 1; Matched; Atlantis|Qq; 1; Matched; Atlantis");
}

static void
test_category_of_a_table (Fixture *f, gconstpointer data)
{
  open_with_table (f, "id,city\n1,Zzyzx\n",
                   "name,code\nonion rings,Snacks\ncrisps,Snacks\nshallot,Onions\nleek,Onions\n");
  expect_rows (get_panel (f), "onion rings; *");
  enter (f, "Oni");
  expect_rows (f->page, "Zzyzx; 1; Matched; Onions");
}

static void
test_category_in_use (Fixture *f, gconstpointer data)
{
  static const char *const typed_and_taken[][2] = {
    { "Oni", "Onions" }, { "male", "male" }, { "onions", "Onions" }, { "1", "1" }, { "Red", "Red" },
  };

  open_page (f, "id,city\n1,Zzyzx\n2,a\n3,b\n4,c\n5,d\n6,e\n",
             "'method': 'manual', 'rules': [{'value': 'a', 'replace': 'Onions'},"
             " {'value': 'b', 'replace': 'female'}, {'value': 'c', 'replace': '10'},"
             " {'value': 'd', 'replace': 'Red Onions'}, {'value': 'e', 'replace': 'Red'}]");
  expect_rows (f->page, "Zzyzx; *");
  for (guint i = 0; i < G_N_ELEMENTS (typed_and_taken); i++)
    {
      g_autofree char *expected =
          g_strdup_printf ("Zzyzx; 1; Matched; %s|*", typed_and_taken[i][1]);

      cw_pick_list_move_to (get_list (f), 0);
      enter (f, typed_and_taken[i][0]);
      expect_rows (f->page, expected);
    }

  cw_pick_list_move_to (get_list (f), 0);
  type_choice (f, "Oni");
  expect_rows (get_panel (f), "Oni; As typed|Onions|Red Onions");
  cw_choice_panel_step (get_panel (f), -1);
  press_enter (f);
  expect_rows (f->page, "Zzyzx; 1; Matched; Oni|*");
}

static void
test_search_ignores_suggestions (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Lodnon\n2,London Eye\n", with_table);
  expect_rows (f->page, "Lodnon; 1; Suggested; London; Sure|*");
  gtk_editable_set_text (find_widget (f->page, GTK_TYPE_SEARCH_ENTRY, NULL, NULL), "london");
  expect_rows (f->page, "London Eye; *");
}

static void
test_skipped (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Zzyzx\n2,Qq\n3,Acme Ltd\n4,Acme-Ltd\n", "'method': 'manual'");
  expect_rows (f->page, "Zzyzx; 1; Unmatched|*");
  click (f->page, "Skip");
  click (f->page, "Keep as It Is");
  expect_rows (f->page, "Zzyzx; Skipped; 1; Unmatched|Qq; 1; Matched; *");
  undo (f);
  expect_rows (f->page, "Zzyzx; Skipped; 1; Unmatched|Qq; 1; Unmatched|*");
  cw_pick_list_move_to (get_list (f), 0);
  click (f->page, "Keep as It Is");
  expect_rows (f->page, "Zzyzx; 1; Matched; *");

  click (f->page, "Group Similar Values");
  expect_rows (f->page, "Acme Ltd; Sure; 2|*");
  click (f->page, "Skip");
  expect_rows (f->page, "Acme Ltd; Sure; Skipped; 2|*");
}

static void
test_one_tick_for_one_rule (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Lodnon\n2,Lodnon\n3,LODNON\n", with_table);
  expect_rows (f->page, "Lodnon; *; Sure|LODNON; *; Sure");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Accept Suggestions");
  expect_rows (dialog, "Lodnon; 3; London; → LON; Sure; also for LODNON · typo");
  click (dialog, "Accept 1 Value");
  expect_rows (f->page, "Lodnon; 2; Matched; LON|LODNON; 1; Matched; LON");
}

static void
test_keys_that_disagree (Fixture *f, gconstpointer data)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);

  open_with_table (f, "id,city\n1,Lodnon\n2,Lodnon\n",
                   "id,name,code\n1,London,LON\n2,Lodnen,LDN\n");
  cw_schema_add (schema, "id", NULL, CW_VALUE_TEXT);
  cw_port_set_column_usage (cw_replace_node_get_port (get_node (f->document, "r"), 0), schema, 0,
                            CW_USAGE_KEY);
  expect_rows (f->page, "Lodnon; 1; 1; Suggested; London; Sure|Lodnon; 2; 1; Suggested; Lodnen; *");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Accept Suggestions");
  expect_rows (dialog, "Lodnon; 1; 2; London; → LON; 49%; may be wrong for Lodnon (2)");
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));
  click (dialog, "Cancel");
}

#define ADD(name, test) g_test_add ("/choices/" name, Fixture, NULL, NULL, test, tear_down)

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  ADD ("own-code-comes-first", test_own_code_comes_first);
  ADD ("weak-finds-need-picking", test_weak_finds_need_picking);
  ADD ("lacking-text-needs-picking", test_lacking_text_needs_picking);
  ADD ("category-of-a-table", test_category_of_a_table);
  ADD ("category-in-use", test_category_in_use);
  ADD ("search-ignores-suggestions", test_search_ignores_suggestions);
  ADD ("skipped", test_skipped);
  ADD ("one-tick-for-one-rule", test_one_tick_for_one_rule);
  ADD ("keys-that-disagree", test_keys_that_disagree);
  return g_test_run ();
}
