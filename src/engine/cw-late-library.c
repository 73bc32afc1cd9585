#include "config.h"

#include "cw-late-library.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <pthread.h>

#include "cw-error.h"

static gboolean
fill (const char *file, const char *const *names, void **pointers)
{
  void *library = dlopen (file, RTLD_LAZY);
  /* The first comes last, and so tells that all are there. */
  for (guint i = g_strv_length ((GStrv) names); library != NULL && i-- > 0;)
    {
      pointers[i] = dlsym (library, names[i]);
      if (pointers[i] == NULL)
        return FALSE;
    }
  return library != NULL;
}

gboolean
cw_late_library_load (const char *file, const char *const *names, gpointer functions,
                      GError **error)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  void **pointers = functions;

  pthread_mutex_lock (&lock);
  gboolean loaded = pointers[0] != NULL || fill (file, names, pointers);
  pthread_mutex_unlock (&lock);
  return loaded || cw_fail (error, CW_ERROR_FILE, NULL,
                            _ ("This needs the library %s, which is not installed."), file);
}
