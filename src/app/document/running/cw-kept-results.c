#include "document/running/cw-kept-results.h"

#include <glib/gstdio.h>

#include "io/bytes/cw-file-identity.h"
#include "project/cw-inputs.h"
#include "project/cw-paths.h"

char *
cw_result_dup_kept_path (const char *path)
{
  g_autofree char *real = cw_file_find_real_path (path);
  g_autofree char *folder = g_path_get_dirname (real), *name = g_path_get_basename (real);
  g_autofree char *stem = g_strdup (name);
  GStatBuf status;
  g_autoptr (GDateTime) written =
      g_stat (real, &status) == 0 ? g_date_time_new_from_unix_local (status.st_mtime) : NULL;
  g_autofree char *date = written != NULL ? g_date_time_format (written, "-%F") : g_strdup ("");

  cw_path_cut_suffix (stem);
  for (guint number = 1;; number++)
    {
      g_autofree char *copy = number > 1 ? g_strdup_printf ("-%u", number) : g_strdup ("");
      g_autofree char *kept =
          g_strconcat (folder, "/", stem, date, copy, name + strlen (stem), NULL);

      if (!g_file_test (kept, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&kept);
    }
}

GPtrArray *
cw_results_keep (CwProject *project, const char *const *paths, GError **error)
{
  GPtrArray *moves = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (CwInputs) inputs = paths != NULL && *paths != NULL ? cw_inputs_new (project) : NULL;

  for (; paths != NULL && *paths != NULL; paths++)
    {
      g_autofree char *real = cw_file_find_real_path (*paths),
                      *kept = cw_result_dup_kept_path (*paths);
      g_autoptr (GFile) from = g_file_new_for_path (real), to = g_file_new_for_path (kept);

      if (!cw_inputs_check_output (inputs, kept, NULL, error) ||
          !g_file_move (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error))
        break;
      g_ptr_array_add (moves, g_steal_pointer (&from));
      g_ptr_array_add (moves, g_steal_pointer (&to));
    }
  return moves;
}

/* This overwrites nothing, so a result that did get written stays beside the one that was kept. */
void
cw_results_put_back (const GPtrArray *moves)
{
  for (guint i = 0; i < moves->len; i += 2)
    g_file_move (moves->pdata[i + 1], moves->pdata[i], G_FILE_COPY_NONE, NULL, NULL, NULL, NULL);
}
