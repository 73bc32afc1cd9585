#include "formats/workbook/package/cw-stretch.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct
{
  int fd;
  CwPacked bytes;
  guint64 position;
  gboolean is_archive;
  FILE *rewritten; /* (nullable): where the archive's new version goes */
  zip_error_t error;
} Stretch;

static zip_int64_t
check_call (Stretch *stretch, zip_int64_t result)
{
  if (result < 0)
    zip_error_set (&stretch->error, ZIP_ER_WRITE, errno);
  return result;
}

static zip_int64_t
stat_stretch (const Stretch *stretch, zip_stat_t *status)
{
  zip_stat_init (status);
  status->valid = ZIP_STAT_SIZE;
  status->size = stretch->bytes.size;
  if (!stretch->is_archive)
    {
      status->valid |= ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_CRC;
      status->comp_size = stretch->bytes.packed_size;
      status->comp_method = ZIP_CM_DEFLATE;
      status->crc = stretch->bytes.crc;
    }
  return sizeof *status;
}

static zip_int64_t
stretch_cb (void *state, void *data, zip_uint64_t len, zip_source_cmd_t command)
{
  Stretch *stretch = state;
  const zip_source_args_seek_t *seek = data;
  zip_int64_t result = 0;
  switch (command)
    {
    case ZIP_SOURCE_OPEN:
      stretch->position = 0;
      return 0;
    case ZIP_SOURCE_READ:
      result = pread (stretch->fd, data, MIN (len, stretch->bytes.packed_size - stretch->position),
                      (off_t) (stretch->bytes.offset + stretch->position));
      stretch->position += MAX (result, 0);
      return check_call (stretch, result);
    case ZIP_SOURCE_SEEK:
      result = zip_source_seek_compute_offset (stretch->position, stretch->bytes.packed_size, data,
                                               len, &stretch->error);
      stretch->position = MAX (result, 0);
      return MIN (result, 0);
    case ZIP_SOURCE_TELL:
      return (zip_int64_t) stretch->position;
    case ZIP_SOURCE_STAT:
      return stat_stretch (stretch, data);
    case ZIP_SOURCE_WRITE:
      return check_call (stretch,
                         fwrite (data, 1, len, stretch->rewritten) == len ? (zip_int64_t) len : -1);
    case ZIP_SOURCE_SEEK_WRITE:
      return check_call (stretch, fseeko (stretch->rewritten, seek->offset, seek->whence));
    case ZIP_SOURCE_TELL_WRITE:
      return check_call (stretch, ftello (stretch->rewritten));
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data (&stretch->error, data, len);
    case ZIP_SOURCE_FREE:
      g_free (stretch);
      return 0;
    case ZIP_SOURCE_SUPPORTS:
      return stretch->rewritten != NULL ? ZIP_SOURCE_SUPPORTS_WRITABLE
             : stretch->is_archive      ? ZIP_SOURCE_SUPPORTS_SEEKABLE
                                        : ZIP_SOURCE_SUPPORTS_READABLE;
    default:
      return 0;
    }
}

static zip_source_t *
new_source (Stretch stretch)
{
  return zip_source_function_create (stretch_cb, g_memdup2 (&stretch, sizeof stretch), NULL);
}

zip_source_t *
cw_stretch_new_part (int fd, CwPacked bytes)
{
  return new_source ((Stretch){ fd, bytes });
}

zip_t *
cw_stretch_open_archive (int fd, FILE *rewritten)
{
  struct stat status;
  guint64 size = fstat (fd, &status) == 0 ? status.st_size : 0;
  zip_source_t *source = new_source ((Stretch){ fd, { 0, size, size }, 0, TRUE, rewritten });
  zip_t *zip = zip_open_from_source (source, rewritten == NULL ? ZIP_RDONLY : 0, NULL);
  if (zip == NULL)
    zip_source_free (source);
  return zip;
}
