#pragma once

#include <gtk/gtk.h>

#include "table/cw-text.h"

/* What a row says. Whatever is zero is left out. */
typedef struct
{
  const char *style; /* a class of style.css, which is also how its state looks */
  const char *state; /* the same in words, for a screen reader */
  const char *icon;
  CwText value;
  const char *note; /* after the value */
  const char *tag;  /* after that */
  guint64 count;
  CwText result;
  const char *result_tag;
  gboolean tickable;
  gboolean ticked;
  gboolean acceptable;
} CwRowContent;

/* A row of any list on the Values page. Its check button and its Accept button activate the actions
 * row.tick and row.accept with its position. */
#define CW_TYPE_VALUE_ROW (cw_value_row_get_type ())
G_DECLARE_FINAL_TYPE (CwValueRow, cw_value_row, CW, VALUE_ROW, GtkBox)

/* A CwRowMakeFunc. */
GtkWidget *cw_value_row_new (gpointer unused);

/* The result has @result_percent of the row; with 0 there is just room for a button. */
void cw_value_row_show (GtkWidget *row, guint position, const CwRowContent *content,
                        int result_percent);
