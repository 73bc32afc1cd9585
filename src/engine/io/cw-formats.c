#include "io/cw-formats.h"

#include <sys/stat.h>

#include "io/bytes/cw-file-identity.h"

static GSList *added_formats;

void
cw_formats_add (const CwFormatClass *format)
{
  added_formats = g_slist_prepend (added_formats, (gpointer) format);
}

static const CwFormatClass *
get_format (guint index)
{
  guint n_added = g_slist_length (added_formats);
  return index < n_added ? g_slist_nth_data (added_formats, index)
                         : cw_format_list[index - n_added];
}

const CwFormatClass *
cw_formats_find_reader (const char *path, const CwReadOptions *options)
{
  for (guint i = 0;; i++)
    if (get_format (i)->reads != NULL && get_format (i)->reads (path, options))
      return get_format (i);
}

const CwFormatClass *
cw_formats_find_writer (const char *path, const CwWriteOptions *options)
{
  for (guint i = 0;; i++)
    if (get_format (i)->writes != NULL && get_format (i)->writes (path, options))
      return get_format (i);
}

GStrv
cw_formats_list_tables (const char *path, const CwReadOptions *options, GCancellable *cancellable,
                        GError **error)
{
  const CwFormatClass *format = cw_formats_find_reader (path, options);
  return format->list_tables != NULL ? format->list_tables (path, options, cancellable, error)
                                     : g_new0 (char *, 1);
}

GPtrArray *
cw_formats_list_files (const char *path, const CwReadOptions *options)
{
  const CwFormatClass *format = cw_formats_find_reader (path, options);
  GPtrArray *paths = format->list_files != NULL ? format->list_files (path, options, NULL) : NULL;
  if (paths == NULL)
    paths = g_ptr_array_new_with_free_func (g_free);
  if (format->list_files == NULL)
    g_ptr_array_add (paths, g_strdup (path));
  return paths;
}

char *
cw_stamp_files (GPtrArray *paths)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  for (guint i = 0; i < paths->len; i++)
    {
      struct stat status;
      if (stat (paths->pdata[i], &status) != 0)
        status = (struct stat){ 0 };
      const gint64 facts[] = { status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                               status.st_ctim.tv_sec, status.st_ctim.tv_nsec };
      g_checksum_update (sum, paths->pdata[i], strlen (paths->pdata[i]) + 1);
      g_checksum_update (sum, (const guchar *) facts, sizeof facts);
    }
  return g_strdup (g_checksum_get_string (sum));
}

char *
cw_formats_identify_read (const char *path, const CwReadOptions *options)
{
  const CwFormatClass *format = cw_formats_find_reader (path, options);
  return format->identify_read != NULL ? format->identify_read (path, options)
                                       : cw_file_identify (path, FALSE);
}

char *
cw_formats_identify_written (const char *path, const CwWriteOptions *options)
{
  const CwFormatClass *format = options != NULL ? cw_formats_find_writer (path, options) : NULL;
  return format != NULL && format->identify_written != NULL
             ? format->identify_written (path, options)
             : cw_file_identify (path, TRUE);
}
