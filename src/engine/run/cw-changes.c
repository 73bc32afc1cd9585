#include "run/cw-changes.h"

#include "cw-limits.h"
#include "io/cw-table-file.h"

CwChanges *
cw_changes_open (const char *path, GError **error)
{
  CwTextOutput *sink = cw_text_output_open (path, NULL, FALSE, error);
  if (sink == NULL)
    return NULL;
  CwChanges *changes = g_new (CwChanges, 1);
  *changes = (CwChanges){ sink, g_string_new ("node,row,field,old,new,source,rule\n") };
  return changes;
}

static void
append_cell (GString *out, CwText text)
{
  cw_csv_append_safe_cell (out, text, ',');
  g_string_append_c (out, ',');
}

static void
append_number (GString *out, guint64 number)
{
  char digits[20];
  guint first = sizeof digits;
  do
    digits[--first] = '0' + number % 10;
  while ((number /= 10) > 0);
  g_string_append_len (out, digits + first, sizeof digits - first);
}

/* Scripts read these, so they are the same in every language. */
static void
append_rule (GString *out, const CwRecoder *recoder, gint32 rule)
{
  if (rule < 0)
    {
      g_string_append (out, "other,");
      return;
    }
  guint n_manual = cw_recoder_get_n_manual_rules (recoder);
  if ((guint) rule < n_manual)
    {
      g_string_append (out, "manual,");
      append_number (out, rule + 1);
      return;
    }
  const CwTable *table = cw_matcher_get_rules (cw_recoder_get_external (recoder))->table;
  append_cell (out, cw_text (table->schema->origin));
  append_number (out, cw_table_get_line (table, rule - n_manual));
}

gboolean
cw_changes_add (CwChanges *changes, const CwStep *step, guint64 row, CwText before, CwText after,
                gint32 rule, GError **error)
{
  GString *out = changes->pending;
  append_cell (out, cw_text (step->node));
  append_number (out, row);
  g_string_append_c (out, ',');
  append_cell (out, cw_text (step->field));
  append_cell (out, before);
  append_cell (out, after);
  append_rule (out, step->recoder, rule);
  g_string_append_c (out, '\n');
  return out->len < CW_MIB || cw_changes_flush (changes, error);
}

gboolean
cw_changes_flush (CwChanges *changes, GError **error)
{
  GString *out = changes->pending;
  gboolean written = cw_text_output_write (changes->sink, (CwText){ out->str, out->len }, error);
  g_string_truncate (out, 0);
  return written;
}

void
cw_changes_free (CwChanges *changes)
{
  cw_text_output_free (changes->sink);
  g_string_free (changes->pending, TRUE);
  g_free (changes);
}
