#include "model-fixture.h"
#include "project/cw-column-moves.h"

/* @before and @after are the headers of the node "moved". */
static void
assert_follows (const char *before, const char *after, const int *moves, const char *nodes,
                const char *expected)
{
  g_autoptr (CwProject) project = project_of (nodes);
  g_autoptr (CwProject) wanted = project_of (expected);
  g_autoptr (CwTable) old = table_of (before);
  g_autoptr (CwTable) new = table_of (after);
  cw_project_follow_columns (project, cw_project_find_node (project, "moved"), old->schema,
                             new->schema, moves);
  g_autofree char *json = json_of (wanted);
  assert_json (project, json);
}

#define TABLE(a, b, c, keys)                                                                       \
  "{'id': 'moved', 'type': 'read', 'types': {'" a "': 'integer'}},"                                \
  "{'id': 'r', 'type': 'replace', 'tables': [{'input': 'moved', 'usage':"                          \
  " {'" a "': 'value', '" b "': 'replace', '" c "': 'key'}}],"                                     \
  " 'fields': [{'name': 'v', 'table': 1, 'keys': {" keys "}}]}"

static void
test_table_by_position (void)
{
  assert_follows ("a,b,c\n", "x,y,z\n", NULL, TABLE ("a", "b", "c", ""),
                  TABLE ("x", "y", "z", "'z': 'c'"));
}

#define DATA(field, date, keys)                                                                    \
  "{'id': 'moved', 'type': 'read'},"                                                               \
  "{'id': 'r', 'type': 'replace', 'input': 'moved', 'columns': {'" date "': 'day'},"               \
  " 'tables': [{'usage': {'k': 'key'}}],"                                                          \
  " 'fields': [{'name': '" field "', 'table': 1, 'date_field': '" date "', 'keys': {" keys "}}]}," \
  "{'id': 's', 'type': 'replace', 'input': 'r',"                                                   \
  " 'fields': [{'name': '" field "', 'date_field': 'day'}]}"

static void
test_data_by_map (void)
{
  assert_follows ("v,d,k\n", "key,date,value\n", (int[]){ 2, 1, 0 }, DATA ("v", "d", ""),
                  DATA ("value", "date", "'k': 'key'"));
}

#define PAIR(first, second)                                                                        \
  "{'id': 'moved', 'type': 'read'}, {'id': 'r', 'type': 'replace', 'input': 'moved', 'fields':"    \
  " [{'name': 'a', 'as_of': '" first "'}, {'name': 'b', 'as_of': '" second "'}]}"

static void
test_swapped_and_lost (void)
{
  assert_follows ("a,b\n", "b,a\n", NULL, PAIR ("1", "2"), PAIR ("2", "1"));
  assert_follows ("a,b\n", "a\n", NULL, PAIR ("1", "2"), PAIR ("1", "2"));
}

#define TESTED(cost, keys)                                                                           \
  "{'id': 'moved', 'type': 'read'},"                                                                 \
  "{'id': 'r', 'type': 'replace', 'input': 'moved', 'tables': [{'usage': {'k': 'when'}}], 'fields':" \
  " [{'name': 'new', 'table': 1, 'keys': {" keys "}, 'rules': [{'when': {'" cost                     \
  "': '>1', 'k': 'a'}}]}]}"

static void
test_tested_columns (void)
{
  assert_follows ("cost,k\n", "price,key\n", NULL, TESTED ("cost", ""),
                  TESTED ("price", "'k': 'key'"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/column-moves/table-by-position", test_table_by_position);
  g_test_add_func ("/column-moves/data-by-map", test_data_by_map);
  g_test_add_func ("/column-moves/swapped-and-lost", test_swapped_and_lost);
  g_test_add_func ("/column-moves/tested-columns", test_tested_columns);
  return g_test_run ();
}
