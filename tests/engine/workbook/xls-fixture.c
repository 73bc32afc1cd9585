#include "xls-fixture.h"

#include <gsf/gsf.h>

static void
add_number (GByteArray *out, guint64 number, guint len)
{
  number = GUINT64_TO_LE (number);
  g_byte_array_append (out, (guint8 *) &number, len);
}

static void
add_characters (GByteArray *out, const char *text, guint width)
{
  g_autofree gunichar2 *units = g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);
  for (const gunichar2 *unit = units; *unit != 0; unit++)
    add_number (out, *unit, width);
}

void
add_record (GByteArray *records, guint type, const char *fields, ...)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();
  va_list args;
  va_start (args, fields);
  for (const char *field = fields; *field != '\0'; field++)
    if (*field == 's' || *field == 'u')
      add_characters (body, va_arg (args, const char *), *field == 's' ? 1 : 2);
    else if (*field == 'q')
      add_number (body, va_arg (args, guint64), 8);
    else if (*field == 'd')
      {
        union
        {
          double number;
          guint64 bits;
        } value = { va_arg (args, double) };
        add_number (body, value.bits, 8);
      }
    else
      add_number (body, va_arg (args, guint), *field == 'b' ? 1 : *field == 'w' ? 2 : 4);
  va_end (args);
  add_number (records, type | body->len << 16, 4);
  g_byte_array_append (records, body->data, body->len);
}

void
add_label (GByteArray *records, guint row, guint column, const char *text)
{
  add_record (records, CW_BIFF_LABEL, "wwwwbs", row, column, 0, (guint) strlen (text), 0, text);
}

void
add_formula (GByteArray *records, guint row, guint64 result, guint flags)
{
  add_record (records, CW_BIFF_FORMULA, "wwwqwlwbw", row, 0, 0, result, flags, 0, 3, 0x1e, 0);
}

void
add_zero (GByteArray *records, guint row, guint column, const char *tokens, gboolean shared)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  for (const char *c = tokens; *c != '\0'; c++)
    if (*c != ' ')
      {
        add_number (bytes, g_ascii_xdigit_value (c[0]) << 4 | g_ascii_xdigit_value (c[1]), 1);
        c++;
      }
  if (shared)
    add_record (records, CW_BIFF_FORMULA, "wwwdwlwbww", row, column, 0, 0.0, 8, 0, 5, 1, row,
                column);
  guint start = records->len;
  if (shared)
    add_record (records, CW_BIFF_SHRFMLA, "llw", 0, 0, bytes->len);
  else
    add_record (records, CW_BIFF_FORMULA, "wwwdwlw", row, column, 0, 0.0, 0, 0, bytes->len);
  records->data[start + 2] += bytes->len;
  g_byte_array_append (records, bytes->data, bytes->len);
}

static void
add_all (GByteArray *out, GByteArray *records)
{
  g_byte_array_append (out, records->data, records->len);
  add_record (out, CW_BIFF_EOF, "");
}

GByteArray *
join_workbook (GByteArray *globals, const XlsSheet *sheets)
{
  GByteArray *out = g_byte_array_new ();
  add_record (out, CW_BIFF_BOF, "wwlll", 0x600, 5, 0, 0, 0);
  add_record (out, CW_BIFF_FORMAT, "wwbs", 164, 5, 0, "00000");
  static const guint ids[] = { 0, 14, 164, 46 };
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    add_record (out, CW_BIFF_XF, "wwllll", 0, ids[i], 0, 0, 0, 0);
  guint listed_at = out->len;
  for (const XlsSheet *sheet = sheets; sheet->name != NULL; sheet++)
    add_record (out, CW_BIFF_BOUNDSHEET, "lbbbbu", 0, sheet->hidden, sheet->kind,
                (guint) g_utf8_strlen (sheet->name, -1), 1, sheet->name);
  add_all (out, globals);
  for (const XlsSheet *sheet = sheets; sheet->name != NULL; sheet++)
    {
      guint32 offset = GUINT32_TO_LE (out->len);
      memcpy (out->data + listed_at + 4, &offset, sizeof offset);
      listed_at += 4 + out->data[listed_at + 2];
      add_record (out, CW_BIFF_BOF, "wwlll", 0x600, 0x10, 0, 0, 0);
      add_all (out, sheet->records);
    }
  return out;
}

GByteArray *
wrap_stream (const char *stream, GByteArray *records)
{
  GsfOutput *memory = gsf_output_memory_new ();
  GsfOutfile *root = gsf_outfile_msole_new (memory);
  GsfOutput *child = gsf_outfile_new_child (root, stream, FALSE);
  g_assert_true (gsf_output_write (child, records->len, records->data));
  g_assert_true (gsf_output_close (child) && gsf_output_close (GSF_OUTPUT (root)));
  GByteArray *file = g_byte_array_append (g_byte_array_new (),
                                          gsf_output_memory_get_bytes (GSF_OUTPUT_MEMORY (memory)),
                                          gsf_output_size (memory));
  g_object_unref (child);
  g_object_unref (root);
  g_object_unref (memory);
  return file;
}

const char *
xls_to_csv (Sandbox *box, GByteArray *file, const char *keys)
{
  sandbox_write (box, "data.xls", (char *) file->data, file->len);
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'data', 'type': 'read', 'path': 'data.xls'%s%s},"
                       "{'id': 'result', 'type': 'write', 'input': 'data', 'path': 'result.csv'}",
                       *keys != '\0' ? ", " : "", keys);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (box, nodes, &error);
  if (error == NULL)
    return sandbox_read (box, "result.csv", NULL);
  g_ptr_array_add (box->strings, g_strdup (error->message));
  return box->strings->pdata[box->strings->len - 1];
}
