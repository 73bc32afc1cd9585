#include "table/cw-text-key.h"
#include "table/cw-value-notation.h"
#include "table/cw-value.h"

#include "plain-text.h"

static const CwNotation plain = { '.', 0, CW_DATE_ORDER_NONE };

static CwValue
read_value (const char *text, CwValueType type, CwNotation notation)
{
  CwValue value;
  if (!cw_value_parse (cw_text (text), type, &notation, &value))
    g_error ("“%s” is refused", text);
  return value;
}

static void
assert_refused (const char *text, CwValueType type, CwNotation notation, const char *setting,
                const char *words)
{
  CwValue value;
  const char *named;
  if (cw_value_parse (cw_text (text), type, &notation, &value))
    g_error ("“%s” is read", text);
  g_autofree char *message = cw_value_explain (cw_text (text), type, &notation, &named);
  g_assert_cmpstr (named, ==, setting);
  if (strstr (message, text) == NULL || strstr (message, words) == NULL)
    g_error ("“%s” lacks “%s”", message, words);
}

static void
test_numbers (void)
{
  const char *fives[] = {
    "5",  "5.0",   "+05",    "5e0",     " 5\u00a0",
    "5.", ".5E+1", "500e-2", "\ufeff5", "5.0000000000000000000000000000000000000000000"
  };
  for (guint i = 0; i < G_N_ELEMENTS (fives); i++)
    g_assert_true (read_value (fives[i], CW_VALUE_INTEGER, plain) == 5 * CW_VALUE_ONE);
  g_assert_true (read_value ("−0.25", CW_VALUE_REAL, plain) == -CW_VALUE_ONE / 4);
  g_assert_true (read_value ("-0e99999999999999999999", CW_VALUE_REAL, plain) == 0);
  g_assert_true (read_value ("9999999999999999999.999999999999999999", CW_VALUE_REAL, plain) ==
                 10 * CW_VALUE_ONE * CW_VALUE_ONE - 1);

  const char *malformed[] = {
    "", "-", ".", "e5", "5e", "--5", "5 5", "0x10", "NaN", "1.2.3", "5%%"
  };
  for (guint i = 0; i < G_N_ELEMENTS (malformed); i++)
    assert_refused (malformed[i], CW_VALUE_REAL, plain, "types", "not a number");
  assert_refused ("1.5", CW_VALUE_INTEGER, plain, "types", "whole");
  assert_refused ("1e19", CW_VALUE_REAL, plain, "types", "digits");
  assert_refused ("0.0000000000000000001", CW_VALUE_REAL, plain, "types", "digits");
  assert_refused ("123456789012345678901234567890123456789012", CW_VALUE_REAL, plain, "types",
                  "digits");
}

static void
test_notations (void)
{
  const CwNotation german = { ',', '.' }, french = { ',', ' ' }, swiss = { '.', '\'' };
  const CwValue value = read_value ("1234567.5", CW_VALUE_REAL, plain);
  g_assert_true (read_value ("1.234.567,5", CW_VALUE_REAL, german) == value);
  g_assert_true (read_value ("1234567,5", CW_VALUE_REAL, german) == value);
  g_assert_true (read_value ("1\u202f234\u00a0567,5", CW_VALUE_REAL, french) == value);
  g_assert_true (read_value ("1’234'567.5", CW_VALUE_REAL, swiss) == value);

  assert_refused ("1.5", CW_VALUE_REAL, german, "decimal", "“.”");
  assert_refused ("0.500", CW_VALUE_REAL, german, "decimal", "“.”");
  assert_refused ("1234.567", CW_VALUE_REAL, german, "decimal", "“.”");
  assert_refused ("1,5", CW_VALUE_REAL, plain, "decimal", "“,”");
  assert_refused ("1,000", CW_VALUE_REAL, plain, "decimal", "thousands");
  assert_refused ("1,000.5", CW_VALUE_REAL, plain, "thousands", "“,”");
  assert_refused ("1.000,5", CW_VALUE_REAL, plain, "decimal", "thousands");
}

/* A space before a number takes it off the short way. */
static void
test_short_numbers (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  for (int i = 0; i < 100000; i++)
    {
      char text[24] = " ";
      for (int k = g_rand_int_range (rand, 1, 21); k > 0; k--)
        text[k] = "00000123456789012345678999.-"[g_rand_int_range (rand, 0, 28)];
      CwValueType type = i % 2 ? CW_VALUE_REAL : CW_VALUE_INTEGER;
      CwValue fast, slow;
      gboolean read = cw_value_parse (cw_text (text + 1), type, &plain, &fast);
      g_assert_cmpint (read, ==, cw_value_parse (cw_text (text), type, &plain, &slow));
      g_assert_true (!read || fast == slow);
    }
}

static void
test_dates (void)
{
  const CwNotation dmy = { '.', 0, CW_DATE_ORDER_DMY }, mdy = { '.', 0, CW_DATE_ORDER_MDY };
  const CwValue day = read_value ("2024-03-31", CW_VALUE_DATE, plain);
  const char *spellings[] = { "2024/03/31",
                              "20240331",
                              "31 Mar 2024",
                              "March 31, 2024",
                              "31-MAR-2024",
                              "2024-3-31",
                              "Mar. 31 2024",
                              "2024-03-31 23:59",
                              "2024-03-31T23:59:59.123+02:00",
                              "20240331T235959Z",
                              "March 31, 2024, 1:05\u202fPM",
                              "2024-03-31 00:00:00 UTC" };
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    g_assert_true (read_value (spellings[i], CW_VALUE_DATE, plain) == day);
  g_assert_true (read_value ("31.03.2024", CW_VALUE_DATE, dmy) == day);
  g_assert_true (read_value ("3/31/2024 0:00", CW_VALUE_DATE, mdy) == day);

  assert_refused ("31.03.2024", CW_VALUE_DATE, plain, "date_order", "date_order");
  assert_refused ("3/31/2024", CW_VALUE_DATE, dmy, "date_order", "mdy");
  assert_refused ("31.03.24", CW_VALUE_DATE, dmy, "first_year", "century");
  assert_refused ("2023-02-29", CW_VALUE_DATE, plain, "types", "calendar");
  const char *malformed[] = { "2024",         "2024-03",          "2024-03-31x",
                              "2024-03/31",   "2024-03-31 25:00", "31 Ma 2024",
                              "Mar Mar 2024", "2024-03-311" };
  for (guint i = 0; i < G_N_ELEMENTS (malformed); i++)
    assert_refused (malformed[i], CW_VALUE_DATE, dmy, "types", "not a date");

  for (guint32 julian = 1; julian < 3652059; julian += 37)
    {
      g_autoptr (GDate) date = g_date_new_julian (julian);
      g_autofree char *text = g_strdup_printf ("%04d-%02d-%02d", g_date_get_year (date),
                                               g_date_get_month (date), g_date_get_day (date));
      g_assert_cmpuint (read_value (text, CW_VALUE_DATE, plain), ==, julian);
    }
}

static void
assert_number (const char *text, CwNotation notation, const char *meant)
{
  CwValue value;
  if (read_value (text, CW_VALUE_REAL, notation) != read_value (meant, CW_VALUE_REAL, plain))
    g_error ("“%s” is not %s", text, meant);
  g_assert_false (cw_value_parse_plain (cw_text (text), CW_VALUE_REAL, &notation, &value));
}

static void
test_amounts (void)
{
  const CwNotation english = { '.', ',' }, french = { ',', ' ' };
  const char *debts[] = { "(12.50)",   "12.50-",  "-$12.50",  "$-12.50",   "($12.50)",
                          "$ (12.50)", "−12.5 €", "12.50 €-", "(12.50) ₹", "－１２．５" };
  for (guint i = 0; i < G_N_ELEMENTS (debts); i++)
    assert_number (debts[i], plain, "-12.5");
  assert_number ("+£.5", plain, "0.5");
  assert_number ("8%", plain, "0.08");
  assert_number ("-0,5\u00a0%", french, "-0.005");
  assert_number ("1 234,50 €", french, "1234.5");
  assert_number ("4,56,700.00", english, "456700");
  assert_number ("₹12,34,56,789", english, "123456789");

  const char *malformed[] = { "(5",         "5)",           "(-5)", "-5-",   "$5€",
                              "$5%",        "65+",          "5 -",  "- 5",   "12.-",
                              "$",          "()",           "%5",   "USD 5", "1,23,456,789",
                              "123,45,678", "1,234,56,789", "((5))" };
  for (guint i = 0; i < G_N_ELEMENTS (malformed); i++)
    assert_refused (malformed[i], CW_VALUE_REAL, english, "types", "not a number");
  assert_refused ("12,-", CW_VALUE_REAL, french, "types", "not a number");
  assert_refused ("$2,500.00", CW_VALUE_REAL, plain, "thousands", "“,”");
  assert_refused ("8%", CW_VALUE_INTEGER, plain, "types", "whole");
  assert_refused ("4:1.5:0.3:GB", CW_VALUE_REAL, plain, "types", "quantity, cost, rate and unit");
  assert_refused ("1:02:03:04", CW_VALUE_REAL, plain, "types", "Correct it");
}

static void
assert_day (const char *text, CwNotation notation, const char *meant)
{
  if (read_value (text, CW_VALUE_DATE, notation) != read_value (meant, CW_VALUE_DATE, plain))
    g_error ("“%s” is not %s", text, meant);
}

static void
test_short_years_and_serials (void)
{
  const CwNotation dmy = { '.', 0, CW_DATE_ORDER_DMY, .first_year = 1950 };
  const CwNotation ymd = { '.', 0, CW_DATE_ORDER_YMD, .first_year = 2000 };
  const CwNotation serial = { '.', .serial_dates = TRUE };

  assert_day ("14.05.49", dmy, "2049-05-14");
  assert_day ("14-May-50", dmy, "1950-05-14");
  assert_day ("12. 6. 2024.", dmy, "2024-06-12");
  assert_day ("12.06.2024. 14:30", dmy, "2024-06-12");
  assert_day ("24/05/14", ymd, "2024-05-14");
  assert_day ("240514", ymd, "2024-05-14");
  assert_day ("14 May 2024", ymd, "2024-05-14");
  assert_refused ("03/04/2024", CW_VALUE_DATE, ymd, "date_order", "day first");
  assert_refused ("99.05.14", CW_VALUE_DATE, dmy, "date_order", "ymd");

  assert_day ("45400", serial, "2024-04-18");
  assert_day ("45400.75", serial, "2024-04-18");
  assert_day ("1", serial, "1900-01-01");
  assert_day ("59", serial, "1900-02-28");
  assert_day ("61", serial, "1900-03-01");
  assert_day ("20230101", serial, "2023-01-01");
  assert_refused ("60", CW_VALUE_DATE, serial, "types", "calendar");
  assert_refused ("454000", CW_VALUE_DATE, serial, "types", "not a date");
  assert_refused ("45382", CW_VALUE_DATE, dmy, "serial_dates", "not a date");
}

static CwNotation
speaking (const char *language)
{
  CwNotation notation = { 0 };
  g_assert_true (cw_notation_complete (&notation, NULL, NULL, language, NULL));
  return notation;
}

static void
test_languages (void)
{
  const char *const third_of_february[][2] = {
    { "fr", "3 févr. 2024" },         { "fr", "3-févr.-2024" },
    { "fr", "03 FEVRIER 2024" },      { "fr", "3 fe\u0301v 2024" },
    { "fr", "3 Feb 2024" },           { "de", "3. Februar 2024" },
    { "es", "3 de febrero de 2024" }, { "pt-BR", "3 de fev. de 2024" },
    { "ru", "3 февраля 2024 г." },    { "pl", "3 lutego 2024" },
    { "tr", "3 ŞUBAT 2024" },         { "ja", "2024年2月3日" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (third_of_february); i++)
    assert_day (third_of_february[i][1], speaking (third_of_february[i][0]), "2024-02-03");
  assert_day ("1 červen 2024", speaking ("cs"), "2024-06-01");
  assert_day ("1 červenec 2024", speaking ("cs"), "2024-07-01");
  assert_refused ("3 jui 2024", CW_VALUE_DATE, speaking ("fr"), "types", "not a date");
  assert_refused ("3 mar 2024", CW_VALUE_DATE, speaking ("fi"), "types", "not a date");
  assert_refused ("3 févr. 2024", CW_VALUE_DATE, plain, "language", "not a date");
  assert_refused ("31 Marchy 2024", CW_VALUE_DATE, plain, "language", "not a date");

  CwNotation french = speaking ("fr"), again = speaking ("FR"), german = speaking ("de");
  g_assert_true (cw_notation_equal (&french, &again));
  g_assert_false (cw_notation_equal (&french, &german));
  g_assert_false (cw_notation_complete (&french, NULL, NULL, "french", NULL));
  g_assert_false (cw_notation_complete (&(CwNotation){ .first_year = 50 }, NULL, NULL, NULL, NULL));
}

static void
test_booleans (void)
{
  const char *words[] = { "FALSE", "True", "no", " YES", "N", "y", "0", "1" };
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    g_assert_true (read_value (words[i], CW_VALUE_BOOLEAN, plain) == i % 2);
  assert_refused ("ye", CW_VALUE_BOOLEAN, plain, "types", "true");
}

static void
assert_plain_key (const char *text, gboolean case_sensitive, gboolean trim)
{
  g_autoptr (GString) key = g_string_new ("");
  g_autofree char *expected = plain_key (text, case_sensitive, trim);
  cw_sameness_append_key (cw_sameness (case_sensitive, trim), key, cw_text (text));
  g_assert_cmpstr (key->str, ==, expected);
  g_assert_cmpuint (key->len, <=, 3 * strlen (text));
}

static void
test_key_examples (void)
{
  const char *pairs[][2] = {
    { " Stra\u00adße\v\u00a0 5\xc2\x85", "strasse 5" },
    { "CAFE\u200b\u0301", "caf\u00e9" },
    { "J\u030c", "\u01f0" }, /* folding undoes NFC */
    { "\ufeff \u200b", "" },
    { "\u13a0\uab70\u13f0\u13f8", "\u13a0\u13a0\u13f0\u13f0" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (GString) key = g_string_new ("");
      cw_sameness_append_key (CW_SAME_FOLD | CW_SAME_TRIM, key, cw_text (pairs[i][0]));
      g_assert_cmpstr (key->str, ==, pairs[i][1]);
    }
  g_assert_true (cw_text_equal (cw_text_trim (cw_text ("\v\u3000a b\xc2\x85")), cw_text ("a b")));
}

/* Each character alone, decomposed, and between characters that it might act on. GLib folds
 * Cherokee wrongly, so that is among the examples instead. */
static void
test_key_of_every_character (void)
{
  for (gunichar c = 1; c < 0x30000; c++)
    {
      if (!g_unichar_isdefined (c) || g_unichar_get_script (c) == G_UNICODE_SCRIPT_CHEROKEE ||
          g_unichar_type (c) == G_UNICODE_PRIVATE_USE ||
          (g_unichar_get_script (c) == G_UNICODE_SCRIPT_HAN && c % 16 != 0))
        continue;
      char one[8] = { 0 };
      g_unichar_to_utf8 (c, one);
      g_autofree char *apart = g_utf8_normalize (one, -1, G_NORMALIZE_NFD);
      g_autofree char *text = g_strconcat ("A", one, "\u05b0 ", apart, "x\u0652", one, NULL);
      assert_plain_key (one, FALSE, TRUE);
      assert_plain_key (text, FALSE, TRUE);
      assert_plain_key (text, TRUE, FALSE);
    }
}

static void
test_random_keys (void)
{
  static const char *const pieces[] = {
    "a",      "E",      "J",      "Quick Brown", "0123456789abcde", " ",      " ",      "\t",
    "\x01",   "\u00a0", "\u2000", "\u200b",      "\u00ad",          "é",      "Ж",      "ß",
    "İ",      "ǰ",      "ΐ",      "ᾼ",           "\u212b",          "\u0301", "\u0323", "\u030c",
    "\u0345", "\u0344", "\u05b0", "\u05bc",      "\u1100",          "\u1161", "\u11a8", "가",
    "か",     "\u3099", "क",      "\u093c",      "\u094d",          "\u0958", "\u09c7", "\u09be",
    "\u0f73", "\u0f71", "😀",      "\U0001d160",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  for (int i = 0; i < 100000; i++)
    {
      g_autofree char *text = random_text (rand, pieces, G_N_ELEMENTS (pieces), 9);
      assert_plain_key (text, i & 1, (i & 2) != 0);
    }
}

/* Whole, this would keep g_utf8_normalize() busy for hours. */
static void
test_long_key (void)
{
  g_autoptr (GString) text = g_string_new ("");
  g_autoptr (GString) key = g_string_new ("");
  for (int i = 0; i < 1000000; i++)
    g_string_append (text, "E\u0301");
  for (int i = 0; i < 100000; i++)
    g_string_append (text, "\u0301");
  cw_sameness_append_key (CW_SAME_FOLD | CW_SAME_TRIM, key, cw_text (text->str));
  g_assert_cmpuint (key->len, ==, 2200000);
  g_assert_true (g_str_has_prefix (key->str, "\u00e9\u00e9"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/value/numbers", test_numbers);
  g_test_add_func ("/value/notations", test_notations);
  g_test_add_func ("/value/short-numbers", test_short_numbers);
  g_test_add_func ("/value/dates", test_dates);
  g_test_add_func ("/value/amounts", test_amounts);
  g_test_add_func ("/value/short-years-and-serials", test_short_years_and_serials);
  g_test_add_func ("/value/languages", test_languages);
  g_test_add_func ("/value/booleans", test_booleans);
  g_test_add_func ("/key/examples", test_key_examples);
  g_test_add_func ("/key/every-character", test_key_of_every_character);
  g_test_add_func ("/key/random", test_random_keys);
  g_test_add_func ("/key/long", test_long_key);
  return g_test_run ();
}
