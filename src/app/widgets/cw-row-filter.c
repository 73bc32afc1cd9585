#include "config.h"

#include "widgets/cw-row-filter.h"

#include "table/cw-text-key.h"
#include "widgets/cw-task.h"

struct _CwRowFilter
{
  GObject parent_instance;

  CwTable *table;
  char *key;
  GArray *candidates;
  gboolean candidates_stale;
  GArray *rows;
  CwTask *searching;
};

G_DEFINE_FINAL_TYPE (CwRowFilter, cw_row_filter, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  CwTable *table;
  char *key;
  GArray *candidates;
} Search;

static void
clear_search (gpointer data)
{
  Search *search = data;
  cw_table_unref (search->table);
  g_free (search->key);
  g_clear_pointer (&search->candidates, g_array_unref);
}

char *
cw_search_key (const char *text)
{
  GString *key = g_string_new (NULL);
  cw_sameness_append_key (cw_sameness (FALSE, TRUE), key, cw_text (text));
  return g_string_free (key, FALSE);
}

gboolean
cw_search_matches (CwText text, const char *key, GString *scratch)
{
  g_string_truncate (scratch, 0);
  cw_sameness_append_key (cw_sameness (FALSE, TRUE), scratch, text);
  return strstr (scratch->str, key) != NULL;
}

static gboolean
row_matches (const Search *search, guint row, GString *scratch)
{
  for (guint column = 0; column < search->table->schema->n_columns; column++)
    if (cw_search_matches (cw_table_get (search->table, row, column), search->key, scratch))
      return TRUE;
  return FALSE;
}

static void
find_rows (CwTask *task)
{
  const Search *search = task->data;
  g_autoptr (GString) scratch = g_string_new (NULL);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n = search->candidates != NULL ? search->candidates->len : search->table->n_rows;
  for (guint i = 0; i < n && !g_cancellable_is_cancelled (task->monitor.cancellable); i++)
    {
      guint row = search->candidates != NULL ? g_array_index (search->candidates, guint, i) : i;
      if (row < search->table->n_rows && row_matches (search, row, scratch))
        g_array_append_val (rows, row);
    }
  task->result = rows;
}

static void
take_rows (CwRowFilter *self, GArray *rows)
{
  g_clear_pointer (&self->rows, g_array_unref);
  self->rows = rows;
}

static void
searched_cb (gpointer self, CwTask *task)
{
  take_rows (self, g_steal_pointer (&task->result));
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
is_active (CwRowFilter *self)
{
  return self->table != NULL && (*self->key != '\0' || self->candidates != NULL);
}

static void
search_again (CwRowFilter *self)
{
  static const CwTaskType type = { find_rows, searched_cb, clear_search, sizeof (Search),
                                   (GDestroyNotify) g_array_unref };

  cw_task_cancel (&self->searching);
  if (!is_active (self))
    {
      gboolean lifted = self->rows != NULL;
      take_rows (self, NULL);
      if (lifted)
        g_signal_emit (self, changed_signal, 0);
      return;
    }

  Search search = { cw_table_ref (self->table), g_strdup (self->key),
                    self->candidates != NULL ? g_array_ref (self->candidates) : NULL };
  cw_task_start (&self->searching, &type, self, NULL, &search);
}

static void
cw_row_filter_finalize (GObject *object)
{
  CwRowFilter *self = CW_ROW_FILTER (object);
  g_clear_pointer (&self->table, cw_table_unref);
  g_clear_pointer (&self->candidates, g_array_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_free (self->key);
  G_OBJECT_CLASS (cw_row_filter_parent_class)->finalize (object);
}

static void
cw_row_filter_class_init (CwRowFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_row_filter_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_ROW_FILTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cw_row_filter_init (CwRowFilter *self)
{
  self->key = g_strdup ("");
}

CwRowFilter *
cw_row_filter_new (void)
{
  return g_object_new (CW_TYPE_ROW_FILTER, NULL);
}

static gboolean
share_a_column (const CwTable *a, const CwTable *b)
{
  if (a == NULL || b == NULL || a->schema->n_columns != b->schema->n_columns)
    return FALSE;
  for (guint i = 0; i < a->schema->n_columns; i++)
    if (a->columns[i] == b->columns[i])
      return TRUE;
  return FALSE;
}

/* The old rows stay on show until the search ends, except those past the table's new @end. */
static void
drop_rows_from (CwRowFilter *self, guint end)
{
  guint n = self->rows->len;
  while (n > 0 && g_array_index (self->rows, guint, n - 1) >= end)
    n--;
  if (n < self->rows->len)
    take_rows (self, g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)),
                                          self->rows->data, n));
}

void
cw_row_filter_set_table (CwRowFilter *self, CwTable *table)
{
  if (table == self->table)
    return;
  gboolean same_rows = share_a_column (table, self->table) ||
                       (self->rows != NULL && table != NULL && self->table != NULL &&
                        cw_table_equal (table, self->table));
  g_clear_pointer (&self->table, cw_table_unref);
  self->table = table != NULL ? cw_table_ref (table) : NULL;
  if (same_rows)
    return;
  self->candidates_stale = self->candidates != NULL;
  if (self->rows != NULL && table != NULL)
    drop_rows_from (self, table->n_rows);
  search_again (self);
}

void
cw_row_filter_set_text (CwRowFilter *self, const char *text)
{
  g_autofree char *key = cw_search_key (text);
  if (g_str_equal (key, self->key))
    return;
  g_free (self->key);
  self->key = g_steal_pointer (&key);
  search_again (self);
}

void
cw_row_filter_set_candidates (CwRowFilter *self, GArray *rows)
{
  self->candidates_stale = FALSE;
  if (rows == self->candidates)
    return;
  g_clear_pointer (&self->candidates, g_array_unref);
  self->candidates = rows != NULL ? g_array_ref (rows) : NULL;
  search_again (self);
}

gboolean
cw_row_filter_needs_candidates (CwRowFilter *self)
{
  return self->candidates_stale;
}

GArray *
cw_row_filter_get_rows (CwRowFilter *self)
{
  return self->rows;
}

guint
cw_row_filter_get_n_shown (CwRowFilter *self)
{
  if (self->table == NULL)
    return 0;
  return self->rows != NULL ? self->rows->len : self->table->n_rows;
}

guint
cw_row_filter_get_row (CwRowFilter *self, guint position)
{
  return self->rows != NULL ? g_array_index (self->rows, guint, position) : position;
}
