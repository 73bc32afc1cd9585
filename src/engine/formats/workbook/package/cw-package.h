#pragma once

#include <gio/gio.h>

#include "cw-limits.h"
#include "io/bytes/cw-file-stamp.h"

/* Unpacked sizes. A part that is kept in memory has a lower limit than one that streams. */
#define CW_MAX_STREAMED_PART_BYTES ((guint64) 4096 * CW_MIB)
#define CW_MAX_SHARED_STRINGS_BYTES ((guint64) 512 * CW_MIB)
#define CW_MAX_SMALL_PART_BYTES ((guint64) 64 * CW_MIB)

/* From here on it pays to work on a part beside another. */
#define CW_LARGE_PART_BYTES ((guint64) 4 * CW_MIB)

/* How many times a part that is not small may grow as it is unpacked. */
#define CW_MAX_UNPACKING_RATIO 400

/* A workbook's file, and the zip archive that most are. It has no lock, and is for one thread at a
 * time. Only an open member of over CW_LARGE_PART_BYTES can be read while another thread uses the
 * rest. */
typedef struct
{
  char *name; /* of the file, for messages */
  int fd;
  CwFileStamp opened;

  /*< private >*/
  struct zip *zip;
  GHashTable *indexes; /* a part's plain name → its index + 1 */
  GHashTable *kept;    /* a part's name → CwUnpacked */
} CwPackage;

/* One of its parts, being unpacked. */
typedef struct _CwMember CwMember;

CwPackage *cw_package_open (const char *path, GError **error);

/* The same in two steps, for a file that may be no archive. Between them a package has no parts. */
CwPackage *cw_package_open_file (const char *path, GError **error);
gboolean cw_package_open_archive (CwPackage *package, GError **error);

/* Takes over @fd, which is -1 where errno says why. Messages call the file @name. */
CwPackage *cw_package_open_fd (int fd, const char *name, GError **error);
void cw_package_free (CwPackage *package);

/* Fails where the file has been written to since it was opened. */
gboolean cw_package_check_unchanged (const CwPackage *package, GError **error);

/* Case and the kind of slash do not count. Returns the part's index in the archive, or -1. */
gint64 cw_package_find (const CwPackage *package, const char *part);
guint64 cw_package_get_part_size (CwPackage *package, const char *part);

/* Returns: (transfer container) (element-type utf8) */
GPtrArray *cw_package_list_parts (CwPackage *package);

/* The errors that any reader of a package may meet. All return FALSE. */
gboolean cw_package_fail_damaged (const CwPackage *package, const char *part, const char *detail,
                                  GError **error);
gboolean cw_package_fail_too_big (const CwPackage *package, const char *part, guint64 limit,
                                  GError **error);
gboolean cw_package_fail_encrypted (const CwPackage *package, GError **error);
gboolean cw_package_fail_no_archive (const CwPackage *package, GError **error);
gboolean cw_package_fail_no_workbook (const CwPackage *package, GError **error);

/* Says that the (nullable) @part will be read several times, though by one thread at a time, so
 * that a large one is unpacked only once. No member may be read during this call. */
void cw_package_keep_unpacked (CwPackage *package, const char *part);

/* Refuses a part that unpacks to more than @limit bytes, before it unpacks any. */
CwMember *cw_member_open (CwPackage *package, const char *part, guint64 limit, GError **error);
void cw_member_free (CwMember *member);

/* Returns the number of bytes read: 0 at the end, where the checksum is right; -1 on an error. */
gssize cw_member_read (CwMember *member, char *buffer, gsize len, GError **error);

/* The share of the part that has been read, from 0 to 1. */
double cw_member_get_progress (const CwMember *member);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPackage, cw_package_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwMember, cw_member_free)
