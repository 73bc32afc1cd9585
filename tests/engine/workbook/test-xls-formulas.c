/* Formulas whose stored result is 0, which LibreOffice writes in place of a text. */

#include "xls-fixture.h"

/* The tokens of references to the sheet Facts, whose second row is oak, 2.5, 0, TRUE and a gap. */
#define OAK "5a0000 0100 0000"
#define NUMBER "5a0000 0100 0100"
#define ZERO "5a0000 0100 0200"
#define TRUTH "5a0000 0100 0300"
#define GAP "5a0000 0100 0400"
#define FACTS "3b0000 0000 0100 0000 0300"
#define IN_OTHER_BOOK "5a0100 0100 0000"

#define X "17010078"
#define NO_TEXT "170000"
#define ONE "1e0100"
#define THREE "1e0300"
#define JOIN "08"
#define EQUAL "0b"
#define MORE "0d"
#define IF "42030100"
#define VLOOKUP "42036600"
#define ISERROR "410300"
#define UPPER "417100"

/* The names that read_cells() defines. The first stands for OAK, and the last for itself. */
#define NAMED_OAK "43 01000000"
#define SUMIFS "23 02000000"
#define IFERROR "23 03000000"
#define CONCAT "23 04000000"
#define IFS "23 05000000"
#define NAMED_CIRCLE "43 06000000"
#define CALL_WITH_2 "4203ff00"

#define MISSING "no stored result|Choose .xlsx"

/* Returns: the lines below the header, or else the error's message */
static const char *
read_cells (Sandbox *box, GByteArray *cells)
{
  g_autoptr (GByteArray) globals = g_byte_array_new (), facts = g_byte_array_new ();
  add_record (globals, CW_BIFF_SUPBOOK, "wwbs", 0, 1, 0, "b");
  add_record (globals, CW_BIFF_SUPBOOK, "ww", 3, 0x401);
  add_record (globals, CW_BIFF_EXTERNSHEET, "wwwwwww", 2, 1, 2, 2, 0, 2, 2);
  add_record (globals, CW_BIFF_NAME, "wbbwllbsbwww", 0, 0, 1, 7, 0, 0, 0, "n", 0x3a, 0, 1, 0);
  for (const char **name =
           (const char *[]){ "_xlfn.SUMIFS", "_xlfn.IFERROR", "_xlfn.CONCAT", "_xlfn.IFS", NULL };
       *name != NULL; name++)
    add_record (globals, CW_BIFF_NAME, "wbbwllbs", 0xb, 0, (int) strlen (*name), 0, 0, 0, 0, *name);
  add_record (globals, CW_BIFF_NAME, "wbbwllbsbl", 0, 0, 1, 5, 0, 0, 0, "c", 0x23, 6);
  add_label (facts, 0, 0, "tree");
  add_label (facts, 0, 2, "heading");
  add_label (facts, 0, 5, "copy");
  add_zero (facts, 1, 5, OAK, FALSE);
  add_label (facts, 3, 1, "a note below the table");
  add_label (facts, 1, 0, "oak");
  add_record (facts, CW_BIFF_NUMBER, "wwwd", 1, 1, 0, 2.5);
  add_record (facts, CW_BIFF_NUMBER, "wwwd", 1, 2, 0, 0.0);
  add_record (facts, CW_BIFF_BOOLERR, "wwwbb", 1, 3, 0, 1, 0);
  add_label (cells, 0, 0, "v");
  g_autoptr (GByteArray) file = join_workbook (
      globals,
      (XlsSheet[]){ { "Chart", facts, 0, 2 }, { "Codes", cells }, { "Facts", facts }, { NULL } });
  const char *csv = xls_to_csv (box, file, "");
  return g_str_has_prefix (csv, "v\n") ? csv + 2 : csv;
}

static void
test_one_formula (void)
{
  static const char *const cases[][2] = {
    { OAK, "oak\n" },
    { OAK "12 15", "oak\n" }, /* (+oak) */
    { "44 0000 00c0", "v\n" },
    { ZERO, "0\n" },
    { GAP, "0\n" },
    { NO_TEXT, "" },
    { "42005001", "" }, /* CONCATENATE() */
    { OAK NUMBER JOIN GAP JOIN, "oak2.5\n" },
    { X NUMBER THREE "05 13 42025001", "x-7.5\n" }, /* CONCATENATE("x",-(2.5*3)) */
    { NUMBER ONE MORE "19020000" OAK "19080000" ZERO "19080000" IF, "oak\n" },
    { NUMBER THREE MORE OAK ZERO IF, "0\n" },
    { GAP NO_TEXT EQUAL X ZERO IF, "x\n" },
    { OAK X EQUAL X ZERO IF, "0\n" },
    { NUMBER X EQUAL ZERO X IF, "x\n" },
    { GAP "418100" TRUTH "42022400" X ZERO IF, "x\n" },   /* AND(ISBLANK(…),TRUE) */
    { ONE "1904 0100 00000000" X OAK "42036400", "x\n" }, /* CHOOSE */
    { OAK "19100000", "0\n" },                            /* SUM */
    { OAK ISERROR ZERO NUMBER ONE "411b00" IF, "0\n" },   /* …ROUND(2.5,1) */
    { NUMBER NUMBER "04", "0\n" },
    { ZERO "418000" ZERO X IF, "0\n" }, /* ISNUMBER */
    { OAK "418000" ZERO X IF, "x\n" },
    { NAMED_OAK, "oak\n" },
    { SUMIFS FACTS X CALL_WITH_2, "0\n" },
    { IFERROR ZERO X CALL_WITH_2, "0\n" },
    { IFERROR OAK ZERO CALL_WITH_2, "oak\n" },
    { IFERROR OAK "19100000" ZERO CALL_WITH_2, "0\n" },
    { IFS OAK ISERROR ZERO CALL_WITH_2, "0\n" },
    { ONE FACTS "1e0200" VLOOKUP, "0\n" },
    { ONE FACTS THREE VLOOKUP, "0\n" },
    { OAK FACTS THREE "1d00 42046600", "0\n" }, /* an exact match passes over the heading */

    { OAK UPPER },
    { OAK UPPER X JOIN },
    { TRUTH X JOIN },
    { X "17010058" EQUAL X ZERO IF }, /* "x"="X" */
    { OAK ISERROR X ZERO IF },
    { ONE FACTS ONE VLOOKUP },
    { IFERROR OAK "19100000" X CALL_WITH_2 },
    { NAMED_CIRCLE },
    { ONE "25 0000 0100 0000 0000" ONE VLOOKUP }, /* in its own column */
    { IN_OTHER_BOOK },
    { "44 0100 00c0" }, /* itself */
    { NUMBER },
    { JOIN },
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) cells = g_byte_array_new ();
      g_test_message ("%s", cases[i / 2][0]);
      add_zero (cells, 1, 0, cases[i / 2][0], i % 2);
      if (cases[i / 2][1] != NULL)
        g_assert_cmpstr (read_cells (box, cells), ==, cases[i / 2][1]);
      else
        assert_mentions (read_cells (box, cells), "Codes!A2|" MISSING);
    }
}

/* Each refers to the cell above, further than references are followed at once. */
static void
test_chain (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GByteArray) cells = g_byte_array_new ();
  g_autoptr (GString) expected = g_string_new ("v\n");
  add_zero (cells, 1, 0, "4c ffff 00c0", TRUE);
  for (guint row = 2; row < 300; row++)
    {
      add_zero (cells, row, 0, "01 0100 0000", FALSE);
      g_string_append (expected, "v\n");
    }
  g_assert_cmpstr (read_cells (box, cells), ==, expected->str);
}

/* Each refers to the cell below, so the text at the end is out of reach. */
static void
test_chain_too_deep (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GByteArray) cells = g_byte_array_new ();
  for (guint row = 1; row < 65000; row++)
    add_zero (cells, row, 0, "4c 0100 00c0", FALSE);
  add_label (cells, 65000, 0, "oak");
  add_record (cells, CW_BIFF_FORMULA, "wwwdwlw", 65001, 0, 0, 5.0, 0, 0, 0);
  assert_mentions (read_cells (box, cells), "A2|" MISSING);
}

/* Each may give a text. Other results do not vouch for its 0; that Excel saved it does. */
static void
test_text_or_number (void)
{
  static const char *const cases[] = {
    X "42019400", /* INDIRECT */
    X "41f400",   /* INFO */
    IN_OTHER_BOOK,
    OAK ISERROR X ZERO IF,
    OAK ISERROR NO_TEXT ZERO IF,
    IFS OAK ISERROR X CALL_WITH_2,
    FACTS ONE "42021d00",                        /* INDEX in texts and numbers */
    "3b0000 0000 0100 0200 0200" ONE "42021d00", /* and in numbers with a heading */
    OAK FACTS THREE VLOOKUP,                     /* a near match may find the heading */
    "1701002a" FACTS THREE "1d00 42046600",      /* and so does "*" */
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) cells = g_byte_array_new ();
      g_test_message ("%s", cases[i]);
      add_zero (cells, 1, 0, cases[i], FALSE);
      add_record (cells, CW_BIFF_FORMULA, "wwwdwlw", 2, 0, 0, 5.0, 0, 0, 0);
      add_formula (cells, 3, RESULT (0, 0), 0);
      add_record (cells, CW_BIFF_STRING, "wbs", 3, 0, "elm");
      assert_mentions (read_cells (box, cells), "A2|" MISSING);
      add_record (cells, CW_BIFF_INDEX, "");
      g_assert_cmpstr (read_cells (box, cells), ==, "0\n5\nelm\n");
    }
}

/* These cannot give 0, even in a file that Excel saved. */
static void
test_only_text (void)
{
  static const char *const cases[] = {
    CONCAT ONE THREE CALL_WITH_2, ONE "3b0000 0000 0100 0000 0000" ONE VLOOKUP,
    "3b0000 0100 0100 0500 0500" ONE "42021d00", /* INDEX of a formula that has lost its text */
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) cells = g_byte_array_new ();
      add_zero (cells, 1, 0, cases[i], FALSE);
      add_record (cells, CW_BIFF_INDEX, "");
      assert_mentions (read_cells (box, cells), "A2|" MISSING);
    }
}

static void
test_nothing_calculated (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GByteArray) cells = g_byte_array_new ();
  add_zero (cells, 1, 0, NUMBER NUMBER "04", FALSE);
  add_zero (cells, 2, 0, FACTS "19100000", FALSE);
  add_record (cells, CW_BIFF_FORMULA, "wwwdwlw", 3, 0, 0, 5.0, 0, 0, 0);
  g_assert_cmpstr (read_cells (box, cells), ==, "0\n0\n5\n");
  add_zero (cells, 4, 0, NUMBER THREE "05", FALSE);
  assert_mentions (read_cells (box, cells), "A3|" MISSING);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xls-formulas/one-formula", test_one_formula);
  g_test_add_func ("/xls-formulas/chain", test_chain);
  g_test_add_func ("/xls-formulas/chain-too-deep", test_chain_too_deep);
  g_test_add_func ("/xls-formulas/text-or-number", test_text_or_number);
  g_test_add_func ("/xls-formulas/only-text", test_only_text);
  g_test_add_func ("/xls-formulas/nothing-calculated", test_nothing_calculated);
  return g_test_run ();
}
