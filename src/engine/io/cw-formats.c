#include "io/cw-formats.h"

#include <stdio.h>

#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-file-identity.h"

static GSList *added_formats;

void
cw_formats_add (const CwFormatClass *format)
{
  added_formats = g_slist_prepend (added_formats, (gpointer) format);
}

const CwFormatClass *
cw_formats_get (guint index)
{
  guint n_added = g_slist_length (added_formats);
  return index < n_added ? g_slist_nth_data (added_formats, index)
                         : cw_format_list[index - n_added];
}

gboolean
cw_format_matches_magic (const CwFormatClass *format, const char *path)
{
  /* A pipe would lose the bytes that are read here. */
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? fopen (path, "re") : NULL;
  if (file == NULL)
    return FALSE;
  char start[32];
  start[fread (start, 1, sizeof start - 1, file)] = '\0';
  fclose (file);

  for (const char *const *magic = format->magic; *magic != NULL; magic++)
    if (g_str_has_prefix (start, *magic))
      return TRUE;
  return FALSE;
}

static gboolean
has_suffix (const CwFormatClass *format, const char *path)
{
  for (const char *const *suffix = format->suffixes; suffix != NULL && *suffix != NULL; suffix++)
    if (cw_path_has_extension (path, *suffix))
      return TRUE;
  return FALSE;
}

const CwFormatClass *
cw_formats_find_by_suffix (const char *path)
{
  const CwFormatClass *format;
  for (guint i = 0; (format = cw_formats_get (i)) != NULL; i++)
    if (has_suffix (format, path))
      break;
  return format;
}

GStrv
cw_formats_list_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const CwFormatClass *format;
  for (guint i = 0; (format = cw_formats_get (i)) != NULL; i++)
    if (format->name != NULL)
      g_strv_builder_add (names, format->name);
  return g_strv_builder_end (names);
}

GStrv
cw_formats_list_suffixes (CwKeyGroups keys)
{
  g_autoptr (GStrvBuilder) suffixes = g_strv_builder_new ();
  const CwFormatClass *format;
  for (guint i = 0; (format = cw_formats_get (i)) != NULL; i++)
    if (format->keys & keys && format->suffixes != NULL)
      g_strv_builder_addv (suffixes, (const char **) format->suffixes);
  return g_strv_builder_end (suffixes);
}

const char *
cw_formats_get_result_suffix (const char *suffix)
{
  g_autofree char *ending = g_strconcat (".", suffix, NULL);
  const CwFormatClass *format = cw_formats_find_by_suffix (ending);
  if (format != NULL && format->result_suffix != NULL)
    return format->result_suffix + strlen (".");
  return *suffix == '\0' || (format != NULL && format->new_sink == NULL) ? "csv" : suffix;
}

static gboolean
takes (const CwFormatClass *format, const CwFormatQuery *query)
{
  if (query->purpose == CW_FORMAT_TO_WRITE && format->new_sink == NULL)
    return FALSE;
  if (format->takes != NULL)
    return format->takes (query);
  if (query->name != NULL)
    return g_strcmp0 (query->name, format->name) == 0;

  /* Widths alone are enough, for any file that would otherwise be read as CSV. */
  if (query->has_widths && format->keys & (CW_KEYS_CSV | CW_KEYS_WIDTHS))
    return (format->keys & CW_KEYS_WIDTHS) != 0;

  /* Many programs save text under another format's suffix, and that is read as the text it is. */
  return has_suffix (format, query->path) &&
         (query->purpose != CW_FORMAT_TO_READ || format->magic == NULL ||
          (!cw_path_is_gzip (query->path) && cw_format_matches_magic (format, query->path)));
}

const CwFormatClass *
cw_formats_find (const CwFormatQuery *query)
{
  const CwFormatClass *format;
  for (guint i = 0; (format = cw_formats_get (i)) != NULL; i++)
    if (takes (format, query))
      return format;
  return cw_formats_find (&(CwFormatQuery){ CW_FORMAT_TO_GUESS, "-", "csv" });
}

const CwFormatClass *
cw_formats_find_reader (const char *path, const CwReadOptions *options)
{
  return cw_formats_find (&(CwFormatQuery){
      CW_FORMAT_TO_READ, path, options->format, options->table != NULL || options->query != NULL,
      options->source_column != NULL, options->widths != NULL });
}

const CwFormatClass *
cw_formats_find_writer (const char *path, const CwWriteOptions *options)
{
  return cw_formats_find (
      &(CwFormatQuery){ CW_FORMAT_TO_WRITE, path, options->format, options->table != NULL });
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
cw_formats_identify_read (const char *path, const CwReadOptions *options)
{
  const CwFormatClass *format = cw_formats_find_reader (path, options);
  return format->identify != NULL ? format->identify (path, options)
                                  : cw_file_identify (path, FALSE);
}

char *
cw_formats_identify_written (const char *path, const CwWriteOptions *options)
{
  const CwFormatClass *format = options != NULL ? cw_formats_find_writer (path, options) : NULL;
  if (format == NULL || format->identify == NULL)
    return cw_file_identify (path, TRUE);

  CwReadOptions same = { .schema = options->schema, .table = options->table };
  return options->table != NULL ? format->identify (path, &same) : NULL;
}
