#include "io/cw-record-shape.h"

#define LONGEST_CELL_JUDGED 256

typedef enum
{
  EMPTY = 1 << 0,
  NUMBER = 1 << 1, /* or a date, or a code: anything that is mostly digits */
  WORDS = 1 << 2,
} Kind;

static Kind
classify (const char *cell)
{
  if (cw_text_is_blank (cw_text (cell)))
    return EMPTY;
  return cw_text_is_mostly_digits (cw_text (cell)) ? NUMBER : WORDS;
}

static Kind
classify_column (GPtrArray *records, guint column)
{
  Kind kinds = 0;
  for (guint i = 0; i < records->len; i++)
    kinds |= classify (((GStrv) records->pdata[i])[column]);
  return kinds;
}

/* Whether @cell starts with a word for a total, and whether it has no more. */
static gboolean
says_total (const char *cell, gboolean *alone)
{
  static const char *const words[] = {
    "grand total", "totals",      "total",     "subtotal",        "sum",    "summe",
    "gesamt",      "gesamtsumme", "insgesamt", "totale",          "totaal", "итого",
    "всего",       "合計",        "合计",      "closing balance", "end of",
  };
  g_autofree char *folded = g_utf8_casefold (cell, -1);
  g_strstrip (folded);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    {
      const char *rest = g_str_has_prefix (folded, words[i]) ? folded + strlen (words[i]) : NULL;
      if (rest != NULL && !g_unichar_isalnum (g_utf8_get_char (rest)))
        {
          *alone = rest[strspn (rest, " :")] == '\0';
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_lone_total (const char *const *cells, guint column, GPtrArray *neighbours, gboolean *alone)
{
  for (guint i = 0; i < neighbours->len; i++)
    if (says_total (((GStrv) neighbours->pdata[i])[column], alone))
      return FALSE;
  return says_total (cells[column], alone);
}

static guint
count_spaces (const char *cell)
{
  guint n = 0;
  for (; *cell != '\0'; cell++)
    n += *cell == ' ';
  return n;
}

/* How a record differs from its neighbours. */
typedef struct
{
  guint n_filled, n_words;
  int first_words;   /* the first column with words, or -1 */
  guint n_gaps;      /* empty where all of theirs are filled */
  guint n_word_gaps; /* those where all of theirs have words */
  guint n_swapped;   /* words where they have only numbers */
} Difference;

static Difference
compare (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = { .first_words = -1 };
  for (guint column = 0; cells[column] != NULL; column++)
    {
      Kind kind = classify (cells[column]), usual = classify_column (neighbours, column);
      found.n_filled += kind != EMPTY;
      if (kind == WORDS && found.n_words++ == 0)
        found.first_words = column;
      found.n_gaps += kind == EMPTY && !(usual & EMPTY);
      found.n_word_gaps += kind == EMPTY && usual == WORDS;
      found.n_swapped += kind == WORDS && (usual & NUMBER) && !(usual & WORDS);
    }
  return found;
}

CwRecordShape
cw_record_judge (const char *const *cells, GPtrArray *neighbours)
{
  if (neighbours->len == 0)
    return CW_SHAPE_ODD;
  if (g_strv_length ((GStrv) cells) != g_strv_length (neighbours->pdata[0]))
    return CW_SHAPE_CLOSING;

  Difference found = compare (cells, neighbours);
  gboolean odd = found.n_gaps + found.n_swapped > 0, alone = FALSE;
  if (found.first_words >= 0 && is_lone_total (cells, found.first_words, neighbours, &alone) &&
      (alone || found.n_gaps + found.n_swapped > 1 || (odd && found.n_words == 1)))
    return odd ? CW_SHAPE_CLOSING : CW_SHAPE_CALLED_TOTAL;

  gboolean footnote = found.n_filled == 1 && found.first_words == 0 &&
                      (found.n_swapped > 0 ? found.n_gaps > 0 || count_spaces (cells[0]) > 1
                                           : found.n_gaps > 1 && (count_spaces (cells[0]) > 3 ||
                                                                  strchr (cells[0], ':') != NULL));
  gboolean bare_sum = found.n_words == 0 && found.n_filled > 0 && found.n_word_gaps > 0 &&
                      found.n_gaps > 1 && classify (cells[0]) == EMPTY;
  return footnote || bare_sum ? CW_SHAPE_CLOSING : odd ? CW_SHAPE_ODD : CW_SHAPE_ORDINARY;
}

GPtrArray *
cw_records_take_neighbours (GPtrArray *records, guint width, guint first, guint end)
{
  GPtrArray *neighbours = g_ptr_array_new ();
  for (guint i = first; i < end; i++)
    if (g_strv_length (records->pdata[i]) == width)
      g_ptr_array_add (neighbours, records->pdata[i]);
  return neighbours;
}

guint
cw_records_find_footer (GPtrArray *records, guint width, guint most, gboolean *sure)
{
  for (guint n = most; n > 0; n--)
    {
      guint first = records->len - n;
      g_autoptr (GPtrArray) neighbours =
          cw_records_take_neighbours (records, width, first - MIN (first, CW_N_NEIGHBOURS), first);
      CwRecordShape opening = cw_record_judge (records->pdata[first], neighbours), least = opening;
      for (guint i = first + 1; i < records->len; i++)
        least = MIN (least, cw_record_judge (records->pdata[i], neighbours));
      *sure = least == CW_SHAPE_CLOSING;
      if (opening >= CW_SHAPE_CALLED_TOTAL && least > CW_SHAPE_ORDINARY)
        return n;
    }
  return 0;
}

int
cw_record_count_labels (const char *const *cells, GPtrArray *neighbours)
{
  if (neighbours->len == 0 || g_strv_length ((GStrv) cells) != g_strv_length (neighbours->pdata[0]))
    return -1;
  int n = -1;
  for (guint column = 0; cells[column] != NULL; column++)
    {
      if ((classify_column (neighbours, column) & ~EMPTY) != NUMBER)
        continue;
      if (classify (cells[column]) == NUMBER)
        return 0;
      n = MAX (n, 0) + (classify (cells[column]) == WORDS);
    }
  return n;
}

char *
cw_record_quote (const char *const *cells)
{
  g_autoptr (GString) line = g_string_new (NULL);
  for (; *cells != NULL && line->len < LONGEST_CELL_JUDGED; cells++)
    if (**cells != '\0')
      g_string_append_printf (line, "%s%s", line->len > 0 ? ", " : "",
                              *cells + strspn (*cells, " "));
  return cw_text_excerpt ((CwText){ line->str, line->len });
}

GPtrArray *
cw_rows_copy_records (const CwRows *rows, guint width, guint first, guint n)
{
  GPtrArray *records = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_auto (CwArena) arena = { 0 };
  for (guint row = first; row < first + n; row++)
    {
      GStrv cells = g_new0 (char *, width + 1);
      for (guint column = 0; column < width; column++)
        {
          CwText cell;
          rows->class->get_column (rows, column, row, 1, &cell, NULL, &arena);
          cells[column] =
              cell.len > LONGEST_CELL_JUDGED ? cw_text_excerpt (cell) : cw_text_dup (cell);
        }
      g_ptr_array_add (records, cells);
    }
  return records;
}
