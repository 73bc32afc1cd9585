#pragma once

#include "plan/cw-field-stats.h"

/* A table of a summary, whose lines are values or rules with their counts. */
typedef struct
{
  const char *title;
  const char *headings[2]; /* the second is (nullable) */
  const char *measure;     /* (nullable): the heading of a column after the counts */
  void (*put_line) (gconstpointer data, guint item);
  gconstpointer data;
} CwSummaryList;

/* Shows the first @items, (element-type guint), folds more away and leaves out the rest. */
void cw_summary_append_list (GString *html, const CwSummaryList *list, const GArray *items);

/* Starts a line with one of the field's values and its keys. */
void cw_summary_append_value (GString *html, const CwFieldStats *stats, const CwValueCount *value);
