#include "io/bytes/cw-shutdown.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Work that is blocked on a pipe does not see the cancel, so the wait for it has a limit. */
#define MOST_SECONDS_TO_CLEAR_UP 1

static sem_t signalled;
static int caught_signal;

static pthread_rwlock_t holds = PTHREAD_RWLOCK_INITIALIZER;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for the rest */
static pthread_cond_t work_ended = PTHREAD_COND_INITIALIZER;
static GSList *work; /* (element-type GCancellable) */
static GHashTable *leftovers;

static void
signal_cb (int number)
{
  int code = errno;
  if (g_atomic_int_compare_and_exchange (&caught_signal, 0, number))
    sem_post (&signalled);
  errno = code;
}

static void
cancel_work (void)
{
  pthread_rwlock_wrlock (&holds);
  pthread_mutex_lock (&lock);
  for (GSList *item = work; item != NULL; item = item->next)
    g_cancellable_cancel (item->data);
  pthread_rwlock_unlock (&holds);

  struct timespec deadline;
  clock_gettime (CLOCK_REALTIME, &deadline);
  deadline.tv_sec += MOST_SECONDS_TO_CLEAR_UP;
  while (work != NULL && pthread_cond_timedwait (&work_ended, &lock, &deadline) == 0)
    continue;
  pthread_mutex_unlock (&lock);
}

/* A folder goes once it is empty, so this takes a round for each level. */
static gboolean
remove_cb (gpointer path, gpointer value, gpointer data)
{
  return remove (path) == 0;
}

static void *
end_in_thread (void *data)
{
  while (sem_wait (&signalled) != 0)
    continue;
  cancel_work ();

  pthread_rwlock_wrlock (&holds);
  pthread_mutex_lock (&lock);
  while (g_hash_table_foreach_remove (leftovers, remove_cb, NULL) > 0)
    continue;
  int number = g_atomic_int_get (&caught_signal);
  signal (number, SIG_DFL);
  raise (number);

  /* The first process of a container does not die of its own signal. */
  _exit (128 + number);
}

void
cw_shutdown_watch (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };
  pthread_t thread;
  leftovers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (sem_init (&signalled, 0, 0) != 0 || pthread_create (&thread, NULL, end_in_thread, NULL) != 0)
    return;
  pthread_detach (thread);
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction before, action = { .sa_handler = signal_cb, .sa_flags = SA_RESTART };
      if (sigaction (numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction (numbers[i], &action, NULL);
    }
}

void
cw_shutdown_begin_work (GCancellable *cancellable)
{
  pthread_mutex_lock (&lock);
  work = g_slist_prepend (work, cancellable);
  if (g_atomic_int_get (&caught_signal) != 0)
    g_cancellable_cancel (cancellable);
  pthread_mutex_unlock (&lock);
}

void
cw_shutdown_end_work (GCancellable *cancellable)
{
  pthread_mutex_lock (&lock);
  work = g_slist_remove (work, cancellable);
  pthread_cond_signal (&work_ended);
  pthread_mutex_unlock (&lock);
  while (g_atomic_int_get (&caught_signal) != 0)
    pause ();
}

CwShutdownHold *
cw_shutdown_hold (void)
{
  pthread_rwlock_rdlock (&holds);
  return &holds;
}

void
cw_shutdown_release (CwShutdownHold *hold)
{
  pthread_rwlock_unlock (hold);
}

void
cw_shutdown_add_leftover (const char *path)
{
  pthread_mutex_lock (&lock);
  if (leftovers != NULL)
    g_hash_table_add (leftovers, g_strdup (path));
  pthread_mutex_unlock (&lock);
}

void
cw_shutdown_forget_leftover (const char *path)
{
  pthread_mutex_lock (&lock);
  if (leftovers != NULL)
    g_hash_table_remove (leftovers, path);
  pthread_mutex_unlock (&lock);
}
