/* Each form of the vector scan, and the splitter, against libcsv, on random text. */

#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-csv-scan.h"

static const char *const sound_cells[] = {
  "",
  "a",
  "plain text",
  "-5",
  "=A1",
  "+1",
  "\"\n=A1\"",
  "\"\t=A1\"",
  "Größe",
  "配送",
  "😀",
  "\"\"",
  "\"a,b;c\"",
  "\"say \"\"hi\"\"\"",
  "\"two\nlines\"",
  "\"\r\n\"",
  "\"@x\"",
  "0123456789012345678901234567890123456789",
};

static const char *const odd_pieces[] = {
  "\"",
  "\"\"",
  " ",
  "\t",
  ",",
  ";",
  "\r",
  "\n",
  "5\" nail",
  "\xff",
  "\xc3",
  "\xc0\x80",
  "\x80",
  "\xed\xa0\x80",
  "\xe0\x9f\xbf",
  "\xf4\x90\x80\x80",
  "\xf0\x8f\xbf\xbf",
  "\xe2\x82",
};

#define PICK(list) ((list)[g_test_rand_int_range (0, G_N_ELEMENTS (list))])

static CwCsvSyntax
random_syntax (void)
{
  static const char delimiters[] = { ',', ',', ';', '\t', ' ', 0 };
  return (CwCsvSyntax){ PICK (delimiters), g_test_rand_int_range (0, 5) > 0 };
}

static GString *
random_text (CwCsvSyntax syntax, int n_cells, int n_oddities, guint n_odd_kinds)
{
  static const char *const line_ends[] = { "\n", "\n", "\r\n", "\r" };
  GString *text = g_string_new (NULL);
  for (int i = 0; i < n_cells; i++)
    {
      g_string_append (text, PICK (sound_cells));
      if (g_test_rand_int_range (0, n_cells) < n_oddities)
        g_string_append (text, odd_pieces[g_test_rand_int_range (0, n_odd_kinds)]);
      if (syntax.delimiter != 0 && g_test_rand_int_range (0, 4) > 0)
        g_string_append_c (text, syntax.delimiter);
      else if (i + 1 < n_cells || g_test_rand_bit ())
        g_string_append (text, PICK (line_ends));
    }
  return text;
}

static void
test_scan (gconstpointer scan)
{
  g_auto (CwBatch) plain = { 0 };
  g_auto (CwBatch) fast = { 0 };
  guint n_compared = 0;
  for (int round = 0; round < 20000; round++)
    {
      plain.syntax = fast.syntax = random_syntax ();
      g_autoptr (GString) text = random_text (plain.syntax, g_test_rand_int_range (1, 60),
                                              round % 3, G_N_ELEMENTS (odd_pieces));
      if (round % 50 == 1 && text->len > 0)
        text->str[g_test_rand_int_range (0, text->len)] = '\0';
      cw_batch_set_text (&plain, text->str, text->len);
      cw_batch_set_text (&fast, text->str, text->len);
      cw_csv_parse_plain (&plain);
      if (!cw_csv_scan (scan, &fast))
        continue;

      n_compared++;
      g_assert_cmpint (plain.fault, ==, CW_FAULT_NONE);
      g_assert_cmpuint (fast.n_lines, ==, plain.n_lines);
      g_assert_cmpmem (fast.records, fast.n_records * sizeof (CwRecord), plain.records,
                       plain.n_records * sizeof (CwRecord));
      g_assert_cmpmem (fast.ends, fast.n_ends * sizeof (guint32), plain.ends,
                       plain.n_ends * sizeof (guint32));
      g_assert_cmpmem (fast.signed_cells, fast.n_signed_cells * sizeof (guint32),
                       plain.signed_cells, plain.n_signed_cells * sizeof (guint32));
    }
  g_assert_cmpuint (n_compared, >, 5000);
}

/* Bytes from the edges of UTF-8's ranges, at the edges of the vectors and of the text. */
static void
test_scan_utf8 (gconstpointer scan)
{
  static const guint8 leads[] = { 0,    'a',  0x7f, 0x80, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0,
                                  0xe1, 0xec, 0xed, 0xef, 0xf0, 0xf3, 0xf4, 0xf5, 0xff };
  static const guint8 others[] = { 'a', 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc2 };
  static const guint8 places[] = { 0, 15, 31, 47, 60, 61, 62, 63, 64 };
  g_auto (CwBatch) batch = { 0 };
  for (int round = 0; round < 100000; round++)
    {
      char text[140];
      memset (text, 'a', sizeof text);
      gsize len = PICK (places);
      text[len++] = PICK (leads);
      for (int n = g_test_rand_int_range (0, 5); n > 0; n--)
        text[len++] = PICK (others);
      cw_batch_set_text (&batch, text, g_test_rand_bit () ? len : sizeof text);
      g_assert_cmpint (cw_csv_scan (scan, &batch), ==, g_utf8_validate_len (text, batch.len, NULL));
    }
}

static void
test_scans_listed (void)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (const CwCsvScan *const *scan = cw_csv_list_scans (); *scan != NULL; scan++)
    g_string_append_printf (names, "%s ", (*scan)->name);
#if defined(__x86_64__)
  gboolean avx2 = __builtin_cpu_supports ("avx2") && g_getenv ("CROSSWALK_NO_AVX2") == NULL;
  g_assert_cmpstr (names->str, ==, avx2 ? "avx2 sse2 " : "sse2 ");
#elif defined(__AARCH64EL__)
  g_assert_cmpstr (names->str, ==, "neon ");
#else
  g_assert_cmpstr (names->str, ==, "");
#endif
}

static void
test_splitter (void)
{
  const guint n_valid_oddities = 9;
  g_auto (CwBatch) batch = { 0 };
  for (int round = 0; round < 1500; round++)
    {
      batch.syntax = random_syntax ();
      g_autoptr (GString) text =
          random_text (batch.syntax, g_test_rand_int_range (1, round % 5 == 0 ? 1500 : 40),
                       round % 3, n_valid_oddities);
      cw_batch_set_text (&batch, text->str, text->len);
      cw_csv_parse_plain (&batch);
      if (batch.fault != CW_FAULT_NONE || batch.n_records == 0)
        continue;
      g_assert_cmpuint (cw_csv_first_record (text->str, text->len, batch.syntax), ==,
                        batch.n_records > 1 ? batch.records[1].start : text->len);

      for (int cut = 0; cut < 10; cut++)
        {
          gsize len = g_test_rand_int_range (0, text->len + 1), expected = 0;
          gsize certain = len > 0 && text->str[len - 1] == '\r' ? len - 1 : len;
          for (guint i = 0; i < batch.n_records && batch.records[i].end < certain; i++)
            expected = cw_skip_line_end (text->str, text->len, batch.records[i].end);
          g_assert_cmpuint (cw_csv_whole_records (text->str, len, batch.syntax), ==, expected);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/scans-listed", test_scans_listed);
  for (const CwCsvScan *const *scan = cw_csv_list_scans (); *scan != NULL; scan++)
    {
      g_autofree char *cells = g_strdup_printf ("/csv/%s/is-libcsv", (*scan)->name);
      g_autofree char *utf8 = g_strdup_printf ("/csv/%s/validates-as-glib", (*scan)->name);
      g_test_add_data_func (cells, *scan, test_scan);
      g_test_add_data_func (utf8, *scan, test_scan_utf8);
    }
  g_test_add_func ("/csv/splitter-is-libcsv", test_splitter);
  return g_test_run ();
}
