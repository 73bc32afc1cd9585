#include "config.h"

#include "formats/workbook/package/cw-package.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "cw-error.h"
#include "formats/workbook/package/cw-file-slice.h"
#include "formats/workbook/package/cw-read-ahead.h"
#include "formats/workbook/package/cw-unpacked.h"
#include "io/bytes/cw-input.h"

/* A reader that has come this far is likely to go on, and a thread then unpacks for it. */
#define READ_AHEAD_FROM CW_MIB

/* The temporary folder may be in memory. */
#define MOST_BYTES_TO_KEEP ((guint64) 256 * CW_MIB)

struct _CwMember
{
  CwPackage *package;
  char *part;
  zip_file_t *file;
  guint64 size;
  zip_t *zip; /* (nullable): a large part's own, since two threads cannot share an archive */
  guint64 position;
  CwReadAhead *ahead; /* (nullable) */
};

gboolean
cw_package_fail_damaged (const CwPackage *package, const char *part, const char *detail,
                         GError **error)
{
  if (!cw_package_check_unchanged (package, error))
    return FALSE;
  g_autofree char *raw = part != NULL ? g_strconcat (part, ": ", detail, NULL) : g_strdup (detail);
  g_autofree char *cause = g_utf8_make_valid (raw, -1);
  return cw_fail (
      error, CW_ERROR_FILE, "path",
      _ ("The workbook %s is damaged (%s). Use another copy, or open it in a spreadsheet program and save it again."),
      package->name, cause);
}

gboolean
cw_package_fail_too_big (const CwPackage *package, const char *part, guint64 limit, GError **error)
{
  g_autofree char *size = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);
  return cw_fail (
      error, CW_ERROR_LIMIT, "path",
      _ ("The workbook %s is too large: its part %s unpacks past the limit of %s. Save the sheet as CSV."),
      package->name, part, size);
}

gboolean
cw_package_fail_encrypted (const CwPackage *package, GError **error)
{
  return cw_fail (
      error, CW_ERROR_FILE, "path",
      _ ("%s is a password-protected workbook. Open it in a spreadsheet program, and save a copy without the password."),
      package->name);
}

gboolean
cw_package_fail_no_archive (const CwPackage *package, GError **error)
{
  return cw_package_fail_damaged (package, NULL, _ ("it is cut short, or is no workbook"), error);
}

gboolean
cw_package_fail_no_workbook (const CwPackage *package, GError **error)
{
  return cw_fail (error, CW_ERROR_FILE, "path",
                  _ ("%s is a zip archive, but no workbook. Unpack it, or choose another file."),
                  package->name);
}

static char *
plain_name (const char *part)
{
  return g_strdelimit (g_ascii_strdown (part + strspn (part, "/\\"), -1), "\\", '/');
}

gboolean
cw_package_open_archive (CwPackage *package, GError **error)
{
  /* libzip would take an empty file for an empty archive. */
  package->zip = package->opened.size > 0 ? cw_file_slice_open_archive (package->fd, NULL) : NULL;
  if (package->zip == NULL)
    return cw_package_fail_no_archive (package, error);
  for (gint64 i = zip_get_num_entries (package->zip, 0); i > 0; i--)
    {
      const char *part = zip_get_name (package->zip, i - 1, 0);
      if (part != NULL)
        g_hash_table_insert (package->indexes, plain_name (part), GSIZE_TO_POINTER (i));
    }
  return TRUE;
}

static CwPackage *
new_package (int fd, const char *name, GError **error)
{
  int code = errno;
  g_autoptr (CwPackage) package = g_new0 (CwPackage, 1);
  package->name = g_strdup (name);
  package->indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  package->kept =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cw_unpacked_free);
  package->fd = fd;
  package->opened = cw_file_stamp_get (fd);

  struct stat status;
  if (fd < 0 && code == ENOENT)
    cw_fail_missing_file (name, error);
  else if (fd < 0 || fstat (fd, &status) != 0)
    cw_fail_to_read (name, g_strerror (fd < 0 ? code : errno), error);
  else if (!S_ISREG (status.st_mode))
    cw_fail (error, CW_ERROR_FILE, "path",
             _ ("A workbook cannot be read from a pipe or a device. Save it as a file first."));
  else
    return g_steal_pointer (&package);
  return NULL;
}

CwPackage *
cw_package_open_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  return new_package (
      open (g_str_equal (path, "-") ? "/dev/stdin" : path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), name,
      error);
}

static CwPackage *
with_archive (CwPackage *package, GError **error)
{
  if (package != NULL && !cw_package_open_archive (package, error))
    g_clear_pointer (&package, cw_package_free);
  return package;
}

CwPackage *
cw_package_open (const char *path, GError **error)
{
  return with_archive (cw_package_open_file (path, error), error);
}

CwPackage *
cw_package_open_fd (int fd, const char *name, GError **error)
{
  return with_archive (new_package (fd, name, error), error);
}

void
cw_package_free (CwPackage *package)
{
  g_clear_pointer (&package->zip, zip_discard);
  if (package->fd >= 0)
    close (package->fd);
  g_hash_table_unref (package->indexes);
  g_hash_table_unref (package->kept);
  g_free (package->name);
  g_free (package);
}

gboolean
cw_package_check_unchanged (const CwPackage *package, GError **error)
{
  return cw_file_stamp_check (package->opened, package->fd, package->name, error);
}

gint64
cw_package_find (const CwPackage *package, const char *part)
{
  g_autofree char *name = plain_name (part);
  return (gint64) GPOINTER_TO_SIZE (g_hash_table_lookup (package->indexes, name)) - 1;
}

GPtrArray *
cw_package_list_parts (CwPackage *package)
{
  GPtrArray *parts = g_ptr_array_new ();
  for (gint64 i = 0; i < zip_get_num_entries (package->zip, 0); i++)
    {
      const char *part = zip_get_name (package->zip, i, 0);
      if (part != NULL)
        g_ptr_array_add (parts, (gpointer) part);
    }
  return parts;
}

static gboolean
stat_part (CwPackage *package, const char *part, zip_stat_t *status)
{
  gint64 index = cw_package_find (package, part);
  return index >= 0 && zip_stat_index (package->zip, index, 0, status) == 0;
}

guint64
cw_package_get_part_size (CwPackage *package, const char *part)
{
  zip_stat_t status;
  return stat_part (package, part, &status) ? status.size : 0;
}

void
cw_package_keep_unpacked (CwPackage *package, const char *part)
{
  guint64 size = part != NULL ? cw_package_get_part_size (package, part) : 0;
  if (size > CW_LARGE_PART_BYTES && size <= MOST_BYTES_TO_KEEP &&
      !g_hash_table_contains (package->kept, part))
    g_hash_table_insert (package->kept, g_strdup (part), cw_unpacked_new ());
}

static gboolean
check_part (CwPackage *package, const char *part, guint64 limit, zip_stat_t *status, GError **error)
{
  if (!stat_part (package, part, status))
    return cw_package_fail_damaged (package, part, _ ("this part is missing"), error);
  if (status->encryption_method != ZIP_EM_NONE)
    return cw_package_fail_encrypted (package, error);
  guint64 packed = MIN (status->comp_size, (guint64) package->opened.size);
  limit = MIN (limit, MAX (CW_MAX_SMALL_PART_BYTES, packed * CW_MAX_UNPACKING_RATIO));
  return status->size <= limit || cw_package_fail_too_big (package, part, limit, error);
}

CwMember *
cw_member_open (CwPackage *package, const char *part, guint64 limit, GError **error)
{
  zip_stat_t status = { 0 };
  if (!check_part (package, part, limit, &status, error))
    return NULL;
  g_autoptr (CwMember) member = g_new (CwMember, 1);
  *member = (CwMember){ package, g_strdup (part), .size = status.size };
  zip_t *zip = package->zip;
  if (status.size >= READ_AHEAD_FROM)
    zip = member->zip = cw_file_slice_open_archive (package->fd, NULL);
  if (zip == NULL)
    cw_package_fail_no_archive (package, error);
  else if ((member->file = zip_fopen_index (zip, status.index, 0)) == NULL)
    cw_package_fail_damaged (package, part, zip_strerror (zip), error);
  return member->file != NULL ? g_steal_pointer (&member) : NULL;
}

void
cw_member_free (CwMember *member)
{
  g_clear_pointer (&member->ahead, cw_read_ahead_free);
  g_clear_pointer (&member->file, zip_fclose);
  g_clear_pointer (&member->zip, zip_discard);
  g_free (member->part);
  g_free (member);
}

static gssize
unpack_cb (gpointer file, char *buffer, gsize len)
{
  return zip_fread (file, buffer, len);
}

static gssize
read_from_archive (CwMember *member, char *buffer, gsize len, GError **error)
{
  if (member->ahead == NULL && member->position >= READ_AHEAD_FROM)
    member->ahead = cw_read_ahead_new (unpack_cb, member->file);
  gssize n_read = member->ahead != NULL ? cw_read_ahead_read (member->ahead, buffer, len)
                                        : zip_fread (member->file, buffer, len);

  /* The limits were checked against the size that the archive states, which libzip trusts. */
  if (n_read < 0 || member->position + n_read > member->size)
    {
      cw_package_fail_damaged (member->package, member->part,
                               n_read < 0 ? zip_file_strerror (member->file)
                                          : _ ("it is larger than the archive says"),
                               error);
      return -1;
    }
  return n_read > 0 || cw_package_check_unchanged (member->package, error) ? n_read : -1;
}

gssize
cw_member_read (CwMember *member, char *buffer, gsize len, GError **error)
{
  CwUnpacked *kept = g_hash_table_lookup (member->package->kept, member->part);
  guint64 offset = member->position;
  gboolean is_kept = kept != NULL && cw_unpacked_has_rest (kept, offset);
  gssize n_read = is_kept ? cw_unpacked_read (kept, offset, buffer, len, error)
                          : read_from_archive (member, buffer, len, error);
  if (kept != NULL && n_read >= 0)
    cw_unpacked_add (kept, offset, buffer, n_read);
  member->position += MAX (n_read, 0);
  return n_read;
}

double
cw_member_get_progress (const CwMember *member)
{
  return (double) member->position / (double) MAX (member->size, 1);
}
