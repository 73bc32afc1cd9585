#include "io/cw-line-starts.h"

#include "io/cw-record-shape.h"
#include "io/cw-total-words.h"

#define MOST_WORDS_PROPOSED 3

static const char *
skip_blanks (const char *cell)
{
  return cell + strspn (cell, " \t");
}

static CwStartMatch
match_cell (const char *cell, const char *starts)
{
  gboolean trusted = cw_line_start_is_trusted (starts);
  gssize len = cw_text_match_start (cw_text (cell), (CwText){ starts, strlen (starts) - trusted });
  if (len < 0 || trusted)
    return len < 0 ? CW_START_DIFFERS : CW_START_FITS;

  const char *rest = cell + len;
  if (len > 0 && g_unichar_isalpha (g_utf8_get_char (rest)) &&
      g_unichar_isalpha (g_utf8_get_char (g_utf8_prev_char (rest))))
    return CW_START_DIFFERS;
  for (; *rest != '\0' && *rest != ':'; rest = g_utf8_next_char (rest))
    if (g_unichar_isalpha (g_utf8_get_char (rest)))
      return CW_START_GOES_ON;
  return CW_START_FITS;
}

CwStartMatch
cw_line_match_start (const char *const *cells, const char *starts)
{
  while (cells[0] != NULL && cells[1] != NULL && *skip_blanks (cells[0]) == '\0')
    cells++;
  int label = cw_record_find_label (cells);
  CwStartMatch first = match_cell (skip_blanks (cells[0]), starts);
  return label > 0 ? MAX (first, match_cell (skip_blanks (cells[label]), starts)) : first;
}

char *
cw_line_propose_start (const char *const *cells)
{
  int column = cw_record_find_label (cells);
  if (column < 0)
    return NULL;
  const char *label = skip_blanks (cells[column]);
  gsize len = cw_total_word_length (cw_text (label));
  if (len == 0)
    for (guint n_words = 1; strchr ("0123456789:\r\n", label[len]) == NULL; len++)
      if (label[len] == ' ' && n_words++ == MOST_WORDS_PROPOSED)
        break;
  while (len > 0 && strchr (" *", label[len - 1]) != NULL)
    len--;
  return len > 0 ? g_strndup (label, len) : NULL;
}
