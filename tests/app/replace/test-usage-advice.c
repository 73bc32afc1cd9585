/* What the Replace editor proposes for a table's columns, and does to rules when Match changes. */

#include "io/cw-table-file.h"
#include "project/cw-enums.h"
#include "suggest/cw-usage-advice.h"
#include "suggest/cw-value-rule.h"

static CwTable *
read_csv (const char *csv)
{
  g_autoptr (GBytes) bytes = g_bytes_new (csv, strlen (csv));
  CwTable *table = cw_table_read_bytes (bytes, "t.csv", &CW_READ_OPTIONS_DEFAULT, NULL);

  g_assert_nonnull (table);
  return table;
}

static void
test_usages (void)
{
  static const char *const cases[][2] = {
    { "code,official,name\nDE,Federal Republic,Germany\nJP,,Japan", "value none replace" },
    { "code,official\nDE,Federal Republic\nJP,", "value replace" },
    { "state,county,fips\nNorth,Lake,11\nSouth,Lake,27\nNorth,Hill,12\nSouth,Dale,28",
      "none value replace" },
    { "variable,code,label\nq1,1,Yes\n,2,No\nq2,1,Low", "field value replace" },
    { "name,wording,code,label\nQ*,Do you agree?,,\n,,1,Yes\n,,2,No", "field none value replace" },
    { "wildcard,account,note\nq*,Testing,x", "wildcard replace none" },
    { "value,same_as,date,note\nDEU,DE,2024-01-01,typo", "value same_as none none" },
  };
  g_autoptr (CwTable) data = read_csv ("country,state,county,q1,q2\nDE,North,Lake,1,2\n"
                                       "JP,South,Dale,2,1\nDE,North,Hill,1,1\n");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      CwUsage usages[4];
      const char *nicks[5] = { NULL };
      g_autoptr (CwTable) table = read_csv (cases[i][0]);

      cw_suggest_usages (table, data, usages);
      for (guint k = 0; k < table->schema->n_columns; k++)
        nicks[k] = cw_enum_to_nick (CW_TYPE_USAGE, usages[k]);

      g_autofree char *found = g_strjoinv (" ", (char **) nicks);
      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

static void
test_concordances (void)
{
  static const struct
  {
    const char *data, *table;
    guint value, new_value;
  } cases[] = {
    { "industry\n211120",
      "2017 Code,2017 Title,2012 Code,2012 Title\n211120,Oil,211111,Oil and gas", 0, 2 },
    { "industry\n211111",
      "2017 Code,2017 Title,2012 Code,2012 Title\n211120,Oil,211111,Oil and gas", 2, 0 },
    { "naics2012\n111110", "2017 Code,2017 Title,2012 Code,2012 Title\n111110,Soy,111110,Soy", 2,
      0 },
    /* The side that holds all of the data, though it repeats more. */
    { "industry\n11\n12\n20",
      "2012 Code,2012 Title,2007 Code,2007 Title\n11,a,11,a\n12,b,12,b\n"
      "20,c,21,d\n20,c,22,e\n20,c,23,f\n20,c,24,g\n20,c,25,h\n20,c,26,i\n20,c,27,j\n20,c,28,k",
      0, 2 },
    { "industry\n1311", "SIC,SIC Description,NAICS,NAICS Description\n1311,Oil,211111,Oil", 0, 2 },
    { "industry\nA01", "nace1,name,nace2,note\nA01,Crops,B02,x", 0, 2 },
    { "place\n10001", "zip code,city,area code,state\n10001,New York,212,NY", 0, 1 },
    { "place\n10001", "Column 1,Column 2,Column 3,Column 4\n10001,New York,212,NY", 0, 1 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      CwUsage usages[4];
      g_autoptr (CwTable) data = read_csv (cases[i].data);
      g_autoptr (CwTable) table = read_csv (cases[i].table);

      cw_suggest_usages (table, data, usages);
      g_assert_cmpint (usages[cases[i].value], ==, CW_USAGE_VALUE);
      g_assert_cmpint (usages[cases[i].new_value], ==, CW_USAGE_REPLACE);
    }
}

static void
test_header (void)
{
  static const struct
  {
    const char *csv;
    gboolean has_header;
  } cases[] = {
    { "old,new\na,b", TRUE },
    { "Status,Meaning\na,b", TRUE },
    { "Code,Word\n1,one\n2,two", TRUE },
    { "1,one\n2,two", FALSE },
    { "o,new\nc,closed", FALSE },
    { "NY,New York\nLA,Los Angeles", FALSE },
  };
  g_autoptr (CwTable) data = read_csv ("id,status\n7,o\n");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CwTable) table = read_csv (cases[i].csv);

      g_test_message ("%s", table->schema->columns[0].name);
      g_assert_cmpint (cw_suggest_has_header (table, data), ==, cases[i].has_header);
    }
}

/* A rule is its value, pattern, low bound, high bound and wildcard, with bars between. */
static void
test_carry_over (void)
{
  static const struct
  {
    const char *before;
    CwMatch match;
    CwValueType type;
    const char *after;
  } cases[] = {
    { "a||||", CW_MATCH_RANGE, CW_VALUE_TEXT, "a||||" },
    { "$5||||", CW_MATCH_RANGE, CW_VALUE_REAL, "$5||||" },
    { "||8%|8%|", CW_MATCH_VALUE, CW_VALUE_REAL, "8%||||" },
    { "n/a||||", CW_MATCH_RANGE, CW_VALUE_INTEGER, "n/a||||" },
    { "||||5", CW_MATCH_RANGE, CW_VALUE_REAL, "5||||" },
    { "||5|5|", CW_MATCH_VALUE, CW_VALUE_REAL, "5||||" },
    { "||5|9|", CW_MATCH_VALUE, CW_VALUE_REAL, "||5|9|" },
    { "||||a", CW_MATCH_CONTAINS, CW_VALUE_TEXT, "a||||" },
    { "||||a*", CW_MATCH_WORDS, CW_VALUE_TEXT, "||||a*" },
    { "a||b|c|", CW_MATCH_RANGE, CW_VALUE_TEXT, "a||b|c|" },
    { "|^a|||", CW_MATCH_RANGE, CW_VALUE_TEXT, "|^a|||" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *row[CW_MANUAL_N_COLUMNS] = { [CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] = "new" };
      g_auto (GStrv) before = g_strsplit (cases[i].before, "|", -1);
      g_auto (GStrv) after = g_strsplit (cases[i].after, "|", -1);

      memcpy (row, before, g_strv_length (before) * sizeof *row);
      g_autoptr (CwTable) rules = cw_table_new_from_strings (cw_manual_schema (), row, 1);
      memcpy (row, after, g_strv_length (after) * sizeof *row);
      g_autoptr (CwTable) expected = cw_table_new_from_strings (cw_manual_schema (), row, 1);
      g_autoptr (CwTable) carried = cw_manual_rules_carry_over (
          rules, &(CwFieldOptions){ .match = cases[i].match }, cases[i].type);

      g_test_message ("%s", cases[i].before);
      g_assert_true (cw_table_equal (carried, expected));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/advice/usages", test_usages);
  g_test_add_func ("/advice/header", test_header);
  g_test_add_func ("/advice/carry-over", test_carry_over);
  g_test_add_func ("/advice/concordances", test_concordances);
  return g_test_run ();
}
