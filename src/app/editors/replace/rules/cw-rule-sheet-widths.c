/* How the sheet's columns share its width. */

#include "config.h"

#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "widgets/cw-visible-text.h"
#include "widgets/cw-widget-util.h"

#define SAMPLED_ROWS 100
#define CELL_PADDING 24
#define BUTTON_WIDTH 24
#define STEP 4

/* No column of a table pushes others out of view to be wider than this. */
#define AMPLE_WIDTH 200

static int
get_least_width (CwUsage usage)
{
  if (usage >= CW_FIRST_TEST)
    return 92;
  if (CW_COLUMN_BIT (usage) & CW_DATE_COLUMNS)
    return 96;
  if (usage == CW_USAGE_VALUE)
    return 112;
  return usage == CW_USAGE_REPLACE ? 96 : 64;
}

static int
measure_text (CwRuleSheet *self, CwText text)
{
  g_autofree char *shown = cw_visible_text (text, NULL);
  return cw_widget_measure_text (self->view, shown);
}

static int
measure_column (CwRuleSheet *self, CwUsage usage)
{
  guint longest = 0;
  for (guint row = 1; row < MIN (self->cells->n_rows, SAMPLED_ROWS); row++)
    if (cw_manual_rules_get_cell (self->cells, row, usage).len >
        cw_manual_rules_get_cell (self->cells, longest, usage).len)
      longest = row;

  int n_buttons = self->table_columns != NULL ? 0
                  : usage == CW_USAGE_VALUE   ? 2
                                              : usage == CW_USAGE_REGEX || usage >= CW_FIRST_TEST;
  g_autofree char *caption = cw_rule_sheet_describe_test (self, longest, (int) usage);
  int text = measure_text (self, cw_manual_rules_get_cell (self->cells, longest, usage));
  int small = measure_text (self, cw_text (caption)) * 85 / 100;
  int bold = measure_text (self, cw_text (cw_rule_sheet_get_title (self, usage))) * 110 / 100;
  return CELL_PADDING + MAX (bold, MAX (text, small) + n_buttons * BUTTON_WIDTH);
}

/* What the rows' numbers and the hits leave. */
static int
get_room (CwRuleSheet *self)
{
  GListModel *columns = gtk_column_view_get_columns (GTK_COLUMN_VIEW (self->view));
  g_autoptr (GtkColumnViewColumn) hits =
      g_list_model_get_item (columns, g_list_model_get_n_items (columns) - 1);
  return gtk_widget_get_width (self->view) - gtk_column_view_column_get_fixed_width (hits) -
         gtk_column_view_column_get_fixed_width (self->view_columns->pdata[CW_SHEET_NUMBER]);
}

int
cw_rule_sheet_count_fitting_tests (CwRuleSheet *self, int n_tests)
{
  if (gtk_widget_get_width (self->view) == 0 || n_tests == 0)
    return n_tests;

  int room = get_room (self), least = get_least_width (CW_FIRST_TEST), n = 0;
  for (guint i = n_tests; i < self->order->len; i++)
    room -= get_least_width (cw_rule_sheet_get_column_at (self, (int) i));
  if (self->table_columns == NULL)
    return CLAMP (room / least, 1, n_tests);

  for (int left = room; n < n_tests; n++)
    {
      int wanted = measure_column (self, CW_FIRST_TEST + n);
      if ((left -= CLAMP (wanted, least, AMPLE_WIDTH)) < 0)
        break;
    }
  /* A value is of little use without its new value beside it. */
  return CLAMP (MAX (n, MIN (room / least, 2)), 1, n_tests);
}

typedef struct
{
  GtkColumnViewColumn *column;
  int width;
  int wanted;
} Share;

/* A column that is cut short goes first, and then the narrowest. */
static gboolean
goes_before (const Share *a, const Share *b)
{
  gboolean is_cut = a->width < a->wanted;
  if (is_cut != (b->width < b->wanted))
    return is_cut;
  if (gtk_column_view_column_get_expand (a->column) !=
      gtk_column_view_column_get_expand (b->column))
    return gtk_column_view_column_get_expand (a->column);
  return a->width < b->width;
}

void
cw_rule_sheet_share_width (CwRuleSheet *self)
{
  g_autofree Share *shares = g_new (Share, self->order->len);
  int spare = get_room (self);
  guint n = 0, hash = 0;
  for (guint i = 0; i < self->order->len; i++)
    {
      CwUsage usage = cw_rule_sheet_get_column_at (self, (int) i);
      if (!gtk_column_view_column_get_visible (self->view_columns->pdata[usage]))
        continue;
      shares[n] = (Share){ self->view_columns->pdata[usage], get_least_width (usage),
                           measure_column (self, usage) };
      spare -= shares[n++].width;
    }
  for (; n > 0 && spare >= STEP; spare -= STEP)
    {
      Share *next = shares;
      for (guint i = 1; i < n; i++)
        if (goes_before (&shares[i], next))
          next = &shares[i];
      next->width += STEP;
    }

  /* A width that the user has dragged stays until the shares change. */
  for (guint i = 0; i < n; i++)
    hash = (hash * 31 + g_direct_hash (shares[i].column)) * 31 + shares[i].width;
  for (guint i = 0; i < n; i++)
    if (hash != self->widths_hash || gtk_column_view_column_get_fixed_width (shares[i].column) == 0)
      gtk_column_view_column_set_fixed_width (shares[i].column, shares[i].width);
  self->widths_hash = hash;
}
