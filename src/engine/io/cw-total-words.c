#include "io/cw-total-words.h"

#include <pthread.h>

/* A phrase stands before the word that it starts with. */
static const struct
{
  const char *word;
  CwTotalLabel label;
} totals[] = {
  { "total energies", CW_TOTAL_NONE }, /* firms that many a bank statement has */
  { "total wine", CW_TOTAL_NONE },
  { "grand total", CW_TOTAL_WHOLE },
  { "grand totals", CW_TOTAL_WHOLE },
  { "grand-total", CW_TOTAL_WHOLE },
  { "grandtotal", CW_TOTAL_WHOLE },
  { "summe", CW_TOTAL_WHOLE },
  { "gesamtsumme", CW_TOTAL_WHOLE },
  { "gesamtergebnis", CW_TOTAL_WHOLE },
  { "gesamtbetrag", CW_TOTAL_WHOLE },
  { "endsumme", CW_TOTAL_WHOLE },
  { "общий итог", CW_TOTAL_WHOLE },
  { "subtotal", CW_TOTAL_PART },
  { "subtotals", CW_TOTAL_PART },
  { "sub-total", CW_TOTAL_PART },
  { "sub total", CW_TOTAL_PART },
  { "zwischensumme", CW_TOTAL_PART },
  { "teilsumme", CW_TOTAL_PART },
  { "teilergebnis", CW_TOTAL_PART },
  { "промежуточный итог", CW_TOTAL_PART },
  { "подытог", CW_TOTAL_PART },
  { "итого по", CW_TOTAL_PART },
  { "итого", CW_TOTAL_WHOLE },
  { "total", CW_TOTAL_WORD },
  { "totals", CW_TOTAL_WORD },
  { "net total", CW_TOTAL_WORD },
  { "overall total", CW_TOTAL_WORD },
  { "sum", CW_TOTAL_WORD },
  { "closing balance", CW_TOTAL_WORD },
  { "overall", CW_TOTAL_WORD },
  { "endbetrag", CW_TOTAL_WORD },
  { "summen", CW_TOTAL_WORD },
  { "gesamt", CW_TOTAL_WORD },
  { "insgesamt", CW_TOTAL_WORD },
  { "zusammen", CW_TOTAL_WORD },
  { "ergebnis", CW_TOTAL_WORD },
  { "итог", CW_TOTAL_WORD },
  { "итоги", CW_TOTAL_WORD },
  { "всего", CW_TOTAL_WORD },
  { "сумма", CW_TOTAL_WORD },
  { "общая сумма", CW_TOTAL_WORD },
  { "totale", CW_TOTAL_WORD },
  { "totaal", CW_TOTAL_WORD },
  { "合計", CW_TOTAL_WORD },
  { "合计", CW_TOTAL_WORD },
};

/* What may follow such a word without making a name of it. */
static const char *const qualifiers[] = {
  "all",     "amount",  "cost",  "count",    "due",     "for",  "general", "gesamt",   "of",
  "result",  "sales",   "sum",   "eur",      "gbp",     "usd",  "aller",   "brutto",   "für",
  "netto",   "за",      "к",     "по",       "руб",     "rows", "items",   "zeilen",   "записей",
  "строк",   "records", "total", "net",      "gross",   "incl", "excl",    "expenses", "income",
  "revenue", "charges", "costs", "расходов", "доходов", NULL,
};

static const char *const note_words[] = {
  "source",    "sources",  "note",       "notes",   "end",       "eof",
  "generated", "exported", "printed",    "created", "copyright", "confidential",
  "report",    "quelle",   "hinweis",    "ende",    "erstellt",  "anmerkung",
  "источник",  "конец",    "примечание", "the end", NULL,
};

static const char *const figure_words[] = {
  "average",      "mean",       "median", "count", "minimum", "maximum", "balance", "tax", "vat",
  "durchschnitt", "mittelwert", "anzahl", "saldo", "mwst",    "среднее", "ндс",     NULL,
};

static const char *const words_for_nothing[] = {
  "-", "?", ".", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none", "unknown", "k.a.", "н/д", NULL,
};

static CwText
text_from (CwText text, gsize offset)
{
  return (CwText){ text.data + offset, text.len - offset };
}

static gunichar
lower_at (const char *text)
{
  return (guchar) *text < 0x80 ? (gunichar) g_ascii_tolower (*text)
                               : g_unichar_tolower (g_utf8_get_char (text));
}

gssize
cw_text_match_start (CwText text, CwText prefix)
{
  const char *c = text.data;
  for (const char *p = prefix.data; p < prefix.data + prefix.len; p = g_utf8_next_char (p))
    {
      if (c == text.data + text.len || lower_at (c) != lower_at (p))
        return -1;
      c = g_utf8_next_char (c);
    }
  return c - text.data;
}

/* The bytes of @word, where @text starts with it as a whole word; else 0. */
static gsize
match_word (CwText text, const char *word)
{
  if (text.len == 0 || lower_at (text.data) != lower_at (word))
    return 0;
  gssize len = cw_text_match_start (text, cw_text (word));
  return len < 0 || ((gsize) len < text.len && g_unichar_isalnum (lower_at (text.data + len)))
             ? 0
             : len;
}

static gsize
match_any (CwText text, const char *const *words)
{
  gsize len = 0;
  for (; len == 0 && *words != NULL; words++)
    len = match_word (text, *words);
  return len;
}

/* Passes what is no letter, and none of @stops. */
static CwText
skip_to_letter (CwText text, const char *stops)
{
  while (text.len > 0 && !g_unichar_isalpha (lower_at (text.data)) &&
         strchr (stops, *text.data) == NULL)
    text = text_from (text, g_utf8_next_char (text.data) - text.data);
  return text;
}

static CwTotalLabel
match_total (CwText text, gsize *len)
{
  /* Many rows come here, so one byte rules out most words. */
  char first[6] = "";
  if (text.len > 0)
    g_unichar_to_utf8 (lower_at (text.data), first);
  *len = 0;
  for (guint i = 0; i < G_N_ELEMENTS (totals); i++)
    if (*totals[i].word == *first && (*len = match_word (text, totals[i].word)) > 0)
      return totals[i].label;
  return CW_TOTAL_NONE;
}

gsize
cw_total_word_length (CwText cell)
{
  gsize len;
  match_total (cell, &len);
  return len;
}

/* As "March total" does, and the German compounds "Gesamtkosten" and "Jahressumme". */
static gboolean
has_total_inside (CwText cell)
{
  const char *space = memrchr (cell.data, ' ', cell.len);
  const gsize len = strlen ("summe");
  return (space != NULL && cw_total_word_length (text_from (cell, space + 1 - cell.data)) > 0) ||
         cw_text_match_start (cell, cw_text ("gesamt")) >= 0 ||
         (cell.len > len && g_ascii_strncasecmp (cell.data + cell.len - len, "summe", len) == 0);
}

CwTotalLabel
cw_total_label (CwText cell)
{
  gsize len;
  cell = skip_to_letter (cell, "0123456789");
  CwTotalLabel label = match_total (cell, &len);
  if (label == CW_TOTAL_NONE)
    return has_total_inside (cell) ? CW_TOTAL_IN_A_NAME : CW_TOTAL_NONE;
  CwText rest = skip_to_letter (text_from (cell, len), ":(");
  gboolean in_a_name =
      rest.len > 0 && *rest.data != ':' && *rest.data != '(' && match_any (rest, qualifiers) == 0;
  return label == CW_TOTAL_WORD && in_a_name ? CW_TOTAL_IN_A_NAME : label;
}

gboolean
cw_text_opens_note (CwText cell)
{
  return match_any (skip_to_letter (cell, "0123456789"), note_words) > 0;
}

gboolean
cw_text_names_figure (CwText cell)
{
  return match_any (cell, figure_words) > 0;
}

gboolean
cw_text_stands_for_nothing (CwText cell)
{
  for (const char *const *word = words_for_nothing; *word != NULL; word++)
    if (cw_text_match_start (cell, cw_text (*word)) == (gssize) cell.len)
      return TRUE;
  return FALSE;
}

static guint8 filter[1 << CW_TOTAL_FILTER_BITS];

/* The hash takes ASCII in any case, but not Cyrillic. */
static void
fill_filter (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (totals); i++)
    {
      const char *word = totals[i].word;
      g_autofree char *upper = g_utf8_strup (word, -1);
      filter[cw_total_filter_hash (word)] = filter[cw_total_filter_hash (upper)] = TRUE;
      gsize first = g_utf8_next_char (word) - word;
      g_autofree char *title = g_strdup_printf ("%.*s%s", (int) first, upper, word + first);
      filter[cw_total_filter_hash (title)] = TRUE;
    }
}

const guint8 *
cw_total_filter_get (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, fill_filter);
  return filter;
}
