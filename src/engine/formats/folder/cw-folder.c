#include "config.h"

#include "formats/folder/cw-folder.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/bytes/cw-encoding-samples.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-file-stamp.h"
#include "io/bytes/cw-input.h"
#include "io/cw-source-part.h"

typedef struct
{
  CwSource source;
  CwSourceNeeds needs;
  CwSource *first;
  gboolean is_folder; /* and no single file */
} Folder;

static gboolean
is_folder (const char *path)
{
  return !g_str_equal (path, "-") && g_file_test (path, G_FILE_TEST_IS_DIR);
}

static gboolean
takes (const CwFormatQuery *query)
{
  return query->purpose == CW_FORMAT_TO_READ &&
         (query->has_source_column || is_folder (query->path));
}

static CwReadOptions
get_file_options (const CwReadOptions *options)
{
  CwReadOptions own = *options;
  own.source_column = NULL;
  return own;
}

static char *
fold_name (const char *name)
{
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *composed = g_utf8_normalize (shown, -1, G_NORMALIZE_NFC);
  return g_utf8_casefold (composed, -1);
}

/* Numbers count as numbers, so that 2.csv comes before 10.csv, and the locale plays no part. */
static int
compare_paths (gconstpointer a, gconstpointer b)
{
  const char *one = *(char *const *) a, *other = *(char *const *) b;
  g_autofree char *one_folded = fold_name (strrchr (one, '/'));
  g_autofree char *other_folded = fold_name (strrchr (other, '/'));
  int order = strverscmp (one_folded, other_folded);
  return order != 0 ? order : strcmp (one, other);
}

static const char *
get_pattern (const CwReadOptions *options)
{
  return options->pattern != NULL ? options->pattern : CW_DEFAULT_PATTERN;
}

static gboolean
would_list (const CwReadOptions *options, const char *name)
{
  g_autofree char *pattern = fold_name (get_pattern (options));
  g_autofree char *folded = fold_name (name);
  return name[0] != '.' && !g_str_has_prefix (name, "~$") &&
         !g_str_has_suffix (folded, ".crosswalk") && g_pattern_match_simple (pattern, folded);
}

/* A link that leads nowhere counts, so that opening it reports the error. */
static gboolean
may_be_data (const char *path)
{
  struct stat status;
  return stat (path, &status) != 0 || S_ISREG (status.st_mode);
}

static GPtrArray *
list_files (const char *path, const CwReadOptions *options, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  if (!is_folder (path))
    {
      g_ptr_array_add (paths, g_strdup (path));
      return g_steal_pointer (&paths);
    }

  g_autofree char *shown = g_filename_display_name (path);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GDir) folder = g_dir_open (path, 0, &cause);
  if (folder == NULL)
    {
      cw_fail_to_read (shown, cause->message, error);
      return NULL;
    }
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *file = g_build_filename (path, name, NULL);
      if (would_list (options, name) && may_be_data (file))
        g_ptr_array_add (paths, g_steal_pointer (&file));
    }
  g_ptr_array_sort (paths, compare_paths);
  if (paths->len > 0)
    return g_steal_pointer (&paths);
  cw_fail (error, CW_ERROR_FILE, "pattern",
           _ ("No file in %s fits “%s”. Change “%s”, or choose another folder."), shown,
           get_pattern (options), cw_key_label ("pattern"));
  return NULL;
}

static gboolean
refuse_column (const CwSource *with, const CwSource *without, guint column, GError **error)
{
  return cw_fail (
      error, CW_ERROR_FILE, "pattern",
      _ ("%s has the column “%s”, and %s does not. The files of a folder need the same columns: mend one, or leave it out with “%s”."),
      with->origin.name, with->schema->columns[column].name, without->origin.name,
      cw_key_label ("pattern"));
}

static gboolean
match_columns (const Folder *self, CwSourcePart *part, GError **error)
{
  const CwSchema *first = self->first->schema, *own = part->source->schema;
  g_autofree gboolean *taken = g_new0 (gboolean, own->n_columns);
  part->columns = g_new (int, first->n_columns + 1);
  part->columns[first->n_columns] = -1;
  for (guint i = 0; i < first->n_columns; i++)
    {
      int column = part->columns[i] = cw_schema_find (own, first->columns[i].name);
      if (column < 0 || taken[column])
        return refuse_column (self->first, part->source, i, error);
      taken[column] = TRUE;
    }
  for (guint column = 0; column < own->n_columns; column++)
    if (!taken[column])
      return refuse_column (part->source, self->first, column, error);
  return TRUE;
}

/* Every file is read in the first one's notation. */
static gboolean
match_date_system (const Folder *self, const CwSource *file, GError **error)
{
  const CwNotation *first = &self->first->schema->notation;
  return !first->serial_dates || first->from_1904 == file->schema->notation.from_1904 ||
         cw_fail (
             error, CW_ERROR_FILE, "serial_dates",
             _ ("%s and %s count their days from different years, 1900 and 1904. Read them apart, or give their day numbers a date format and turn “%s” off."),
             self->first->origin.name, file->origin.name, cw_key_label ("serial_dates"));
}

/* Most encodings take any bytes, so a file in UTF-8 among the others would be garbled unnoticed. */
static gboolean
match_encoding (const Folder *self, const char *path, const CwSource *file,
                GCancellable *cancellable, GError **error)
{
  return !self->is_folder || cw_encoding_is_utf8 (file->encoding) ||
         !cw_file_looks_like_utf8 (path, self->needs.enough_rows > 0, cancellable) ||
         cw_fail (
             error, CW_ERROR_FILE, "pattern",
             _ ("%s is UTF-8 text, but its folder is read as %s. Save all the files in one encoding, or leave it out with “%s”."),
             file->origin.name, file->encoding, cw_key_label ("pattern"));
}

static guint64
measure_file (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 ? status.st_size : 0;
}

static gboolean
open_part (CwSource *source, guint index, CwSourcePart *part, GCancellable *cancellable,
           GError **error)
{
  Folder *self = (Folder *) source;
  const char *path = source->part_paths->pdata[index];
  part->source = index == 0
                     ? self->first
                     : cw_source_open (path, &source->options, &self->needs, cancellable, error);
  if (part->source == NULL)
    return FALSE;
  part->owned = index > 0;
  part->size = source->part_paths->len > 1 ? measure_file (path) : source->size;
  return match_encoding (self, path, part->source, cancellable, error) &&
         match_date_system (self, part->source, error) && match_columns (self, part, error);
}

static void
remark (const CwSource *source, GPtrArray *problems)
{
  cw_source_remark (((const Folder *) source)->first, problems);
}

static void
clear (CwSource *source)
{
  Folder *self = (Folder *) source;
  g_clear_pointer (&self->first, cw_source_free);
  g_strfreev ((GStrv) self->needs.wanted);
}

/* No file has the column of their names. */
static const char *const *
list_wanted (const char *const *wanted, const char *source_column)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autofree char *added = source_column != NULL ? cw_loose_name (source_column) : NULL;
  for (; wanted != NULL && *wanted != NULL; wanted++)
    {
      g_autofree char *loose = cw_loose_name (*wanted);
      if (g_strcmp0 (loose, added) != 0)
        g_strv_builder_add (names, *wanted);
    }
  return (const char *const *) g_strv_builder_end (names);
}

static void
take_after_first (Folder *self)
{
  CwSource *source = &self->source;
  const CwSource *first = self->first;
  gboolean several = source->part_paths->len > 1;
  source->schema = cw_schema_copy (first->schema);
  source->dialect = first->dialect;
  source->has_nulls = first->has_nulls;
  source->encoding = first->encoding;
  source->stamp = several ? cw_stamp_files (source->part_paths) : g_strdup (first->stamp);
  source->size = several ? 0 : first->size;
  for (guint i = 0; several && i < source->part_paths->len; i++)
    source->size += measure_file (source->part_paths->pdata[i]);
}

static CwSource *
open_folder (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
             GCancellable *cancellable, GError **error)
{
  static const CwSourceClass class = { .clear = clear, .remark = remark, .open_part = open_part };
  Folder *self = cw_source_alloc (&class, sizeof (Folder), NULL, options);
  g_autoptr (CwSource) source = &self->source;
  source->options.source_column = NULL; /* each file is read with these */
  self->needs = (CwSourceNeeds){ list_wanted (needs->wanted, options->source_column),
                                 needs->rewindable, needs->enough_rows };
  source->part_paths = list_files (path, options, error);
  if (source->part_paths != NULL)
    self->first = cw_source_open (source->part_paths->pdata[0], &source->options, &self->needs,
                                  cancellable, error);
  if (self->first == NULL)
    return NULL;

  take_after_first (self);
  self->is_folder = is_folder (path);
  if (self->is_folder)
    {
      g_free (source->schema->origin);
      source->schema->origin = g_filename_display_basename (path);
    }
  source->origin.name = g_strdup (source->schema->origin);
  if (options->source_column == NULL)
    return g_steal_pointer (&source);
  if (cw_schema_find (source->schema, options->source_column) >= 0)
    {
      cw_fail (error, CW_ERROR_PROJECT, "source_column",
               _ ("There is already a column “%s”. Set “%s” to another name."),
               options->source_column, cw_key_label ("source_column"));
      return NULL;
    }
  cw_schema_add (source->schema, options->source_column, NULL, CW_VALUE_TEXT);
  return g_steal_pointer (&source);
}

static GStrv
list_tables (const char *path, const CwReadOptions *options, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (GPtrArray) paths = list_files (path, options, error);
  CwReadOptions own = get_file_options (options);
  return paths != NULL ? cw_formats_list_tables (paths->pdata[0], &own, cancellable, error) : NULL;
}

/* A folder's files are known only once it is open. */
static char *
identify (const char *path, const CwReadOptions *options)
{
  CwReadOptions own = get_file_options (options);
  return is_folder (path) ? NULL : cw_formats_identify_read (path, &own);
}

const CwFormatClass cw_folder_format = {
  .keys = CW_KEYS_FOLDER,
  .takes = takes,
  .open = open_folder,
  .list_tables = list_tables,
  .identify = identify,
  .list_files = list_files,
  .would_list = would_list,
};
