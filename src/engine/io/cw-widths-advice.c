#include "io/cw-widths-advice.h"

#include "cw-limits.h"
#include "io/cw-record-filter.h"

#define MOST_EDGE_LINES 10

typedef struct
{
  const char *text;
  guint index;        /* among the file's lines */
  gboolean after_gap; /* a blank line stands above it */
  const char *dashes; /* (nullable): the next line, if it underlines this one */
} Line;

/* What the lines have at one place, counted in characters from their start. */
typedef struct
{
  guint n_filled;
  guint n_reaching; /* with text here or further on */
} Place;

static gboolean
is_padded (const char *text)
{
  const char *gap = strstr (text + strspn (text, " "), "  ");
  return gap != NULL && gap[strspn (gap, " ")] != '\0';
}

static gboolean
marks_columns (const Line *line)
{
  return line->dashes != NULL && g_regex_match_simple ("\\S +\\S", line->dashes, 0, 0);
}

/* Narrows the lines from @first to @end to those that are surely of the table. Titles and notes
 * stand apart from it, or lack the padding that most of its lines have. */
static void
find_body (const Line *lines, gboolean whole_file, guint *first, guint *end)
{
  guint n = *end, n_padded = 0;
  for (guint i = 1; i < n; i++)
    if (lines[i].after_gap && i <= MOST_EDGE_LINES && 2 * i < n)
      *first = i;
    else if (lines[i].after_gap && whole_file && n - i <= MOST_EDGE_LINES && 2 * i > n)
      *end = MIN (*end, i);
  for (guint i = *first; i < *end; i++)
    n_padded += is_padded (lines[i].text);
  if (n_padded < 2 || 2 * n_padded <= *end - *first)
    return;
  while (!is_padded (lines[*first].text) && !marks_columns (&lines[*first]))
    ++*first;
  while (whole_file && !is_padded (lines[*end - 1].text))
    --*end;
}

/* Whether @line keeps a gap at every cut that the other lines' @places have, and reaches past the
 * first. A sentence may do so by chance, but it then stands @apart. */
static gboolean
fits (const Line *line, gboolean apart, const GArray *places, const GArray *widths)
{
  const Place *place = (const Place *) places->data;
  const char *c = line->text;
  guint column = 0;
  for (; column + 1 < widths->len; column++)
    {
      for (guint i = 0; i < g_array_index (widths, guint, column) && *c != '\0'; i++, place++)
        c = g_utf8_next_char (c);
      if (c[strspn (c, " ")] == '\0')
        break;
      if (!(c[-1] == ' ' && place[-1].n_filled == 0) && !(*c == ' ' && place->n_filled == 0))
        return FALSE;
    }
  return column > 0 && (!apart || is_padded (line->text));
}

static void
count_line (GArray *places, const char *text, guint times)
{
  guint len = MIN (g_utf8_strlen (text, -1), CW_MAX_WIDTH), reach = 0;
  g_array_set_size (places, MAX (places->len, len));
  for (guint at = 0; at < len; at++, text = g_utf8_next_char (text))
    if (*text != ' ')
      {
        g_array_index (places, Place, at).n_filled += times;
        reach = at + 1;
      }
  for (guint at = 0; at < reach; at++)
    g_array_index (places, Place, at).n_reaching += times;
}

/* Dashes that mark each column outweigh all the lines. */
static GArray *
count_places (const Line *lines, guint n)
{
  GArray *places = g_array_new (TRUE, TRUE, sizeof (Place));
  for (guint i = 0; i < n; i++)
    count_line (places, lines[i].text, 1);
  if (marks_columns (lines))
    count_line (places, lines->dashes, n);
  return places;
}

/* Whether the text between @start and @end is lined up at its right end, as numbers are. */
static gboolean
is_flush_right (const Place *places, guint start, guint end)
{
  return places[end - 1].n_filled > places[start].n_filled;
}

/* Whether the one space before @start is between the words of a few long texts, which may end at
 * @end though their lines go on. */
static gboolean
is_chance (const Place *places, guint start, guint end, guint n_lines)
{
  guint n_before = places[start - 2].n_filled, n_after = 0;
  for (guint at = start; at < end; at++)
    n_after = MAX (n_after, places[at].n_filled);
  return 2 * places[start].n_reaching <= n_lines || (2 * n_before < n_lines && n_after <= n_before);
}

static GArray *
find_widths (const GArray *counted, guint n_lines)
{
  const Place *places = (const Place *) counted->data;
  GArray *widths = g_array_new (FALSE, FALSE, sizeof (guint));
  guint last_cut = 0, gap = 0, n_at_left = 0;
  gboolean may_grow_right = FALSE;
  for (guint start = 0, end; start < counted->len; start = end + 1)
    {
      for (end = start; end < counted->len && places[end].n_filled > 0;)
        end++;
      if (end == start)
        continue;

      if (gap > 0 && (start - gap > 1 || !is_chance (places, start, end, n_lines)) &&
          widths->len + 1 < CW_MAX_COLUMNS)
        {
          /* The gap goes to the column whose later values may need it. */
          guint cut = !is_flush_right (places, start, end) ? start
                      : may_grow_right                     ? (gap + start) / 2
                                                           : gap;
          g_array_append_vals (widths, &(guint){ cut - last_cut }, 1);
          last_cut = cut;
          n_at_left = 0;
        }
      n_at_left = MAX (n_at_left, places[start].n_filled);
      may_grow_right = places[end - 1].n_filled < n_at_left;
      gap = end;
    }
  g_array_append_vals (widths, &(guint){ counted->len - last_cut }, 1);
  return widths;
}

static gboolean
is_delimited (const Line *lines, guint n)
{
  for (const char *delimiter = ",;|\t"; *delimiter != '\0'; delimiter++)
    {
      guint n_with = 0;
      while (n_with < n && strchr (lines[n_with].text, *delimiter) != NULL)
        n_with++;
      if (n_with == n)
        return TRUE;
    }
  return FALSE;
}

/* A number or a code names no column, unless it is a year or as short as "Q1". */
static gboolean
may_be_header (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  guint n_numbers = 0, n_words = 0;
  for (char **word = words; *word != NULL; word++)
    {
      gboolean number = cw_text_is_mostly_digits (cw_text (*word));
      if (number && n_words == 0)
        return FALSE;
      n_numbers += number && !g_regex_match_simple ("^((19|20)\\d\\d|\\pL\\d)$", *word, 0, 0);
      n_words += **word != '\0';
    }
  return n_numbers == 0;
}

static gboolean
is_lone_word (const char *text, guint width)
{
  const char *end = text + strspn (text, " ");
  end += strcspn (end, " ");
  return end[strspn (end, " ")] == '\0' && g_utf8_strlen (text, end - text) <= width;
}

gboolean
cw_line_is_dashes (CwText line)
{
  gboolean has_run = FALSE;
  for (gsize i = 0; i < line.len; i++)
    if (line.data[i] == '\0' || strchr ("-=_+ ", line.data[i]) == NULL)
      return FALSE;
    else if (i > 0 && line.data[i] == line.data[i - 1])
      has_run |= line.data[i] != ' ' && line.data[i] != '+';
  return has_run;
}

static gsize
count_marks (CwText text)
{
  gsize n = 0;
  for (gsize i = 0; i < text.len; i++)
    n += text.data[i] != ' ' && (text.data[i] & 0xc0) != 0x80;
  return n;
}

gboolean
cw_line_underlines (CwText line, CwText header)
{
  return cw_line_is_dashes (line) && count_marks (line) >= count_marks (header);
}

/* A no-break space by itself joins words or digits, so they count as spaces only in a file that has
 * two in a row. */
static GPtrArray *
unify_spaces (GPtrArray *texts)
{
  gboolean pads = FALSE;
  for (guint i = 0; i < texts->len && !pads; i++)
    pads = strstr (texts->pdata[i], CW_NO_BREAK_SPACE CW_NO_BREAK_SPACE) != NULL;
  if (!pads)
    return g_ptr_array_ref (texts);
  GPtrArray *plain = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < texts->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (texts->pdata[i], CW_NO_BREAK_SPACE, -1);
      g_ptr_array_add (plain, g_strjoinv (" ", parts));
    }
  return plain;
}

static GArray *
list_lines (GPtrArray *texts, const CwReadOptions *options)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  gboolean after_gap = FALSE;
  for (guint i = MAX (options->skip, 0); i < texts->len; i++)
    {
      CwText text = cw_text (texts->pdata[i]);
      const char *next = i + 1 < texts->len ? texts->pdata[i + 1] : NULL;
      gboolean comment = cw_is_comment (options, text) ||
                         (options->comment == NULL && cw_text_has_prefix (text, "# "));
      if (!cw_text_is_blank (text) && !comment && !cw_line_is_dashes (text))
        g_array_append_vals (lines,
                             &(Line){ text.data, i, after_gap,
                                      cw_line_underlines (cw_text (next), text) ? next : NULL },
                             1);
      after_gap = cw_text_is_blank (text);
    }
  return lines;
}

CwWidthsAdvice *
cw_advise_on_widths (GPtrArray *texts, gboolean whole_file, const CwReadOptions *options)
{
  CwWidthsAdvice *advice = g_new0 (CwWidthsAdvice, 1);
  g_autoptr (GPtrArray) plain = unify_spaces (texts);
  g_autoptr (GArray) all = list_lines (plain, options);
  const Line *lines = (const Line *) all->data;
  guint first = 0, end = all->len, n_padded = 0;
  if (end == 0)
    return advice;
  find_body (lines, whole_file, &first, &end);
  g_autoptr (GArray) body_places = count_places (lines + first, end - first);
  g_autoptr (GArray) body_widths = find_widths (body_places, end - first);
  while (first > 0 && fits (&lines[first - 1], lines[first].after_gap, body_places, body_widths))
    first--;
  while (end < all->len && fits (&lines[end], lines[end].after_gap, body_places, body_widths))
    end++;

  /* With no header, a code that has nothing beside it is a record and no title. */
  while (first > 0 && !lines[first].after_gap && !may_be_header (lines[first].text) &&
         !may_be_header (lines[first - 1].text) &&
         is_lone_word (lines[first - 1].text, g_array_index (body_widths, guint, 0)))
    first--;

  g_autoptr (GArray) places = count_places (lines + first, end - first);
  g_autoptr (GArray) widths = find_widths (places, end - first);
  advice->even = TRUE;
  for (guint i = first; i < end; i++)
    {
      n_padded += is_padded (lines[i].text);
      advice->even &= g_utf8_strlen (lines[i].text, -1) == places->len;
    }

  /* Lines that have not been seen may be longer. */
  guint *last = &g_array_index (widths, guint, widths->len - 1);
  if (!whole_file && !advice->even)
    *last = MIN (2 * *last, CW_MAX_WIDTH);
  advice->widths = cw_widths_to_text (widths);
  advice->n_columns = widths->len;
  advice->n_lines = end - first;
  advice->padded = widths->len > 1 && advice->n_lines > 1 &&
                   (3 * n_padded > advice->n_lines || marks_columns (&lines[first])) &&
                   !is_delimited (lines + first, end - first);
  advice->skip = first > 0 ? lines[first].index : 0;
  advice->header = lines[first].dashes != NULL || may_be_header (lines[first].text);
  return advice;
}

void
cw_widths_advice_free (CwWidthsAdvice *advice)
{
  g_free (advice->widths);
  g_free (advice);
}
