#include "io/bytes/cw-audience.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "io/bytes/cw-address.h"

typedef struct
{
  struct posix_acl_xattr_header header;
  struct posix_acl_xattr_entry entries[XATTR_SIZE_MAX / sizeof (struct posix_acl_xattr_entry)];
} AccessList;

/* Only the right to read matters here. With an access list, the mode's group bits are just a mask,
 * and the list may shut somebody out of a file that all others can read. */
static guint
hash_access_list (const char *path, gboolean *shuts_out)
{
  g_autofree AccessList *list = g_new (AccessList, 1);
  gssize len = getxattr (path, "system.posix_acl_access", list, XATTR_SIZE_MAX);
  guint hash = 0;
  for (gssize i = 0; i < len / (gssize) sizeof *list->entries; i++)
    {
      guint tag = GUINT16_FROM_LE (list->entries[i].e_tag);
      gboolean reads = (GUINT16_FROM_LE (list->entries[i].e_perm) & ACL_READ) != 0;
      if (tag != ACL_USER && tag != ACL_GROUP && tag != ACL_GROUP_OBJ)
        continue;
      hash = (hash * 65599 + list->entries[i].e_id) * 65599 + tag + reads;
      *shuts_out |= !reads;
    }
  return hash;
}

static CwAudience
find_audience (const char *path, const struct stat *status)
{
  gboolean shuts_out = FALSE;
  guint hash = hash_access_list (path, &shuts_out);

  /* Whoever may enter a folder can open the files in it by name, even if they cannot list it. */
  mode_t open_to = S_ISDIR (status->st_mode) ? status->st_mode << 2 : status->st_mode;
  if (!(open_to & S_IRGRP))
    return CW_AUDIENCE_OWNER;
  return (open_to & S_IROTH) && !shuts_out ? CW_AUDIENCE_ANYONE
                                           : (CwAudience){ CW_REACH_GROUP, status->st_gid, hash };
}

void
cw_audience_narrow (CwAudience *audience, const char *path)
{
  const char *file = g_str_equal (path, "-") ? "/dev/stdin" : path;
  struct stat status;
  CwAudience own = CW_AUDIENCE_ANYONE;
  if (cw_path_is_address (path))
    own = CW_AUDIENCE_OWNER;
  else if (stat (file, &status) == 0 && (S_ISREG (status.st_mode) || S_ISDIR (status.st_mode)))
    own = find_audience (file, &status);

  if (own.reach > audience->reach)
    *audience = own;
  else if (own.reach == CW_REACH_GROUP &&
           (own.group != audience->group || own.list_hash != audience->list_hash))
    *audience = CW_AUDIENCE_OWNER;
}

static const mode_t modes[] = {
  [CW_REACH_ANYONE] = 0777,
  [CW_REACH_GROUP] = 0770,
  [CW_REACH_OWNER] = 0700,
};

/* A new file gets its creator's group and its folder's access list, which may admit others. */
static void
keep_to_group (CwAudience audience, int fd)
{
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  struct stat status = { 0 };
  if (audience.reach != CW_REACH_GROUP || fstat (fd, &status) != 0)
    return;
  if (hash_access_list (path, &(gboolean){ FALSE }) != audience.list_hash ||
      (status.st_gid != audience.group && fchown (fd, (uid_t) -1, audience.group) != 0))
    fchmod (fd, status.st_mode & S_IRWXU);
}

int
cw_audience_create_file (CwAudience audience, const char *path, int flags)
{
  int fd = open (path, flags | O_CLOEXEC, modes[audience.reach] & 0666);
  if (fd >= 0)
    keep_to_group (audience, fd);
  return fd;
}

int
cw_audience_create_folder (CwAudience audience, const char *path)
{
  if (mkdir (path, modes[audience.reach]) != 0)
    return -1;
  int fd = open (path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (fd >= 0)
    {
      keep_to_group (audience, fd);
      close (fd);
    }
  return 0;
}
