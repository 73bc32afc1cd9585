#include "io/cw-record-shape.h"
#include "table/cw-value.h"

#define LONGEST_CELL_JUDGED 256
#define HALF_A_CENT 0.005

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

static guint
count_spaces (const char *cell)
{
  guint n = 0;
  for (; *cell != '\0'; cell++)
    n += *cell == ' ' && cell[1] != ' ' && cell[1] != '\0';
  return n;
}

static gboolean
starts_with_letter (const char *cell)
{
  return g_unichar_isalpha (g_utf8_get_char (cell + strspn (cell, " ")));
}

static gboolean
has_letter (const char *cell)
{
  while (*cell != '\0' && !g_unichar_isalpha (g_utf8_get_char (cell)))
    cell = g_utf8_next_char (cell);
  return *cell != '\0';
}

gboolean
cw_text_is_amount (CwText cell)
{
  return cw_text_has_digit (cell) &&
         (!g_unichar_isalpha (g_utf8_get_char (cell.data)) ||
          (memchr (cell.data, ' ', cell.len) != NULL && cw_text_is_mostly_digits (cell)));
}

static int
find_total_word (const char *const *cells)
{
  for (int column = 0; cells[column] != NULL; column++)
    if (cw_total_label (cw_text (cells[column])) != CW_TOTAL_NONE)
      return column;
  return -1;
}

int
cw_record_find_label (const char *const *cells)
{
  int total = find_total_word (cells);
  for (int column = 0; total < 0 && cells[column] != NULL; column++)
    if (classify (cells[column]) == WORDS)
      return column;
  return total;
}

/* Lines are judged before any notation is known, so a mark before the last one or two digits counts
 * as the decimal one. */
static double
estimate_amount (const char *cell)
{
  double amount = 0;
  for (const char *c = cell; *c != '\0'; c++)
    if (g_ascii_isdigit (*c))
      amount = amount * 10 + g_ascii_digit_value (*c);
  guint n_decimals = 0;
  for (const char *mark = cell; (mark = strpbrk (mark, ".,")) != NULL;)
    n_decimals = g_ascii_isdigit (*++mark) ? strspn (mark, G_CSET_DIGITS) : n_decimals;
  amount /= n_decimals == 1 ? 10 : n_decimals == 2 ? 100 : 1;
  return strpbrk (cell, "-(") != NULL ? -amount : amount;
}

typedef enum
{
  SUM_NONE,
  SUM_OF_MORE, /* greater than that of the neighbours, above whom there may be more rows */
  SUM_EXACT,   /* that of the nearest of them */
} Sum;

static Sum
judge_sum (const char *cell, guint column, GPtrArray *neighbours)
{
  double sum = 0, amount = estimate_amount (cell);
  guint n_terms = 0;
  for (guint i = neighbours->len; i > 0; i--)
    {
      const char *other = ((GStrv) neighbours->pdata[i - 1])[column];
      n_terms += cw_text_is_amount (cw_text (other));
      sum += estimate_amount (other);

      /* A first column may count the rows or hold their codes, where 1 and 2 make 3. */
      if (n_terms > (column == 0 ? 2 : 1) && amount != 0 && ABS (amount - sum) < HALF_A_CENT)
        return SUM_EXACT;
    }
  return column > 0 && n_terms == CW_N_NEIGHBOURS && ABS (amount) > ABS (sum) ? SUM_OF_MORE
                                                                              : SUM_NONE;
}

/* How a record differs from its neighbours. */
typedef struct
{
  guint n_cells, width;
  guint n_filled, n_words;
  int first_filled, last_amount; /* columns, or -1 */
  guint n_gaps;                  /* empty where all of theirs are filled */
  guint n_word_gaps;             /* those where all of theirs have words */
  guint n_inner_gaps;            /* those before the last amount */
  guint n_swapped;               /* words where they have only numbers */
  gboolean opens_swapped;
  guint n_numbers; /* where they have numbers too */
  guint n_shared;  /* words that one of them has in that column */
  guint n_codes;   /* capitals, where one of them has as many */
  guint n_wordier; /* much longer than any of theirs, or opening with a sign where theirs do not */
  guint n_units;   /* of the numbers, those with letters where theirs have none, as "m2" has */
  guint n_categories; /* of the shared words, those that not all of them have */
  Sum sum;            /* that of the amount which is most like one */
} Difference;

static gboolean
is_capitals (const char *cell)
{
  return cell[strspn (cell, G_CSET_A_2_Z)] == '\0';
}

static void
compare_words (const char *cell, guint column, GPtrArray *neighbours, Difference *found)
{
  guint n_sharing = 0;
  gboolean code = FALSE, longer = TRUE, signs = !starts_with_letter (cell);
  for (guint i = 0; i < neighbours->len; i++)
    {
      const char *other = ((GStrv) neighbours->pdata[i])[column];
      n_sharing += g_str_equal (cell, other);
      code |= is_capitals (cell) && is_capitals (other) && strlen (cell) == strlen (other);
      longer &= strlen (cell) > 2 * strlen (other);
      signs &= starts_with_letter (other);
    }
  found->n_words++;
  found->n_shared += n_sharing > 0;
  found->n_categories += n_sharing > 0 && n_sharing < neighbours->len && !code;
  found->n_codes += code;
  found->n_wordier += longer || signs;
}

/* A code such as "ABC-7" is at home among "A100" and "B200", and so is "n/a". */
static gboolean
is_out_of_place (const char *words, Kind usual)
{
  return (usual & ~EMPTY) == NUMBER &&
         (!cw_text_has_digit (cw_text (words)) || count_spaces (words) > 0) &&
         !cw_text_stands_for_nothing (cw_text (words));
}

/* A short record is padded, and a long one cut. */
static Difference
compare (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = { g_strv_length ((GStrv) cells), .first_filled = -1, .last_amount = -1 };
  found.width = neighbours->len > 0 ? g_strv_length (neighbours->pdata[0]) : found.n_cells;
  for (guint column = 0; column < found.width; column++)
    {
      const char *cell = column < found.n_cells ? cells[column] : "";
      Kind kind = classify (cell), usual = classify_column (neighbours, column);
      gboolean swapped = kind == WORDS && is_out_of_place (cell, usual);
      if (kind != EMPTY && found.n_filled++ == 0)
        {
          found.first_filled = column;
          found.opens_swapped = swapped;
        }
      if (kind == WORDS)
        compare_words (cell, column, neighbours, &found);
      if (cw_text_is_amount (cw_text (cell)))
        {
          found.last_amount = column;
          found.n_inner_gaps = found.n_gaps;
          Sum sum = judge_sum (cell, column, neighbours);
          found.sum = MAX (found.sum, sum);
        }
      found.n_gaps += kind == EMPTY && !(usual & EMPTY);
      found.n_word_gaps += kind == EMPTY && usual == WORDS;
      found.n_swapped += swapped;
      if (kind == NUMBER && (usual & NUMBER))
        {
          found.n_numbers++;
          found.n_units +=
              has_letter (cell) && !has_letter (((GStrv) neighbours->pdata[0])[column]);
        }
    }
  return found;
}

/* The word for a total in @column, unless the neighbours show it to be a usual value. */
static CwTotalLabel
find_total_label (const char *const *cells, int column, GPtrArray *neighbours,
                  const Difference *found)
{
  if (column < 0 || (guint) column >= found->width)
    return CW_TOTAL_NONE;
  CwTotalLabel label = cw_total_label (cw_text (cells[column]));
  for (guint i = 0; label <= CW_TOTAL_WORD && found->n_inner_gaps == 0 && i < neighbours->len; i++)
    {
      const char *const *other = neighbours->pdata[i];
      if (cw_total_label (cw_text (other[column])) == label)
        return CW_TOTAL_NONE;
    }
  if (label != CW_TOTAL_IN_A_NAME)
    return label;
  gboolean stands_out = column == found->first_filled &&
                        (found->n_inner_gaps + found->n_swapped > 0 || found->sum == SUM_OF_MORE);
  return found->n_words <= found->n_shared + 1 && (stands_out || found->sum == SUM_EXACT)
             ? CW_TOTAL_WORD
             : CW_TOTAL_NONE;
}

CwTotalLabel
cw_record_judge_total (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = compare (cells, neighbours);
  int column = cw_record_find_label (cells);
  CwTotalLabel label = find_total_label (cells, column, neighbours, &found);
  if (label == CW_TOTAL_NONE || found.sum == SUM_EXACT)
    return label;

  /* "Total,Fuel,50" is a firm where others sell fuel, and some do not. */
  if (label == CW_TOTAL_WORD && found.n_categories > 0 && found.n_gaps + found.n_swapped == 0)
    return CW_TOTAL_NONE;

  /* "99,Total" is a code and "2024-01-05,Total,9" a purchase. "Total,Summe" adds nothing up. */
  gboolean sums = found.last_amount > column;
  gboolean is_total =
      column > found.first_filled
          ? sums && (found.n_inner_gaps > 0 || label > CW_TOTAL_WORD || found.sum == SUM_OF_MORE)
          : sums || found.n_gaps + found.n_swapped > 1 ||
                (found.n_filled == 1 &&
                 (found.width > 1 || cw_text_has_digit (cw_text (cells[column]))));
  return is_total ? label : CW_TOTAL_NONE;
}

gboolean
cw_record_ends_group (const char *const *cells, GPtrArray *neighbours)
{
  CwTotalLabel label = cw_record_judge_total (cells, neighbours);
  return neighbours->len > 0 &&
         (label > CW_TOTAL_WORD ||
          (label == CW_TOTAL_WORD && compare (cells, neighbours).sum == SUM_EXACT));
}

/* Such as "-----", or the Ctrl+Z that ends an old file. */
static gboolean
is_ruling (const char *cell)
{
  return *cell == '\x1a' || (strlen (cell) >= 3 && cell[strspn (cell, "-=_*~` ")] == '\0');
}

static gboolean
is_footnote (const char *cell, const Difference *found)
{
  if (found->n_filled != 1 || found->n_words != 1 || found->first_filled != 0 ||
      found->n_shared > 0)
    return FALSE;
  if (is_ruling (cell))
    return found->width > 1;
  guint n_spaces = count_spaces (cell);
  gboolean colon = strchr (cell, ':') != NULL;
  if (found->n_swapped > 0)
    return found->n_gaps > 0 || n_spaces > 1;
  if (cw_text_opens_note (cw_text (cell)))
    return found->n_gaps > 0 || colon;
  return n_spaces > 3 ? found->n_gaps + g_str_has_suffix (cell, ".") > 1
                      : found->n_gaps > 1 && colon;
}

gboolean
cw_record_may_be_note (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = compare (cells, neighbours);
  return is_footnote (cells[0], &found) && (count_spaces (cells[0]) > 0 || is_ruling (cells[0]));
}

gboolean
cw_record_is_note (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = compare (cells, neighbours);
  const char *cell = cells[0];

  /* One sign is too few: "Source Code", "Mission: Impossible", "not stated" among numbers. */
  guint n_signs = (found.n_swapped > 0) + cw_text_opens_note (cw_text (cell)) +
                  (strchr (cell, ':') != NULL) + (found.n_swapped > 0 && count_spaces (cell) > 1);
  return found.n_gaps > 0 && cw_record_may_be_note (cells, neighbours) &&
         (n_signs > 1 || !starts_with_letter (cell) || g_str_has_suffix (cell, "."));
}

static gboolean
is_unlike (const char *const *cells, const Difference *found)
{
  if (found->n_filled == 0)
    return TRUE;
  const char *first = cells[found->first_filled];
  guint n_oddities = found->n_gaps + found->n_swapped;
  if (found->n_shared > 0 || n_oddities == 0)
    return FALSE;
  if (found->n_filled == 1 &&
      (strstr (first, ": ") != NULL || (found->n_cells == 1 && count_spaces (first) > 0)))
    return TRUE;
  return (found->opens_swapped && n_oddities > 1 && (found->n_words == 1 || found->n_gaps > 1)) ||
         (found->first_filled > 0 &&
          (found->n_words == 0 ? found->sum != SUM_NONE
                               : cw_text_names_figure (cw_text (first)))) ||
         (found->n_swapped > 1 && found->n_numbers == 0) || cw_text_opens_note (cw_text (first)) ||
         (found->n_filled == 1 && found->n_wordier == 1 &&
          (!starts_with_letter (first) || (found->n_gaps > 1 && count_spaces (first) > 1)));
}

CwRecordShape
cw_record_judge (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = compare (cells, neighbours);
  gboolean odd = found.n_gaps + found.n_swapped > 0;

  /* A record has more cells where one holds a delimiter, but it still opens as records do. */
  if (found.n_cells > found.width)
    return found.n_shared > 0 || (classify (cells[0]) & classify_column (neighbours, 0) & NUMBER)
               ? CW_SHAPE_ODD
               : CW_SHAPE_CLOSING;
  if (cw_record_judge_total (cells, neighbours) != CW_TOTAL_NONE)
    return odd ? CW_SHAPE_CLOSING : CW_SHAPE_CALLED_TOTAL;
  if (found.n_categories == 0 && find_total_label (cells, 0, neighbours, &found) != CW_TOTAL_NONE)
    return CW_SHAPE_CALLED_TOTAL;

  gboolean bare_sum =
      found.n_words == 0 && found.first_filled > 0 && found.n_word_gaps > 0 && found.n_gaps > 1;
  if (bare_sum || is_footnote (cells[0], &found))
    return CW_SHAPE_CLOSING;
  odd |= found.n_shared == 0 && cw_text_names_figure (cw_text (cells[MAX (found.first_filled, 0)]));
  return is_unlike (cells, &found) ? CW_SHAPE_UNLIKE : odd ? CW_SHAPE_ODD : CW_SHAPE_ORDINARY;
}

gboolean
cw_record_is_labels (const char *const *cells, GPtrArray *neighbours)
{
  Difference found = compare (cells, neighbours);
  if (neighbours->len == 0)
    return found.last_amount < 0;
  if (found.n_swapped + found.n_numbers > 0)
    return found.n_swapped + found.n_units > MIN (found.n_numbers - found.n_units, 1);
  return found.n_shared + found.n_codes == 0;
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
