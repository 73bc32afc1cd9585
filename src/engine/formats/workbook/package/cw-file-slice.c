#include "formats/workbook/package/cw-file-slice.h"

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
} FileSlice;

static zip_int64_t
check_call (FileSlice *slice, zip_int64_t result)
{
  if (result < 0)
    zip_error_set (&slice->error, ZIP_ER_WRITE, errno);
  return result;
}

static zip_int64_t
stat_slice (const FileSlice *slice, zip_stat_t *status)
{
  zip_stat_init (status);
  status->valid = ZIP_STAT_SIZE;
  status->size = slice->bytes.size;
  if (!slice->is_archive)
    {
      status->valid |= ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_CRC;
      status->comp_size = slice->bytes.packed_size;
      status->comp_method = ZIP_CM_DEFLATE;
      status->crc = slice->bytes.crc;
    }
  return sizeof *status;
}

static zip_int64_t
slice_cb (void *state, void *data, zip_uint64_t len, zip_source_cmd_t command)
{
  FileSlice *slice = state;
  const zip_source_args_seek_t *seek = data;
  zip_int64_t result = 0;
  switch (command)
    {
    case ZIP_SOURCE_OPEN:
      slice->position = 0;
      return 0;
    case ZIP_SOURCE_READ:
      result = pread (slice->fd, data, MIN (len, slice->bytes.packed_size - slice->position),
                      (off_t) (slice->bytes.offset + slice->position));
      slice->position += MAX (result, 0);
      return check_call (slice, result);
    case ZIP_SOURCE_SEEK:
      result = zip_source_seek_compute_offset (slice->position, slice->bytes.packed_size, data, len,
                                               &slice->error);
      slice->position = MAX (result, 0);
      return MIN (result, 0);
    case ZIP_SOURCE_TELL:
      return (zip_int64_t) slice->position;
    case ZIP_SOURCE_STAT:
      return stat_slice (slice, data);
    case ZIP_SOURCE_WRITE:
      return check_call (slice,
                         fwrite (data, 1, len, slice->rewritten) == len ? (zip_int64_t) len : -1);
    case ZIP_SOURCE_SEEK_WRITE:
      return check_call (slice, fseeko (slice->rewritten, seek->offset, seek->whence));
    case ZIP_SOURCE_TELL_WRITE:
      return check_call (slice, ftello (slice->rewritten));
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data (&slice->error, data, len);
    case ZIP_SOURCE_FREE:
      g_free (slice);
      return 0;
    case ZIP_SOURCE_SUPPORTS:
      return slice->rewritten != NULL ? ZIP_SOURCE_SUPPORTS_WRITABLE
             : slice->is_archive      ? ZIP_SOURCE_SUPPORTS_SEEKABLE
                                      : ZIP_SOURCE_SUPPORTS_READABLE;
    default:
      return 0;
    }
}

static zip_source_t *
new_source (FileSlice slice)
{
  return zip_source_function_create (slice_cb, g_memdup2 (&slice, sizeof slice), NULL);
}

zip_source_t *
cw_file_slice_new_part (int fd, CwPacked bytes)
{
  return new_source ((FileSlice){ fd, bytes });
}

zip_t *
cw_file_slice_open_archive (int fd, FILE *rewritten)
{
  struct stat status;
  guint64 size = fstat (fd, &status) == 0 ? status.st_size : 0;
  zip_source_t *source = new_source ((FileSlice){ fd, { 0, size, size }, 0, TRUE, rewritten });
  zip_t *zip = zip_open_from_source (source, rewritten == NULL ? ZIP_RDONLY : 0, NULL);
  if (zip == NULL)
    zip_source_free (source);
  return zip;
}
