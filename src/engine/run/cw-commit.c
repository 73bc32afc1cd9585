#include "config.h"

#include "run/cw-commit.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-shutdown.h"

#define MOST_NAMED 10

typedef struct
{
  CwSink *sink; /* or else */
  CwOutputFile *file;
  char *path;
  const char *node;
} Output;

struct CwCommit
{
  GArray *outputs; /* (element-type Output): sinks first, since their commits may well fail */
  guint n_sinks;
  GPtrArray *made; /* (element-type filename): each after its parent */
};

static void
output_clear (gpointer data)
{
  Output *output = data;
  g_clear_pointer (&output->file, cw_output_file_free);
  g_free (output->path);
}

static Output *
output_at (const CwCommit *self, guint index)
{
  return &g_array_index (self->outputs, Output, index);
}

CwCommit *
cw_commit_new (void)
{
  CwCommit *self = g_new (CwCommit, 1);
  *self = (CwCommit){ g_array_new (FALSE, FALSE, sizeof (Output)), 0,
                      g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (self->outputs, output_clear);
  return self;
}

static void
forget_leftovers (CwCommit *self)
{
  for (guint i = 0; i < self->made->len; i++)
    cw_shutdown_forget_leftover (self->made->pdata[i]);
}

void
cw_commit_free (CwCommit *self)
{
  g_array_unref (self->outputs);

  /* What an output has filled stays. */
  for (guint i = self->made->len; i > 0; i--)
    {
      GStatBuf status;
      const char *path = self->made->pdata[i - 1];
      if (g_lstat (path, &status) == 0 && (S_ISDIR (status.st_mode) || status.st_size == 0))
        g_remove (path);
    }
  forget_leftovers (self);
  g_ptr_array_unref (self->made);
  g_free (self);
}

static void
add_made (CwCommit *self, const char *path)
{
  g_ptr_array_add (self->made, g_strdup (path));
  cw_shutdown_add_leftover (path);
}

gboolean
cw_commit_make_folder (CwCommit *self, const char *path, CwAudience audience, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autofree char *parent = g_path_get_dirname (path);
  if (!cw_commit_make_folder (self, parent, audience, error))
    return FALSE;
  g_autoptr (CwShutdownHold) hold = cw_shutdown_hold ();
  if (cw_audience_create_folder (audience, path) == 0)
    add_made (self, path);
  else if (errno != EEXIST)
    {
      const char *reason = g_strerror (errno);
      g_autofree char *name = g_filename_display_name (path);
      return cw_fail (error, CW_ERROR_OUTPUT, "path",
                      _ ("Cannot write %s: %s. Choose another place for it."), name, reason);
    }
  return TRUE;
}

/* Where this fails so does the database, which says why. SQLite gives its journal the file's mode.
 */
void
cw_commit_make_database (CwCommit *self, const char *path, CwAudience audience)
{
  g_autofree char *target = cw_file_find_real_path (path);
  g_autofree char *journal = g_strconcat (target, "-journal", NULL);
  g_autoptr (CwShutdownHold) hold = cw_shutdown_hold ();
  int fd = cw_audience_create_file (audience, target, O_CREAT | O_EXCL | O_WRONLY);
  if (fd < 0)
    return;
  close (fd);
  add_made (self, target);
  add_made (self, journal);
}

void
cw_commit_add_sink (CwCommit *self, CwSink *sink, const char *node)
{
  if (sink->file != NULL)
    {
      cw_commit_add_file (self, g_steal_pointer (&sink->file), sink->path, node);
      return;
    }

  /* The first commit to a database is that of all its tables, so they stand together. */
  guint place = self->n_sinks;
  for (guint i = 0; i < self->n_sinks; i++)
    if (sink->transaction != NULL && output_at (self, i)->sink->transaction == sink->transaction)
      place = i + 1;
  Output output = { sink, NULL, g_strdup (sink->path), node };
  g_array_insert_val (self->outputs, place, output);
  self->n_sinks++;
}

void
cw_commit_add_file (CwCommit *self, CwOutputFile *file, const char *path, const char *node)
{
  Output output = { NULL, file, g_strdup (path), node };
  g_array_append_val (self->outputs, output);
}

GHashTable *
cw_commit_map_contents (const CwCommit *self)
{
  GHashTable *contents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->outputs->len; i++)
    {
      const Output *output = output_at (self, i);
      char *identity = cw_file_identify (output->path, TRUE);
      const char *path = output->file != NULL ? cw_output_file_get_temporary (output->file) : NULL;
      if (identity != NULL)
        g_hash_table_insert (contents, identity, (gpointer) path);
    }
  return contents;
}

static void
tell_written (const CwCommit *self, guint n_written, GError *error)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < n_written; i++)
    {
      g_autofree char *name = g_filename_display_name (output_at (self, i)->path);
      if (g_hash_table_add (places, output_at (self, i)->path) &&
          g_hash_table_size (places) <= MOST_NAMED)
        g_string_append_printf (names, i > 0 ? ", %s" : "%s", name);
    }
  guint n = g_hash_table_size (places);
  cw_counts_append_more (names, n - MIN (n, MOST_NAMED));
  g_autofree char *sentence = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%u output was already written, and the others are as they were: %s.",
                   "%u outputs were already written, and the others are as they were: %s.", n),
      n, names->str);
  cw_error_append (error, sentence);
}

static gboolean
blame (const Output *output, GError **error)
{
  cw_error_locate (*error, output->node, NULL);
  return FALSE;
}

gboolean
cw_commit_carry_out (CwCommit *self, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < self->n_sinks; i++)
    if (!cw_sink_prepare (output_at (self, i)->sink, error))
      return blame (output_at (self, i), error);

  g_autoptr (CwShutdownHold) hold = cw_shutdown_hold ();
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  forget_leftovers (self);
  for (guint i = 0; i < self->outputs->len; i++)
    {
      Output *output = output_at (self, i);
      if (output->sink != NULL ? cw_sink_commit (output->sink, error)
                               : cw_output_file_commit (output->file, error))
        continue;

      /* A cancel would say that nothing was written. */
      if (i > 0 && (*error)->domain != CW_ERROR)
        {
          g_autoptr (GError) cause = g_steal_pointer (error);
          cw_fail (error, CW_ERROR_OUTPUT, NULL, "%s.", cause->message);
        }
      if (i > 0)
        tell_written (self, i, *error);
      return blame (output, error);
    }
  g_ptr_array_set_size (self->made, 0);
  return TRUE;
}
