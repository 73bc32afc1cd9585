#include "plan/cw-cache-private.h"

#include <pthread.h>

#include "cw-error.h"

typedef struct
{
  CwCached *entry;
  guint64 asked_at;
} Claim;

struct _CwCache
{
  GObject parent_instance;
  pthread_mutex_t lock;
  pthread_cond_t changed; /* an entry is built or abandoned, or a waiter is cancelled */
  GHashTable *claims;     /* by owner */
  GHashTable *entries;    /* by key: those that are claimed */
  guint64 clock;
  CwCache *base; /* (nullable) */
};

G_DEFINE_FINAL_TYPE (CwCache, cw_cache, G_TYPE_OBJECT)

static void
cached_clear (gpointer data)
{
  CwCached *entry = data;
  if (entry->value != NULL)
    entry->destroy (entry->value);
  g_clear_pointer (&entry->held, cw_table_unref);
  g_ptr_array_unref (entry->problems);
  g_free (entry->key);
}

void
cw_cached_unref (CwCached *entry)
{
  g_atomic_rc_box_release_full (entry, cached_clear);
}

static void
unlist (CwCache *self, CwCached *entry)
{
  if (g_hash_table_lookup (self->entries, entry->key) == entry)
    g_hash_table_remove (self->entries, entry->key);
}

static void
drop_claim (CwCache *self, Claim *claim)
{
  if (claim->entry != NULL && --claim->entry->n_owners == 0)
    unlist (self, claim->entry);
  g_clear_pointer (&claim->entry, cw_cached_unref);
}

/* Returns whether the entry is new, and so the caller's to build. */
static gboolean
claim_entry (CwCache *self, const char *owner, const char *key, CwCached **entry)
{
  pthread_mutex_lock (&self->lock);
  *entry = g_hash_table_lookup (self->entries, key);
  gboolean is_new = *entry == NULL;
  if (is_new)
    {
      *entry = g_atomic_rc_box_new0 (CwCached);
      **entry = (CwCached){ ++self->clock, .problems = cw_problems_new (), .key = g_strdup (key) };
      g_hash_table_insert (self->entries, (*entry)->key, *entry);
    }
  else
    g_atomic_rc_box_acquire (*entry);

  Claim *claim = g_hash_table_lookup (self->claims, owner);
  if (claim == NULL)
    {
      claim = g_new0 (Claim, 1);
      g_hash_table_insert (self->claims, g_strdup (owner), claim);
    }
  (*entry)->n_owners++;
  drop_claim (self, claim);
  *claim = (Claim){ g_atomic_rc_box_acquire (*entry), ++self->clock };
  pthread_mutex_unlock (&self->lock);
  return is_new;
}

static void
cancelled_cb (GCancellable *cancellable, CwCache *self)
{
  pthread_mutex_lock (&self->lock);
  pthread_cond_broadcast (&self->changed);
  pthread_mutex_unlock (&self->lock);
}

/* Both return whether the entry is ready. */
static gboolean
wait_for_entry (CwCache *self, const CwCached *entry, GCancellable *cancellable)
{
  gulong handler = cancellable != NULL
                       ? g_cancellable_connect (cancellable, G_CALLBACK (cancelled_cb), self, NULL)
                       : 0;
  pthread_mutex_lock (&self->lock);
  while (entry->state == CW_CACHED_BUILDING && !g_cancellable_is_cancelled (cancellable))
    pthread_cond_wait (&self->changed, &self->lock);
  gboolean ready = entry->state == CW_CACHED_READY;
  pthread_mutex_unlock (&self->lock);
  g_cancellable_disconnect (cancellable, handler);
  return ready;
}

static gboolean
publish_entry (CwCache *self, CwCached *entry, GCancellable *cancellable)
{
  gboolean ready = !g_cancellable_is_cancelled (cancellable);
  pthread_mutex_lock (&self->lock);
  entry->state = ready ? CW_CACHED_READY : CW_CACHED_ABANDONED;
  if (!ready)
    unlist (self, entry);
  pthread_cond_broadcast (&self->changed);
  pthread_mutex_unlock (&self->lock);
  return ready;
}

static CwCached *
borrow (CwCache *base, const char *key)
{
  pthread_mutex_lock (&base->lock);
  CwCached *entry = g_hash_table_lookup (base->entries, key);
  entry = entry != NULL && entry->state == CW_CACHED_READY ? g_atomic_rc_box_acquire (entry) : NULL;
  pthread_mutex_unlock (&base->lock);
  return entry;
}

CwCached *
cw_cache_obtain (CwCache *self, const char *owner, const char *key, CwCacheBuild build,
                 gpointer data, GCancellable *cancellable)
{
  CwCached *borrowed = self->base != NULL ? borrow (self->base, key) : NULL;
  if (borrowed != NULL)
    return borrowed;
  while (!g_cancellable_is_cancelled (cancellable))
    {
      g_autoptr (CwCached) entry = NULL;
      gboolean mine = claim_entry (self, owner, key, &entry);
      if (mine)
        build (entry, data);
      if (mine ? publish_entry (self, entry, cancellable)
               : wait_for_entry (self, entry, cancellable))
        return g_steal_pointer (&entry);
    }
  return NULL;
}

guint64
cw_cache_mark (CwCache *self)
{
  pthread_mutex_lock (&self->lock);
  guint64 mark = ++self->clock;
  pthread_mutex_unlock (&self->lock);
  return mark;
}

void
cw_cache_keep (CwCache *self, const char *owner)
{
  pthread_mutex_lock (&self->lock);
  Claim *claim = g_hash_table_lookup (self->claims, owner);
  if (claim != NULL)
    claim->asked_at = ++self->clock;
  pthread_mutex_unlock (&self->lock);
}

void
cw_cache_sweep (CwCache *self, guint64 mark)
{
  pthread_mutex_lock (&self->lock);
  GHashTableIter iter;
  gpointer claim = NULL;
  g_hash_table_iter_init (&iter, self->claims);
  while (g_hash_table_iter_next (&iter, NULL, &claim))
    if (((Claim *) claim)->asked_at < mark)
      {
        drop_claim (self, claim);
        g_hash_table_iter_remove (&iter);
      }
  pthread_mutex_unlock (&self->lock);
}

static void
cw_cache_finalize (GObject *object)
{
  CwCache *self = CW_CACHE (object);
  cw_cache_sweep (self, G_MAXUINT64);
  g_clear_object (&self->base);
  g_hash_table_unref (self->claims);
  g_hash_table_unref (self->entries);
  pthread_cond_destroy (&self->changed);
  pthread_mutex_destroy (&self->lock);
  G_OBJECT_CLASS (cw_cache_parent_class)->finalize (object);
}

static void
cw_cache_class_init (CwCacheClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_cache_finalize;
}

static void
cw_cache_init (CwCache *self)
{
  pthread_cond_init (&self->changed, NULL);
  pthread_mutex_init (&self->lock, NULL);
  self->claims = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->entries = g_hash_table_new (g_str_hash, g_str_equal);
}

CwCache *
cw_cache_new (void)
{
  return g_object_new (CW_TYPE_CACHE, NULL);
}

CwCache *
cw_cache_new_over (CwCache *base)
{
  CwCache *self = cw_cache_new ();
  g_set_object (&self->base, base);
  /* Keys hold the serial numbers of entries, so the two caches must never give the same one. */
  self->clock = G_MAXUINT64 / 2;
  return self;
}
