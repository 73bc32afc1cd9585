#include "suggest/cw-type-advice.h"

#include <stdlib.h>

#include "table/cw-value-date.h"
#include "table/cw-value.h"

#define ANY_FIRST_YEAR 1950
#define MOST_NOTATIONS 8

typedef struct
{
  CwValue value;
  CwText text;
  CwSpelling spelling;
  guint row;
} Reading;

/* A column's filled cells. */
typedef struct
{
  Reading *readings;
  guint n;
} Cells;

static void
cells_clear (Cells *cells)
{
  g_free (cells->readings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cells, cells_clear)

static Cells
collect_cells (const CwTable *table, guint column)
{
  Cells cells = { g_new (Reading, table->n_rows), 0 };
  for (guint row = 0; row < table->n_rows; row++)
    {
      CwText text = cw_text_trim (cw_table_get (table, row, column));
      if (text.len > 0)
        cells.readings[cells.n++] = (Reading){ .text = text, .row = row };
    }
  return cells;
}

static gboolean
has (CwText text, gunichar c)
{
  return c != 0 && g_utf8_strchr (text.data, text.len, c) != NULL;
}

/* 007 and +4420… are a code and a telephone number, whatever the rest of the file holds. */
static gboolean
is_code (CwText text, char decimal)
{
  return (text.data[0] == '+' && !has (text, decimal)) ||
         (text.len > 1 && text.data[0] == '0' && g_ascii_isdigit (text.data[1]));
}

static gboolean
suits (CwText text, CwValueType type, const CwNotation *notation)
{
  if (type == CW_VALUE_DATE && text.len == 8 && g_ascii_isdigit (text.data[1]) &&
      g_ascii_isdigit (text.data[2]) && g_ascii_isdigit (text.data[4]))
    return memcmp (text.data, "19", 2) == 0 || memcmp (text.data, "20", 2) == 0;
  /* Neither a count nor a version such as 1.2.10 is taken for a date. */
  if (type == CW_VALUE_DATE)
    return text.len >= 8 || has (text, '/');
  if (type == CW_VALUE_TIME)
    return cw_time_parse (text, &(CwMoment){ 0 });
  if (type == CW_VALUE_INTEGER && (has (text, notation->decimal) || has (text, '%')))
    return FALSE;
  return !cw_value_type_is_number (type) || !is_code (text, notation->decimal);
}

/* Whole numbers of one width in groups, such as 612 345 678, are identifiers and not quantities. */
static gboolean
are_grouped_codes (const Cells *cells, const CwNotation *notation)
{
  for (guint i = 0; i < cells->n; i++)
    {
      const Reading *cell = &cells->readings[i];
      if (cell->text.len != cells->readings[0].text.len || cell->spelling.amount ||
          cell->value < 1000000 * CW_VALUE_ONE || has (cell->text, notation->decimal) ||
          !has (cell->text, notation->thousands))
        return FALSE;
    }
  return notation->thousands != ',';
}

static gboolean
read_all (Cells *cells, CwValueType type, const CwNotation *notation)
{
  for (Reading *cell = cells->readings; cell < cells->readings + cells->n; cell++)
    if (!suits (cell->text, type, notation) ||
        !cw_value_parse_spelled (cell->text, type, notation, &cell->value, &cell->spelling))
      return FALSE;
  return cells->n > 0 && !(cw_value_type_is_number (type) && are_grouped_codes (cells, notation));
}

static CwValueType
find_type (Cells *cells, const CwNotation *notation)
{
  static const CwValueType types[] = { CW_VALUE_DATE, CW_VALUE_INTEGER, CW_VALUE_REAL,
                                       CW_VALUE_BOOLEAN, CW_VALUE_TIME };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (read_all (cells, types[i], notation))
      return types[i];
  return CW_VALUE_TEXT;
}

static int
compare_readings (const void *a, const void *b)
{
  CwValue first = ((const Reading *) a)->value, second = ((const Reading *) b)->value;
  return (first > second) - (first < second);
}

static gboolean
merges_cells (Cells *cells)
{
  Reading *readings = cells->readings;
  qsort (readings, cells->n, sizeof *readings, compare_readings);
  for (guint i = 1; i < cells->n; i++)
    if (readings[i].value == readings[i - 1].value &&
        !cw_text_equal (readings[i].text, readings[i - 1].text))
      return TRUE;
  return FALSE;
}

static gboolean
has_amounts (const Cells *cells)
{
  for (guint i = 0; i < cells->n; i++)
    if (cells->readings[i].spelling.amount)
      return TRUE;
  return FALSE;
}

static gboolean
has_thousands (const Cells *cells, const CwNotation *notation)
{
  for (guint i = 0; i < cells->n; i++)
    if (has (cells->readings[i].text, notation->thousands))
      return TRUE;
  return FALSE;
}

/* Amounts and grouped numbers are quantities, so two spellings of one number may merge. */
static CwValueType
find_safe_type (Cells *cells, const CwNotation *notation)
{
  CwValueType type = find_type (cells, notation);
  if (cw_value_type_is_number (type) && (has_amounts (cells) || has_thousands (cells, notation)))
    return type;
  return type == CW_VALUE_TEXT || merges_cells (cells) ? CW_VALUE_TEXT : type;
}

CwValueType
cw_suggest_type (const CwTable *table, guint column)
{
  g_return_val_if_fail (column < table->schema->n_columns, CW_VALUE_TEXT);

  g_auto (Cells) cells = collect_cells (table, column);
  return find_safe_type (&cells, &table->schema->notation);
}

CwValueType
cw_suggest_range_type (const CwTable *table, guint column)
{
  g_return_val_if_fail (column < table->schema->n_columns, CW_VALUE_TEXT);

  g_auto (Cells) cells = collect_cells (table, column);
  CwValueType type = find_type (&cells, &table->schema->notation);
  return type == CW_VALUE_BOOLEAN ? CW_VALUE_TEXT : type;
}

/* Ways to read a file's values of one type, the plainest first. */
typedef struct
{
  CwValueType type;
  CwDoubt doubt;
  CwNotation notations[MOST_NOTATIONS];
  guint n_columns_read[MOST_NOTATIONS];
  guint n;
} Poll;

static Poll
poll_for_marks (CwNotation declared)
{
  static const char marks[MOST_NOTATIONS][2] = { { '.', 0 },    { ',', 0 },   { '.', ',' },
                                                 { ',', '.' },  { '.', ' ' }, { ',', ' ' },
                                                 { '.', '\'' }, { ',', '\'' } };
  Poll poll = { CW_VALUE_REAL, CW_DOUBT_DECIMAL };
  for (guint i = 0; declared.thousands == 0 && i < G_N_ELEMENTS (marks); i++)
    if (declared.decimal == '.' || marks[i][0] == declared.decimal)
      {
        poll.notations[poll.n] = declared;
        poll.notations[poll.n].decimal = marks[i][0];
        poll.notations[poll.n++].thousands = (guchar) marks[i][1];
      }
  return poll;
}

static Poll
poll_for_order (CwNotation declared)
{
  Poll poll = { CW_VALUE_DATE, CW_DOUBT_DATE_ORDER };
  for (; declared.date_order == CW_DATE_ORDER_NONE && poll.n <= CW_DATE_ORDER_YMD; poll.n++)
    {
      poll.notations[poll.n] = declared;
      poll.notations[poll.n].date_order = poll.n;
    }
  return poll;
}

/* The first cell that two notations read differently, if both read all. */
static const Reading *
find_disputed (Cells *cells, CwValueType type, const CwNotation *one, const CwNotation *other)
{
  if (!read_all (cells, type, other) || !read_all (cells, type, one))
    return NULL;
  for (const Reading *cell = cells->readings; cell < cells->readings + cells->n; cell++)
    {
      CwValue value;
      if (cw_value_parse (cell->text, type, other, &value) && value != cell->value)
        return cell;
    }
  return NULL;
}

/* Takes the notation that reads the most columns, unless one that reads as many disagrees. */
static void
hold_poll (Poll poll, const CwTable *rows, CwTypeAdvice *advice)
{
  guint best = 0;
  gboolean disputed = FALSE;

  for (guint column = 0; column < advice->n_columns; column++)
    {
      g_auto (Cells) cells = collect_cells (rows, column);
      for (guint i = 0; i < poll.n; i++)
        poll.n_columns_read[i] += read_all (&cells, poll.type, &poll.notations[i]);
    }
  for (guint i = 1; i < poll.n; i++)
    if (poll.n_columns_read[i] > poll.n_columns_read[best])
      best = i;

  for (guint column = 0; column < advice->n_columns; column++)
    {
      g_auto (Cells) cells = collect_cells (rows, column);
      for (guint i = best + 1; i < poll.n; i++)
        {
          const Reading *cell =
              poll.n_columns_read[i] == poll.n_columns_read[best]
                  ? find_disputed (&cells, poll.type, &poll.notations[best], &poll.notations[i])
                  : NULL;
          if (cell == NULL)
            continue;
          advice->columns[column] = (CwColumnAdvice){ CW_VALUE_TEXT, poll.doubt, cell->row };
          disputed = TRUE;
        }
    }
  if (poll.n > 0 && !disputed)
    advice->notation = poll.notations[best];
}

static gboolean
lacks_only_century (Cells *cells, CwNotation notation)
{
  if (notation.first_year != 0 || read_all (cells, CW_VALUE_DATE, &notation))
    return FALSE;
  notation.first_year = ANY_FIRST_YEAR;

  Poll orders = poll_for_order (notation);
  for (guint i = 0; i < orders.n; i++)
    {
      /* Full years that only another order reads are a conflict, not a question. */
      CwNotation without = orders.notations[i];
      without.first_year = 0;
      if (read_all (cells, CW_VALUE_DATE, &orders.notations[i]))
        return !read_all (cells, CW_VALUE_DATE, &without);
    }
  return read_all (cells, CW_VALUE_DATE, &notation);
}

CwTypeAdvice *
cw_suggest_types (const CwTable *rows)
{
  guint n_columns = rows->schema->n_columns;
  CwTypeAdvice *advice = g_malloc0 (sizeof *advice + n_columns * sizeof (CwColumnAdvice));

  advice->notation = rows->schema->notation;
  advice->n_columns = n_columns;
  hold_poll (poll_for_marks (advice->notation), rows, advice);
  hold_poll (poll_for_order (advice->notation), rows, advice);

  for (guint column = 0; column < n_columns; column++)
    {
      CwColumnAdvice *advised = &advice->columns[column];
      if (advised->doubt != CW_DOUBT_NONE)
        continue;

      g_auto (Cells) cells = collect_cells (rows, column);
      if (lacks_only_century (&cells, advice->notation))
        *advised = (CwColumnAdvice){ CW_VALUE_TEXT, CW_DOUBT_FIRST_YEAR, cells.readings[0].row };
      else
        advised->type = find_safe_type (&cells, &advice->notation);
    }
  return advice;
}
