#include "formats/workbook/package/cw-read-ahead.h"

#include <pthread.h>
#include <string.h>

#define N_BLOCKS 8
#define BLOCK_BYTES ((gsize) 256 * 1024)

typedef struct
{
  gssize len;
  char bytes[BLOCK_BYTES];
} Block;

struct _CwReadAhead
{
  CwReadFunc read_func;
  gpointer data;
  pthread_t thread;
  gsize position; /* in the block that is being taken */

  pthread_mutex_t lock;
  pthread_cond_t changed;
  guint64 n_filled;
  guint64 n_taken;
  gboolean stopping;
  Block blocks[N_BLOCKS];
};

/* Returns: (nullable): NULL once it is to stop */
static Block *
wait_for_room (CwReadAhead *ahead)
{
  pthread_mutex_lock (&ahead->lock);
  while (!ahead->stopping && ahead->n_filled - ahead->n_taken == N_BLOCKS)
    pthread_cond_wait (&ahead->changed, &ahead->lock);
  Block *block = ahead->stopping ? NULL : &ahead->blocks[ahead->n_filled % N_BLOCKS];
  pthread_mutex_unlock (&ahead->lock);
  return block;
}

static void
count_block (CwReadAhead *ahead, guint64 *count)
{
  pthread_mutex_lock (&ahead->lock);
  ++*count;
  pthread_cond_signal (&ahead->changed);
  pthread_mutex_unlock (&ahead->lock);
}

static void *
fill_cb (void *data)
{
  CwReadAhead *ahead = data;
  gssize len = 1;
  for (Block *block; len > 0 && (block = wait_for_room (ahead)) != NULL;)
    {
      len = block->len = ahead->read_func (ahead->data, block->bytes, BLOCK_BYTES);
      count_block (ahead, &ahead->n_filled);
    }
  return NULL;
}

static void
destroy (CwReadAhead *ahead)
{
  pthread_cond_destroy (&ahead->changed);
  pthread_mutex_destroy (&ahead->lock);
  g_free (ahead);
}

CwReadAhead *
cw_read_ahead_new (CwReadFunc read_func, gpointer data)
{
  CwReadAhead *ahead = g_new0 (CwReadAhead, 1);
  ahead->read_func = read_func;
  ahead->data = data;
  pthread_mutex_init (&ahead->lock, NULL);
  pthread_cond_init (&ahead->changed, NULL);
  if (pthread_create (&ahead->thread, NULL, fill_cb, ahead) != 0)
    g_clear_pointer (&ahead, destroy);
  return ahead;
}

void
cw_read_ahead_free (CwReadAhead *ahead)
{
  pthread_mutex_lock (&ahead->lock);
  ahead->stopping = TRUE;
  pthread_cond_signal (&ahead->changed);
  pthread_mutex_unlock (&ahead->lock);
  pthread_join (ahead->thread, NULL);
  destroy (ahead);
}

gssize
cw_read_ahead_read (CwReadAhead *ahead, char *buffer, gsize len)
{
  pthread_mutex_lock (&ahead->lock);
  while (ahead->n_filled == ahead->n_taken)
    pthread_cond_wait (&ahead->changed, &ahead->lock);
  const Block *block = &ahead->blocks[ahead->n_taken % N_BLOCKS];
  pthread_mutex_unlock (&ahead->lock);
  if (block->len <= 0)
    return block->len;

  len = MIN (len, block->len - ahead->position);
  memcpy (buffer, block->bytes + ahead->position, len);
  ahead->position = (ahead->position + len) % block->len;
  if (ahead->position == 0)
    count_block (ahead, &ahead->n_taken);
  return (gssize) len;
}
