#pragma once

#include <gtk/gtk.h>

#include "run/values/cw-suggestions.h"

/* What a row says. Whatever is zero is left out. */
typedef struct
{
  const char *style; /* a class of style.css, which is also how its state looks */
  const char *state; /* the same in words, for a screen reader */
  const char *icon;
  CwText value;
  const char *why;  /* under the value */
  const char *note; /* after the value */
  const char *tag;  /* after that */
  guint64 count;
  const char *amount;
  int result_chars; /* the most room that the result and its tag get, or 0 */
  int amount_chars; /* the same in every row, so that they line up */
  CwText result;
  const char *result_note;
  const char *result_tag;
  CwConfidence confidence; /* colours the tags */
  gboolean skipped;        /* the user has passed it over */
  gboolean tickable;
  gboolean ticked;
  gboolean acceptable;
  gboolean refusable;
} CwRowContent;

/* A row of any list on the Values page. Its buttons activate the actions row.tick,
 * row.accept and row.refuse with its position. */
#define CW_TYPE_VALUE_ROW (cw_value_row_get_type ())
G_DECLARE_FINAL_TYPE (CwValueRow, cw_value_row, CW, VALUE_ROW, GtkBox)

/* Returns: (nullable): the word for a tag */
const char *cw_confidence_get_label (CwConfidence confidence);

/* A CwRowMakeFunc. */
GtkWidget *cw_value_row_new (gpointer unused);

/* The result has @result_percent of the row; with 0 there is just room for a button. */
void cw_value_row_show (GtkWidget *row, guint position, const CwRowContent *content,
                        int result_percent);
