#include "config.h"

#include "preview/cw-near-misses.h"

#include "suggest/cw-near-index.h"
#include "table/cw-value.h"

/* Lets typing and scrolling settle, and the preview have the processor first. */
#define DELAY_MS 200
#define MAX_QUESTIONS 64
#define N_TABLES 2 /* the field's own rules, then its table */

typedef struct
{
  CwRuleTable *rules; /* (nullable) */
  CwNearIndex *index; /* NULL until a search has needed it */
} Haystack;

typedef struct
{
  Haystack haystacks[N_TABLES];
  gboolean trim;
  GPtrArray *questions;
  GPtrArray *answers; /* (element-type CwOffer): NULL where there is none */
} Search;

struct _CwNearMisses
{
  GObject parent_instance;

  Haystack haystacks[N_TABLES];
  gboolean trim;
  GHashTable *answers; /* value → (nullable) CwOffer */
  GPtrArray *questions;
  guint timeout;
  GCancellable *cancellable; /* of the search under way */
};

G_DEFINE_FINAL_TYPE (CwNearMisses, cw_near_misses, G_TYPE_OBJECT)

static guint found_signal;

static void
offer_free (gpointer data)
{
  CwOffer *offer = data;

  if (offer == NULL)
    return;
  g_free (offer->value);
  g_free (offer->new_value);
  g_free (offer);
}

static void
haystack_set (Haystack *haystack, CwRuleTable *rules, CwNearIndex *index)
{
  Haystack old = *haystack;

  haystack->rules = rules != NULL ? cw_rule_table_ref (rules) : NULL;
  haystack->index = index != NULL ? cw_near_index_ref (index) : NULL;
  g_clear_pointer (&old.rules, cw_rule_table_unref);
  g_clear_pointer (&old.index, cw_near_index_unref);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  for (int i = 0; i < N_TABLES; i++)
    haystack_set (&search->haystacks[i], NULL, NULL);
  g_ptr_array_unref (search->questions);
  g_ptr_array_unref (search->answers);
  g_free (search);
}

/* Returns NULL for a dated rule, whose new value does not hold on every day. */
static CwOffer *
make_offer (const CwRuleTable *rules, CwNearMiss miss, gboolean trim)
{
  CwText value = cw_table_get (rules->table, miss.row, miss.column), new_value = value;

  for (guint column = 0; column < rules->table->schema->n_columns; column++)
    {
      CwUsage usage = rules->usages[column];
      CwText cell = cw_table_get (rules->table, miss.row, column);

      if ((usage == CW_USAGE_VALID_FROM || usage == CW_USAGE_VALID_UNTIL) && cell.len > 0)
        return NULL;
      if (usage == CW_USAGE_REPLACE)
        new_value = trim && !rules->manual && !cw_table_is_quoted (rules->table, miss.row, column)
                        ? cw_text_trim (cell)
                        : cell;
    }
  CwOffer offer = { cw_text_dup (value), cw_text_dup (new_value) };
  return g_memdup2 (&offer, sizeof offer);
}

static CwOffer *
answer (Search *search, CwText value, GCancellable *cancellable)
{
  CwNearMiss best = { .distance = G_MAXUINT }, miss;
  const CwRuleTable *best_rules = NULL;

  for (Haystack *haystack = search->haystacks; haystack < search->haystacks + N_TABLES; haystack++)
    {
      if (haystack->rules != NULL && haystack->index == NULL)
        haystack->index = cw_near_index_new (haystack->rules, cancellable, NULL);
      if (haystack->index != NULL &&
          cw_near_index_find (haystack->index, value, &miss, 1, cancellable) > 0 &&
          miss.distance < best.distance)
        {
          best = miss;
          best_rules = haystack->rules;
        }
    }
  return best_rules != NULL ? make_offer (best_rules, best, search->trim) : NULL;
}

static void
search_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *search = data;

  for (guint i = 0; i < search->questions->len && !g_cancellable_is_cancelled (cancellable); i++)
    g_ptr_array_add (search->answers,
                     answer (search, cw_text (search->questions->pdata[i]), cancellable));
  g_task_return_boolean (task, TRUE);
}

static void
searched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  CwNearMisses *self = user_data;
  Search *search = g_task_get_task_data (G_TASK (result));

  g_clear_object (&self->cancellable);
  for (int i = 0; i < N_TABLES; i++)
    haystack_set (&self->haystacks[i], search->haystacks[i].rules, search->haystacks[i].index);
  for (guint i = 0; i < search->questions->len; i++)
    g_hash_table_insert (self->answers, g_steal_pointer (&search->questions->pdata[i]),
                         g_steal_pointer (&search->answers->pdata[i]));
  /* Whoever still wants an answer asks again. */
  g_ptr_array_set_size (self->questions, 0);
  g_signal_emit (self, found_signal, 0);
}

static void
start_search (gpointer data)
{
  CwNearMisses *self = data;
  Search *search = g_new0 (Search, 1);

  self->timeout = 0;
  self->cancellable = g_cancellable_new ();
  for (int i = 0; i < N_TABLES; i++)
    haystack_set (&search->haystacks[i], self->haystacks[i].rules, self->haystacks[i].index);
  search->trim = self->trim;
  search->questions = self->questions;
  search->answers = g_ptr_array_new_with_free_func (offer_free);
  self->questions = g_ptr_array_new_with_free_func (g_free);

  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, searched_cb, self);
  g_task_set_task_data (task, search, search_free);
  g_task_run_in_thread (task, search_thread);
}

static void
forget (CwNearMisses *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_hash_table_remove_all (self->answers);
  g_ptr_array_set_size (self->questions, 0);
}

static void
cw_near_misses_finalize (GObject *object)
{
  CwNearMisses *self = CW_NEAR_MISSES (object);

  forget (self);
  for (int i = 0; i < N_TABLES; i++)
    haystack_set (&self->haystacks[i], NULL, NULL);
  g_hash_table_unref (self->answers);
  g_ptr_array_unref (self->questions);
  G_OBJECT_CLASS (cw_near_misses_parent_class)->finalize (object);
}

static void
cw_near_misses_class_init (CwNearMissesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_near_misses_finalize;
  found_signal = g_signal_new ("found", CW_TYPE_NEAR_MISSES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
cw_near_misses_init (CwNearMisses *self)
{
  self->answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, offer_free);
  self->questions = g_ptr_array_new_with_free_func (g_free);
}

CwNearMisses *
cw_near_misses_new (void)
{
  return g_object_new (CW_TYPE_NEAR_MISSES, NULL);
}

static gboolean
same_rules (const CwRuleTable *a, const CwRuleTable *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return a->table == b->table &&
         memcmp (a->usages, b->usages, a->table->schema->n_columns * sizeof (CwUsage)) == 0;
}

void
cw_near_misses_set_field (CwNearMisses *self, const CwFieldView *view)
{
  CwField *field = view->field != NULL ? cw_field_view_get_field (view) : NULL;
  CwMatcher *matchers[N_TABLES] = { NULL };

  if (field != NULL && cw_field_get_options (field)->match == CW_MATCH_VALUE &&
      cw_field_view_get_column (view)->type == CW_VALUE_TEXT)
    {
      matchers[0] = cw_recoder_get_manual (view->field->stats->recoder);
      matchers[1] = cw_recoder_get_external (view->field->stats->recoder);
      if (self->trim != cw_field_get_options (field)->trim)
        forget (self);
      self->trim = cw_field_get_options (field)->trim;
    }
  for (int i = 0; i < N_TABLES; i++)
    {
      CwRuleTable *rules = matchers[i] != NULL ? cw_matcher_get_rules (matchers[i]) : NULL;

      if (same_rules (rules, self->haystacks[i].rules))
        continue;
      forget (self);
      haystack_set (&self->haystacks[i], rules, NULL);
    }
}

const CwOffer *
cw_near_misses_ask (CwNearMisses *self, CwText value)
{
  g_autofree char *question = cw_text_dup (value);
  gpointer offer = NULL;

  if ((self->haystacks[0].rules == NULL && self->haystacks[1].rules == NULL) ||
      g_hash_table_lookup_extended (self->answers, question, NULL, &offer))
    return offer;

  /* The oldest questions have scrolled out of view. */
  if (self->questions->len == MAX_QUESTIONS)
    g_ptr_array_remove_index (self->questions, 0);
  if (!g_ptr_array_find_with_equal_func (self->questions, question, g_str_equal, NULL))
    g_ptr_array_add (self->questions, g_steal_pointer (&question));
  if (self->timeout == 0 && self->cancellable == NULL)
    self->timeout = g_timeout_add_once (DELAY_MS, start_search, self);
  return NULL;
}
