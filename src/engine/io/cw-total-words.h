#pragma once

#include "table/cw-text.h"

/* The words by which totals and footnotes are known, in any case. */

typedef enum
{
  CW_TOTAL_NONE,
  CW_TOTAL_IN_A_NAME, /* "Total Energies", "March total" */
  CW_TOTAL_WORD,      /* "Total", "Total 2024:", which may still be a firm or a category */
  CW_TOTAL_PART,      /* "Subtotal" */
  CW_TOTAL_WHOLE,     /* "Grand total" */
} CwTotalLabel;

/* How plainly @cell names a total. */
CwTotalLabel cw_total_label (CwText cell);

/* The bytes of the word for a total that @cell starts with, or 0. */
gsize cw_total_word_length (CwText cell);

/* Whether @cell starts as "Source:" and "End of report" do. */
gboolean cw_text_opens_note (CwText cell);

/* Whether it starts as the figures under a total do, such as "Average". */
gboolean cw_text_names_figure (CwText cell);

/* Whether it is "n/a" or its like. */
gboolean cw_text_stands_for_nothing (CwText cell);

/* The bytes at the start of @text that spell @prefix in any case, or -1. */
gssize cw_text_match_start (CwText text, CwText prefix);

/* A test that is quick enough for every row: few texts pass it but those that start with a word
 * for a total. */
#define CW_TOTAL_FILTER_BITS 12
const guint8 *cw_total_filter_get (void);

/* Of three bytes, though it reads four. */
static inline guint
cw_total_filter_hash (const char *text)
{
  guint32 start;
  memcpy (&start, text, sizeof start);
  return (((GUINT32_FROM_LE (start) | 0x202020U) << 8) * 0x9e3779b1U) >>
         (32 - CW_TOTAL_FILTER_BITS);
}

/* Whether @cell may end as a spreadsheet's subtotals do: "North Total", "Nord Ergebnis",
 * "Север Итог". */
static inline gboolean
cw_total_filter_passes_end (const guint8 *filter, CwText cell)
{
  const gsize english = strlen ("Total"), others = strlen ("Ergebnis");
  const char *end = cell.data + cell.len - (cell.len > 0 && cell.data[cell.len - 1] == '"');
  gsize len = end - cell.data;
  return (len > english && filter[cw_total_filter_hash (end - english)]) ||
         (len > others && filter[cw_total_filter_hash (end - others)]);
}
