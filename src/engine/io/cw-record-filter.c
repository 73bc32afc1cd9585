#include "config.h"

#include "io/cw-record-filter.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-problem-groups.h"
#include "io/cw-closing-lines.h"
#include "io/cw-line-starts.h"
#include "io/cw-record-shape.h"
#include "io/cw-source.h"

struct CwRecordFilter
{
  const CwReadOptions *options;
  guint under_header;  /* still to come */
  gboolean past_first; /* the first record has come */
  guint64 n_blank;
  CwCellRows *held; /* the end of the batch before */
};

CwRecordFilter *
cw_record_filter_new (const CwReadOptions *options, guint width)
{
  CwRecordFilter *filter = g_new0 (CwRecordFilter, 1);
  filter->options = options;
  filter->under_header = MAX (options->under_header, 0);
  filter->held = cw_cell_rows_from (cw_cell_rows_new (width));
  return filter;
}

void
cw_record_filter_free (CwRecordFilter *filter)
{
  cw_rows_free (&filter->held->rows);
  g_free (filter);
}

gboolean
cw_is_comment (const CwReadOptions *options, CwText first_cell)
{
  return options->comment != NULL && cw_text_has_prefix (first_cell, options->comment);
}

static CwText *
cells_at (const CwCellRows *rows, guint row)
{
  return rows->cells + (gsize) row * rows->width;
}

static gboolean
is_blank (const CwCellRows *rows, guint row)
{
  for (guint column = 0; column < rows->width; column++)
    if (!cw_text_is_blank (cells_at (rows, row)[column]))
      return FALSE;
  return TRUE;
}

static void
move_rows (CwCellRows *rows, guint to, guint from, guint n)
{
  gsize width = rows->width;
  if (to == from || n == 0)
    return;
  memmove (cells_at (rows, to), cells_at (rows, from), n * width * sizeof (CwText));
  memmove (rows->marks + to * width, rows->marks + from * width, n * width);
  memmove (rows->lines + to, rows->lines + from, n * sizeof (guint64));
}

static void
copy_row (CwCellRows *to, guint to_row, const CwCellRows *from, guint from_row)
{
  gsize width = to->width;
  for (guint column = 0; column < width; column++)
    cells_at (to, to_row)[column] = cw_arena_copy (&to->arena, cells_at (from, from_row)[column]);
  memcpy (to->marks + to_row * width, from->marks + from_row * width, width);
  to->lines[to_row] = from->lines[from_row];
}

static void
take_back_held (CwRecordFilter *filter, CwCellRows *rows)
{
  guint n_new = rows->rows.n, n_held = filter->held->rows.n;
  for (guint row = 0; row < n_held; row++)
    cw_cell_rows_add (rows, 0);
  move_rows (rows, n_held, 0, n_new);
  for (guint row = 0; row < n_held; row++)
    copy_row (rows, row, filter->held, row);
  cw_cell_rows_reset (filter->held);
}

static gboolean
is_record (const CwRecordFilter *filter, const CwCellRows *rows, guint row)
{
  return !is_blank (rows, row) && !cw_is_comment (filter->options, *cells_at (rows, row));
}

/* The row at which the last @n records start, or as many as there are. */
static guint
find_last_records (const CwRecordFilter *filter, const CwCellRows *rows, guint n)
{
  guint start = rows->rows.n;
  for (guint row = start; row > 0 && n > 0; row--)
    if (is_record (filter, rows, row - 1))
      {
        start = row - 1;
        n--;
      }
  return start;
}

/* Any row starts with a NULL @starts. */
static gboolean
starts_with (const CwCellRows *rows, guint row, const char *starts)
{
  g_autoptr (GPtrArray) records = cw_rows_copy_records (&rows->rows, rows->width, row, 1);
  return starts == NULL || cw_line_match_start (records->pdata[0], starts) != CW_START_DIFFERS;
}

static guint
find_footer (const CwRecordFilter *filter, const CwCellRows *rows)
{
  guint row = find_last_records (filter, rows, cw_read_options_get_footer (filter->options));
  while (row < rows->rows.n && !(is_record (filter, rows, row) &&
                                 starts_with (rows, row, filter->options->footer_starts)))
    row++;
  return row;
}

static void
keep_row (CwCellRows *rows, guint to, guint from, const guint8 *total_filter)
{
  move_rows (rows, to, from, 1);
  const CwText *cell = cells_at (rows, to);
  if (cell->len == 0 || *cell->data == ' ' ||
      (cell->len > 2 && total_filter[cw_total_filter_hash (cell->data)]) ||
      (rows->width > 2 && cell[1].len == 0 && cw_total_filter_passes_end (total_filter, *cell)))
    cw_rows_try_subtotal (&rows->rows, to, rows->width);
}

static gboolean
drops_blanks (const CwRecordFilter *filter)
{
  return filter->options->blank_rows == CW_BLANK_ROWS_DROP && filter->held->width > 1;
}

static void
hold_back (CwRecordFilter *filter, const CwCellRows *rows, guint first)
{
  for (guint row = first; row < rows->rows.n; row++)
    if (drops_blanks (filter) && is_blank (rows, row))
      filter->n_blank++;
    else
      {
        cw_cell_rows_add (filter->held, 0);
        copy_row (filter->held, filter->held->rows.n - 1, rows, row);
      }
}

static void
set_aside (CwCellRows *rows, guint row, guint before, CwAsideKind kind)
{
  guint n = rows->width;
  while (kind == CW_ASIDE_COMMENT && cells_at (rows, row)[n - 1].len == 0)
    n--;
  GStrv cells = g_new0 (char *, n + 1);
  for (guint column = 0; column < n; column++)
    cells[column] = cw_text_dup (cells_at (rows, row)[column]);
  cw_rows_add_aside (&rows->rows, (CwAside){ before, rows->lines[row], cells,
                                             kind != CW_ASIDE_COMMENT, .kind = kind });
}

void
cw_record_filter_apply (CwRecordFilter *filter, CwCellRows *rows)
{
  const CwReadOptions *options = filter->options;
  take_back_held (filter, rows);
  guint end = rows->rows.n, kept = 0;
  guint footer = rows->rows.last && rows->rows.error == NULL ? find_footer (filter, rows) : end;
  if (!rows->rows.last && rows->rows.error == NULL)
    end = find_last_records (filter, rows,
                             cw_read_options_get_footer (options) + CW_LAST_ROWS_TOGETHER);
  hold_back (filter, rows, end);

  const guint8 *total_filter = cw_total_filter_get ();
  for (guint row = 0; row < end; row++)
    {
      if (!filter->past_first && is_record (filter, rows, row))
        {
          filter->past_first = TRUE;
          filter->under_header *= starts_with (rows, row, options->under_header_starts);
        }
      gboolean at_edge = filter->under_header > 0 || row >= footer;
      if (cw_is_comment (options, *cells_at (rows, row)))
        set_aside (rows, row, kept, CW_ASIDE_COMMENT);
      else if (is_blank (rows, row) && (at_edge || drops_blanks (filter)))
        filter->n_blank++;
      else if (filter->under_header > 0)
        {
          filter->under_header--;
          set_aside (rows, row, kept, CW_ASIDE_UNDER_HEADER);
        }
      else if (row >= footer)
        set_aside (rows, row, kept, CW_ASIDE_FOOTER);
      else
        keep_row (rows, kept++, row, total_filter);
    }
  rows->rows.n = kept;
}

void
cw_record_filter_remark (const CwRecordFilter *filter, const char *name, GPtrArray *problems)
{
  if (drops_blanks (filter))
    cw_remark_on_blank_rows (name, filter->n_blank, problems);
  else
    cw_remark_on_blank_lines (name, filter->n_blank, problems);
}

void
cw_remark_on_blank_lines (const char *name, guint64 n, GPtrArray *problems)
{
  if (n > 0)
    cw_error_set_topic (
        "blank lines",
        cw_problems_add (problems, CW_ERROR_NOTE, NULL,
                         g_dngettext (GETTEXT_PACKAGE, "%s: %'lu blank line was left out.",
                                      "%s: %'lu blank lines were left out.", n),
                         name, (gulong) n));
}

void
cw_remark_on_blank_rows (const char *name, guint64 n, GPtrArray *problems)
{
  if (n == 0)
    return;
  cw_remark_on_blank_lines (name, n, problems);
  GError *note = problems->pdata[problems->len - 1];
  g_autofree char *advice = g_strdup_printf (_ ("To keep records of empty cells, change “%s”."),
                                             cw_key_label ("blank_rows"));
  cw_error_append (note, advice);
  cw_error_get_place (note)->setting = "blank_rows";
}
