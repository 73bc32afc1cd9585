#include "config.h"

#include "io/cw-margins.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-record-shape.h"

#define NEAR_AN_END 3

struct CwMargins
{
  gboolean has_footer;
  const char *set_aside_by; /* (nullable): the last key to set a record aside */
  GPtrArray *labels;        /* (element-type GStrv): under the header, until a row follows */
  GPtrArray *remarks;       /* (element-type GError) */
};

CwMargins *
cw_margins_new (const CwReadOptions *options)
{
  CwMargins *margins = g_new0 (CwMargins, 1);
  margins->has_footer = options->footer > 0;
  margins->labels = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  margins->remarks = cw_problems_new ();
  return margins;
}

void
cw_margins_free (CwMargins *margins)
{
  g_ptr_array_unref (margins->labels);
  g_ptr_array_unref (margins->remarks);
  g_free (margins);
}

void
cw_margins_reset (CwMargins *margins)
{
  g_ptr_array_set_size (margins->labels, 0);
  g_ptr_array_set_size (margins->remarks, 0);
  margins->set_aside_by = NULL;
}

static void
remark_on_set_aside (CwMargins *margins, const char *name, const char *key, GPtrArray *records,
                     const char *const *ordinary)
{
  margins->set_aside_by = key;
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < MIN (records->len, NEAR_AN_END); i++)
    {
      g_autofree char *quote = cw_record_quote (records->pdata[i]);
      g_string_append_printf (list, "%s“%s”", i > 0 ? "; " : "", quote);
    }
  if (records->len > NEAR_AN_END)
    g_string_append (list, "; …");

  g_autofree char *quote = ordinary != NULL ? cw_record_quote (ordinary) : NULL;
  if (ordinary != NULL)
    cw_problems_add (
        margins->remarks, CW_ERROR_WARNING, key,
        _ ("%s: “%s” set aside “%s”, which looks like an ordinary record. If it is one, lower that number."),
        name, cw_key_label (key), quote);
  else
    /* Translators: a file's name, a setting's name, and the lines in quotes. */
    cw_problems_add (margins->remarks, CW_ERROR_NOTE, key, _ ("%s: “%s” set aside %s."), name,
                     cw_key_label (key), list->str);
}

static void
watch_start (CwMargins *margins, const CwSource *source, const CwRows *rows)
{
  g_autoptr (GPtrArray) neighbours =
      cw_rows_copy_records (rows, source->schema->n_columns, 0, MIN (rows->n, 1));
  const char *const *ordinary = NULL;
  for (guint i = 0; i < margins->labels->len; i++)
    if (cw_record_count_labels (margins->labels->pdata[i], neighbours) == 0 &&
        cw_record_judge (margins->labels->pdata[i], neighbours) == CW_SHAPE_ORDINARY)
      ordinary = margins->labels->pdata[i];
  remark_on_set_aside (margins, source->origin.name, "under_header", margins->labels, ordinary);
  g_ptr_array_set_size (margins->labels, 0);
}

static void
watch_footer (CwMargins *margins, const CwSource *source, const CwRows *rows)
{
  guint n = MIN (rows->n, CW_N_NEIGHBOURS);
  g_autoptr (GPtrArray) neighbours =
      cw_rows_copy_records (rows, source->schema->n_columns, rows->n - n, n);
  g_autoptr (GPtrArray) footer = g_ptr_array_new ();
  const char *const *ordinary = NULL;
  for (guint i = 0; rows->asides != NULL && i < rows->asides->len; i++)
    {
      const CwAside *aside = &g_array_index (rows->asides, CwAside, i);
      if (aside->kind != CW_ASIDE_FOOTER)
        continue;
      g_ptr_array_add (footer, aside->cells);
      if (ordinary == NULL &&
          cw_record_judge ((const char *const *) aside->cells, neighbours) == CW_SHAPE_ORDINARY)
        ordinary = (const char *const *) aside->cells;
    }
  if (footer->len > 0)
    remark_on_set_aside (margins, source->origin.name, "footer", footer, ordinary);
}

static void
watch_last_record (CwMargins *margins, const CwSource *source, const CwRows *rows)
{
  guint n = MIN (rows->n, CW_LAST_ROWS_TOGETHER);
  g_autoptr (GPtrArray) records =
      cw_rows_copy_records (rows, source->schema->n_columns, rows->n - n, n);

  guint n_closing = cw_records_find_footer (
      records, source->schema->n_columns, MIN (NEAR_AN_END, MAX (n, 1) - 1), &(gboolean){ FALSE });
  if (n_closing == 0)
    return;
  guint64 line = cw_rows_get_line (rows, rows->n - n_closing);
  g_autofree char *place = cw_origin_describe (&source->origin, line, -1);
  g_autofree char *quote = cw_record_quote (records->pdata[n - n_closing]);
  GError *warning = cw_problems_add (
      margins->remarks, CW_ERROR_WARNING, "footer",
      _ ("%s: “%s” looks like a total or a closing line, and was taken as a record. If it is none, set “%s” to the number of such lines at the end."),
      place, quote, cw_key_label ("footer"));
  cw_error_get_place (warning)->line = line;
}

void
cw_margins_watch (CwMargins *margins, const CwSource *source, const CwRows *rows)
{
  for (guint i = 0; rows->asides != NULL && i < rows->asides->len; i++)
    if (g_array_index (rows->asides, CwAside, i).kind == CW_ASIDE_UNDER_HEADER)
      g_ptr_array_add (margins->labels, g_strdupv (g_array_index (rows->asides, CwAside, i).cells));
  if (margins->labels->len > 0 && (rows->n > 0 || rows->last))
    watch_start (margins, source, rows);
  if (rows->last && margins->has_footer)
    watch_footer (margins, source, rows);
  else if (rows->last && source->may_have_totals)
    watch_last_record (margins, source, rows);
  if (rows->last && source->n_rows == 0 && margins->set_aside_by != NULL)
    cw_problems_add (
        margins->remarks, CW_ERROR_WARNING, margins->set_aside_by,
        _ ("%s: “%s” leaves no record to recode. If the file has some, lower that number."),
        source->origin.name, cw_key_label (margins->set_aside_by));
}

void
cw_margins_remark (const CwMargins *margins, GPtrArray *problems)
{
  for (guint i = 0; i < margins->remarks->len; i++)
    g_ptr_array_add (problems, g_error_copy (margins->remarks->pdata[i]));
}

char *
cw_margins_advise_comment (void)
{
  return g_strdup_printf (_ ("If lines that start with # are comments, set “%s” to #."),
                          cw_key_label ("comment"));
}

void
cw_margins_advise (GError *error, CwText start, guint64 n_before, guint64 n_after)
{
  g_autofree char *advice = NULL;
  if (cw_text_has_prefix (start, "#"))
    advice = cw_margins_advise_comment ();
  else if (n_after < NEAR_AN_END && n_after < n_before)
    advice =
        g_strdup_printf (_ ("If the last lines are totals or footnotes, set “%s” to their number."),
                         cw_key_label ("footer"));
  else if (n_before < NEAR_AN_END)
    advice = g_strdup_printf (
        _ ("If the lines below the header are labels or units, set “%s” to their number."),
        cw_key_label ("under_header"));
  if (advice != NULL)
    cw_error_append (error, advice);
}

void
cw_margins_advise_on_row (GError *error, const CwSource *source, const CwRows *rows, guint row)
{
  g_auto (CwArena) arena = { 0 };
  CwText start;
  rows->class->get_column (rows, 0, row, 1, &start, NULL, &arena);
  guint n_after = rows->n - 1 - row;
  cw_margins_advise (error, start, source->n_rows - 1 - n_after,
                     rows->last ? n_after : G_MAXUINT64);
}
