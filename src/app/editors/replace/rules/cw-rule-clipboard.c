#include "config.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-rule-job.h"
#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "project/files/cw-rule-file.h"

void
cw_rule_sheet_copy (CwRuleSheet *sheet, gboolean cut)
{
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (sheet);
  const CwUsage *usages = &g_array_index (sheet->order, CwUsage, 0);
  g_autoptr (CwTable) rules =
      cw_table_select_rows (sheet->cells, &g_array_index (rows, guint, 0), rows->len);
  g_autofree char *text = rows->len > 1
                              ? cw_manual_rules_to_text (rules, usages, sheet->order->len)
                              : cw_text_dup (cw_manual_rules_get_cell (rules, 0, sheet->usage));
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (sheet)), text);
  if (cut && rows->len > 1)
    cw_rule_sheet_delete_selected (sheet);
  else if (cut)
    cw_rule_sheet_set_text (sheet, "");
}

static void
paste_rules (CwRuleJob *job, const char *text)
{
  CwRuleSheet *sheet = CW_RULE_SHEET (job->widget);
  const CwTable *rules = sheet->cells;
  CwUsage usage = sheet->usage;
  guint first = MIN ((guint) job->context->rule, rules->n_rows), n = 0;
  g_autoptr (CwTable) pasted =
      sheet->table_columns != NULL || sheet->columns & CW_COLUMN_BIT (CW_USAGE_WHEN)
          ? cw_spread_paste (rules, text, sheet->order, usage, &first, &n, &job->error)
          : cw_manual_rules_paste (rules, text, sheet->columns, usage, &first, &n, &job->error);
  if (cw_rule_job_report (job, _ ("Could Not Paste")) || n == 0)
    return;
  gtk_widget_activate_action (job->widget, "table.show-all", NULL);
  cw_rule_sheet_stop_editing (sheet);
  cw_rule_sheet_store (sheet, pasted, &job->error);
  if (cw_rule_job_report (job, _ ("Too Many Rules")))
    return;

  g_autofree guint *rows = g_new (guint, n);
  for (guint i = 0; i < n; i++)
    rows[i] = first + i;
  cw_rule_sheet_select (sheet, rows, n, usage);
}

static void
text_read_cb (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (CwRuleJob) job = data;
  g_autoptr (GtkWidget) sheet = job->widget;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  if (text == NULL || g_cancellable_is_cancelled (job->cancellable) ||
      !gtk_widget_get_mapped (job->widget) ||
      cw_rule_sheet_get_rules (CW_RULE_SHEET (job->widget)) == NULL ||
      job->field != job->context->field)
    return;

  /* A spreadsheet ends even a single cell with a line break. */
  gsize length = strcspn (text, "\t\r\n");
  if (text[length + strspn (text + length, "\r\n")] != '\0')
    paste_rules (job, text);
  else
    {
      text[length] = '\0';
      cw_rule_sheet_insert_text (CW_RULE_SHEET (job->widget), text);
    }
}

void
cw_rule_sheet_paste (CwRuleSheet *sheet)
{
  /* A table's sheet may go before its editor does. */
  CwRuleJob *job = cw_rule_job_new (g_object_ref (GTK_WIDGET (sheet)), sheet->context);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (job->widget), job->cancellable,
                                 text_read_cb, job);
}
