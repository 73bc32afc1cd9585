#include "config.h"

#include "formats/workbook/xls/cw-compound-file.h"

#include <glib/gi18n-lib.h>
#include <gsf/gsf-input-impl.h>
#include <gsf/gsf.h>
#include <pthread.h>
#include <unistd.h>

#include "cw-error.h"

#define SECTOR_BYTES 512
#define BYTES_FOR_TABLE_SECTOR 65536 /* that one sector of the allocation table describes */
#define MOST_STREAMS 10000

/* The file as libgsf reads it. Its own inputs will not do: it refuses a last sector that is not
 * filled up, which some programs write, and it recurses once for each entry of the directory. */
typedef GsfInputClass CwSectorsClass;
typedef struct
{
  GsfInput parent_instance;
  int fd;
  gint64 file_size;
  gint64 n_reads_left;
  guint8 sector[4096];
} CwSectors;

GType cw_sectors_get_type (void);
G_DEFINE_FINAL_TYPE (CwSectors, cw_sectors, GSF_INPUT_TYPE)

static const guint8 *
read_cb (GsfInput *input, size_t len, guint8 *buffer)
{
  CwSectors *self = (CwSectors *) input;
  if (self->n_reads_left-- <= 0 || (buffer == NULL && len > sizeof self->sector))
    return NULL;
  buffer = buffer != NULL ? buffer : self->sector;
  gssize n_read = pread (self->fd, buffer, len, input->cur_offset);
  if (n_read < 0 || ((gsize) n_read < len && input->cur_offset + n_read != self->file_size))
    return NULL;
  memset (buffer + n_read, 0, len - n_read);
  return buffer;
}

static gboolean
seek_cb (GsfInput *input, gsf_off_t offset, GSeekType whence)
{
  return FALSE;
}

static void
cw_sectors_class_init (CwSectorsClass *class)
{
  class->Read = read_cb;
  class->Seek = seek_cb;
}

static void
cw_sectors_init (CwSectors *self)
{
}

static gboolean
fail_damaged (const CwPackage *package, GError **error)
{
  return cw_package_fail_damaged (package, NULL, _ ("it is cut short, or parts of it are missing"),
                                  error);
}

static int
find_stream (GsfInfile *root, const char *name)
{
  int index = gsf_infile_num_children (root) - 1;
  for (; index >= 0; index--)
    {
      const char *other = gsf_infile_name_by_index (root, index);
      if (other != NULL && g_ascii_strcasecmp (name, other) == 0)
        break;
    }
  return index;
}

static GsfInput *
open_stream (const CwPackage *package, CwSectors *file, GError **error)
{
  gint64 size = file->file_size;
  gsf_input_set_size (GSF_INPUT (file), (size + SECTOR_BYTES - 1) / SECTOR_BYTES * SECTOR_BYTES);
  file->n_reads_left = size / BYTES_FOR_TABLE_SECTOR + MOST_STREAMS;
  g_autoptr (GObject) root = (GObject *) gsf_infile_msole_new (GSF_INPUT (file), NULL);
  if (root == NULL || file->n_reads_left < 0)
    {
      fail_damaged (package, error);
      return NULL;
    }
  file->n_reads_left = G_MAXINT64;

  /* A file that is saved for both Excel 97 and 95 has both. */
  int index = find_stream (GSF_INFILE (root), "Workbook");
  index = index >= 0 ? index : find_stream (GSF_INFILE (root), "Book");
  GsfInput *stream = index >= 0 ? gsf_infile_child_by_index (GSF_INFILE (root), index) : NULL;
  if (index < 0 && find_stream (GSF_INFILE (root), "EncryptedPackage") >= 0)
    cw_package_fail_encrypted (package, error);
  else if (index < 0)
    cw_fail (error, CW_ERROR_FILE, "path",
             _ ("%s is another kind of Office file, or a damaged workbook. Choose another file."),
             package->name);
  else if (stream == NULL)
    fail_damaged (package, error);
  return stream;
}

static GBytes *
read_stream (const CwPackage *package, GsfInput *stream, GCancellable *cancellable, GError **error)
{
  gsize size = MIN (gsf_input_size (stream), package->opened.size);
  g_autofree guint8 *bytes = g_malloc (size);
  for (gsize at = 0; at < size; at += CW_MIB)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        (gsf_input_read (stream, MIN (size - at, CW_MIB), bytes + at) == NULL &&
         !fail_damaged (package, error)))
      return NULL;
  return cw_package_check_unchanged (package, error)
             ? g_bytes_new_take (g_steal_pointer (&bytes), size)
             : NULL;
}

static GBytes *
read_workbook (const CwPackage *package, GCancellable *cancellable, GError **error)
{
  g_autoptr (GObject) input = g_object_new (cw_sectors_get_type (), NULL);
  CwSectors *file = (CwSectors *) input;
  file->fd = package->fd;
  file->file_size = package->opened.size;
  file->n_reads_left = G_MAXINT64;
  gsf_input_set_size (GSF_INPUT (file), file->file_size);

  char start[4];
  if (pread (package->fd, start, sizeof start, 0) == sizeof start &&
      memcmp (start, CW_COMPOUND_FILE_MAGIC, sizeof start) != 0)
    return read_stream (package, GSF_INPUT (file), cancellable, error);
  g_autoptr (GObject) stream = (GObject *) open_stream (package, file, error);
  return stream != NULL ? read_stream (package, GSF_INPUT (stream), cancellable, error) : NULL;
}

/* libgsf logs or prints what it finds wrong with a file, besides failing, and some of that has no
 * domain. So its messages are known by their thread. */
static _Thread_local gboolean in_libgsf;
static GPrintFunc usual_printer; /* (atomic) (nullable) */

static void
print_cb (const char *text)
{
  GPrintFunc printer = g_atomic_pointer_get (&usual_printer);
  if (!in_libgsf && printer != NULL)
    printer (text);
  else if (!in_libgsf)
    fputs (text, stderr);
}

static void
log_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (!in_libgsf)
    g_log_default_handler (domain, level, message, NULL);
}

static gboolean
is_fatal_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return !in_libgsf;
}

GBytes *
cw_compound_file_read_workbook (const CwPackage *package, GCancellable *cancellable, GError **error)
{
  /* The handlers are the whole process's, and libgsf registers its types without a lock. */
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock (&lock);
  g_atomic_pointer_set (&usual_printer, g_set_printerr_handler (print_cb));
  static const char *const domains[] = { NULL, "libgsf", "libgsf:msole" };
  guint handlers[G_N_ELEMENTS (domains)];
  for (guint i = 0; i < G_N_ELEMENTS (domains); i++)
    handlers[i] = g_log_set_handler (
        domains[i], G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_cb, NULL);

  /* Nothing else keeps a damaged file from ending a process in which warnings are fatal. */
  g_test_log_set_fatal_handler (is_fatal_cb, NULL);
  in_libgsf = TRUE;
  GBytes *records = read_workbook (package, cancellable, error);
  in_libgsf = FALSE;
  g_set_printerr_handler (usual_printer);
  for (guint i = 0; i < G_N_ELEMENTS (domains); i++)
    g_log_remove_handler (domains[i], handlers[i]);
  pthread_mutex_unlock (&lock);
  return records;
}
