/* Seeded, so that every run tries the same files. `-m slow` tries many more. */

#include "cw-error.h"
#include "formats/workbook/sheet/cw-cell-text.h"
#include "io/cw-table-file.h"
#include "xls-fixture.h"

static guint
count_rounds (guint quick)
{
  return g_test_slow () ? 40 * quick : quick;
}

static GByteArray *
make_records (guint n_rows)
{
  g_autoptr (GByteArray) globals = g_byte_array_new (), cells = g_byte_array_new ();
  add_record (globals, CW_BIFF_SST, "llwbswbwlu", 0, 2, 3, 0, "oak", 4, 13, 1, 2, "🌳");
  add_record (globals, CW_BIFF_CONTINUE, "bslw", 0, "és", 0, 0);
  add_record (globals, CW_BIFF_SUPBOOK, "ww", 2, 0x401);
  add_record (globals, CW_BIFF_EXTERNSHEET, "wwww", 1, 0, 1, 1);
  add_record (globals, CW_BIFF_NAME, "wbbwllbsbwww", 0, 0, 1, 7, 0, 0, 0, "n", 0x3a, 0, 1, 0);
  for (guint column = 0; column < 5; column++)
    add_label (cells, 0, column, &"abcde"[column]);
  for (guint row = n_rows; row > 0; row--)
    {
      add_formula (cells, row, RESULT (0, 0), 0);
      add_record (cells, CW_BIFF_SHRFMLA, "llwbbbsbbwbw", 0, 0, 12, 0x17, 2, 0, "ab", 0x19, 0x40, 0,
                  0x41, 113);
      add_record (cells, CW_BIFF_STRING, "wbu", 2, 1, "配送");
      add_record (cells, CW_BIFF_MULRK, "wwwlwlw", row, 1, 1, 0x40e62000, 2, 403, 2);
      add_record (cells, CW_BIFF_LABELSST, "wwwl", row, 3, 0, row % 2);
      if (row % 2 == 0)
        add_record (cells, CW_BIFF_NUMBER, "wwwd", row, 4, row % 4 + 1, row / 7.0);
      else
        add_record (cells, CW_BIFF_BOOLERR, "wwwbb", row, 4, 0, 7, 1);
    }
  add_formula (cells, n_rows + 1, 0, 0);
  /* IF(the cell above>1,B!D2&B2,VLOOKUP(1,A2:E3,2))&"x"&n */
  add_zero (cells, n_rows + 2, 1,
            "4cffff00c0 1e0100 0d 19020000 5a000001000300 4401000100 08 19080000"
            "1e0100 250100020000000400 1e0200 42036600 19080000 42030100 17010078 08"
            "4301000000 08",
            TRUE);
  add_record (cells, CW_BIFF_BOF, "ww", 0x600, 0x20);
  add_record (cells, CW_BIFF_EOF, "");
  add_record (cells, CW_BIFF_MERGECELLS, "wwwww", 1, 1, 2, 1, 2);
  return join_workbook (globals, (XlsSheet[]){ { "A", cells }, { "B", cells, 1 }, { NULL } });
}

/* Changes a few of the @len bytes from @start. */
static void
mutate (GByteArray *bytes, guint start, guint len, GRand *random)
{
  static const guint8 edges[] = { 0, 1, 2, 4, 8, 0x3c, 0x7f, 0x80, 0xd8, 0xfe, 0xff };
  for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
    bytes->data[start + g_rand_int (random) % len] =
        g_rand_boolean (random) ? (guint8) g_rand_int (random)
                                : edges[g_rand_int (random) % sizeof edges];
}

static gboolean
try_file (Sandbox *box, GByteArray *file)
{
  sandbox_write (box, "data.xls", (char *) file->data, file->len);
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwTable) table =
      cw_table_read_file (sandbox_path (box, "data.xls"), &options, NULL, &error);
  g_assert_true ((table == NULL) == (error != NULL));
  if (error != NULL)
    g_assert_true (error->domain == CW_ERROR && g_utf8_validate (error->message, -1, NULL));
  return error == NULL;
}

static void
fail_cb (const char *text)
{
  g_error ("Printed for the user: %s", text);
}

static void
test_damage_is_survived (gconstpointer in_container)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_read = 0, n_rounds = count_rounds (1000);
  for (guint round = 0; round < n_rounds; round++)
    {
      /* The container keeps a stream of under 4 KiB in another way. */
      g_autoptr (GByteArray) records = make_records (in_container && round % 2 ? 40 : 3);
      g_autoptr (GByteArray) file =
          in_container ? wrap_stream ("Workbook", records) : g_byte_array_ref (records);
      if (round < 2)
        g_assert_true (try_file (box, file));
      if (!in_container)
        mutate (file, 4, file->len - 4, random);
      else if (round % 3 == 0)
        mutate (file, 24, 56, random);
      else /* the directory and the tables of sectors stand last */
        mutate (file, file->len - 512 * g_rand_int_range (random, 1, 4), round % 3 == 1 ? 64 : 256,
                random);
      n_read += try_file (box, file);
    }
  g_test_message ("Of %u, %u were read", n_rounds, n_read);
  g_assert_cmpuint (n_read, >, n_rounds / 10);
  g_assert_cmpuint (n_read, <, n_rounds * 9 / 10);
}

static void
test_doubles_read_as_their_digits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_auto (CwArena) arena = { 0 };
  for (guint round = 0; round < count_rounds (20000); round++)
    {
      double number = (gint32) g_rand_int (random) >> round % 32, scale = 1;
      for (int i = g_rand_int_range (random, 0, 8); i > 0; i--)
        scale *= 10;
      number = round % 3 == 0 ? number * scale : number / scale;
      char stored[G_ASCII_DTOSTR_BUF_SIZE];
      g_ascii_formatd (stored, sizeof stored, "%.16e", number);
      CwNumberFormat format = { round % 7 == 0 ? CW_SHOWN_AS_DATE : 0, round % 5 };
      CwText direct = cw_double_to_text (number, format, FALSE, &arena), plain;
      g_assert_true (cw_number_to_text (cw_text (stored), format, FALSE, &arena, &plain));
      g_assert_cmpmem (direct.data, direct.len, plain.data, plain.len);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_set_printerr_handler (fail_cb);
  g_test_add_data_func ("/xls/damaged-records", NULL, test_damage_is_survived);
  g_test_add_data_func ("/xls/damaged-container", "yes", test_damage_is_survived);
  g_test_add_func ("/xls/doubles-read-as-their-digits", test_doubles_read_as_their_digits);
  return g_test_run ();
}
