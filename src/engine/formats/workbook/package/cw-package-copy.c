/* New parts are packed before libzip sees them: it would write zip64 headers for one whose size it
 * does not know, and some versions of Excel refuse those. */

#include "formats/workbook/package/cw-package-copy.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "formats/workbook/package/cw-file-slice.h"
#include "formats/workbook/package/cw-relations.h"
#include "formats/workbook/package/cw-spool.h"

struct _CwPackageCopy
{
  CwPackage *package;
  GCancellable *cancellable;
  zip_t *zip;
  FILE *parts;
  FILE *archive;
  CwPacker *packer; /* of the part that is being replaced */
  gint64 index;
  GString *contents;
};

CwPackageCopy *
cw_package_copy_new (CwPackage *package, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPackageCopy) copy = g_new (CwPackageCopy, 1);
  *copy = (CwPackageCopy){ package, cancellable, .contents = g_string_new (NULL) };
  copy->parts = cw_spool_open (NULL, error);
  copy->archive = copy->parts != NULL ? cw_spool_open (NULL, error) : NULL;
  if (copy->archive == NULL)
    return NULL;

  copy->zip = cw_file_slice_open_archive (package->fd, copy->archive);
  if (copy->zip != NULL)
    return g_steal_pointer (&copy);
  cw_package_fail_no_archive (package, error);
  return NULL;
}

void
cw_package_copy_free (CwPackageCopy *copy)
{
  g_clear_pointer (&copy->packer, cw_packer_free);
  g_clear_pointer (&copy->zip, zip_discard);
  g_clear_pointer (&copy->parts, fclose);
  g_clear_pointer (&copy->archive, fclose);
  g_string_free (copy->contents, TRUE);
  g_free (copy);
}

GString *
cw_package_copy_begin (CwPackageCopy *copy, const char *part)
{
  copy->index = cw_package_find (copy->package, part);
  copy->packer = cw_packer_new (copy->parts);
  return g_string_truncate (copy->contents, 0);
}

gboolean
cw_package_copy_drain (CwPackageCopy *copy, GError **error)
{
  if (copy->contents->len < CW_PACKER_BLOCK_BYTES)
    return TRUE;
  cw_packer_add (copy->packer, copy->contents);
  return !g_cancellable_set_error_if_cancelled (copy->cancellable, error) &&
         cw_spool_check (copy->parts, error);
}

gboolean
cw_package_copy_end (CwPackageCopy *copy, GError **error)
{
  CwPacked packed = cw_packer_finish (copy->packer, copy->contents);
  g_clear_pointer (&copy->packer, cw_packer_free);
  if (!cw_spool_check (copy->parts, error))
    return FALSE;
  zip_source_t *source = cw_file_slice_new_part (fileno (copy->parts), packed);
  if (zip_file_replace (copy->zip, copy->index, source, 0) == 0)
    return TRUE;
  zip_source_free (source);
  return cw_spool_fail (zip_strerror (copy->zip), error);
}

gboolean
cw_package_copy_patch (CwPackageCopy *copy, const char *part, const CwXmlHandlers *handlers,
                       gpointer data, GError **error)
{
  g_autoptr (CwXml) xml =
      cw_xml_open (copy->package, part, CW_MAX_SMALL_PART_BYTES, handlers, data, error);
  if (xml == NULL)
    return FALSE;
  cw_xml_copy_to (xml, cw_package_copy_begin (copy, part));
  if (!cw_xml_finish (xml, copy->cancellable, error))
    return FALSE;
  if (cw_xml_is_changed (xml))
    return cw_package_copy_end (copy, error);
  g_clear_pointer (&copy->packer, cw_packer_free);
  return TRUE;
}

static void
drop_relation_cb (CwXml *xml, const char *name, const char **attributes, gpointer ids)
{
  const char *id = cw_xml_attribute (attributes, "Id");
  if (id != NULL && g_hash_table_contains (ids, id))
    cw_xml_drop_element (xml);
}

gboolean
cw_package_copy_drop_relations (CwPackageCopy *copy, const char *part, GHashTable *ids,
                                GError **error)
{
  static const CwXmlHandlers handlers = { drop_relation_cb };
  g_autofree char *list = cw_relations_get_part (part);
  return g_hash_table_size (ids) == 0 || cw_package_copy_patch (copy, list, &handlers, ids, error);
}

gboolean
cw_package_copy_remove (CwPackageCopy *copy, const char *part, const char *type, GError **error)
{
  g_autoptr (GArray) relations = cw_relations_read (copy->package, part, type, error);
  if (relations == NULL)
    return FALSE;

  for (guint i = 0; i < relations->len; i++)
    {
      gint64 index =
          cw_package_find (copy->package, g_array_index (relations, CwRelation, i).target);
      if (index >= 0)
        zip_delete (copy->zip, index);
    }
  g_autoptr (GHashTable) ids = cw_relations_index (relations);
  return cw_package_copy_drop_relations (copy, part, ids, error);
}

gboolean
cw_package_copy_has_removed (const CwPackageCopy *copy, const char *part)
{
  gint64 index = cw_package_find (copy->package, part);
  return index >= 0 && zip_get_name (copy->zip, index, 0) == NULL;
}

/* Returns the file that holds the copy, or -1. */
static int
put_together (CwPackageCopy *copy, GError **error)
{
  if (copy->zip != NULL && zip_close (copy->zip) != 0)
    {
      if (cw_spool_check (copy->archive, error))
        cw_package_fail_damaged (copy->package, NULL, zip_strerror (copy->zip), error);
      return -1;
    }
  copy->zip = NULL;
  if (!cw_spool_check (copy->archive, error))
    return -1;

  /* libzip writes nothing where nothing has changed. */
  int fd = fileno (copy->archive);
  return lseek (fd, 0, SEEK_END) > 0 ? fd : copy->package->fd;
}

CwPackage *
cw_package_copy_open (CwPackageCopy *copy, GError **error)
{
  int fd = put_together (copy, error);
  return fd >= 0 ? cw_package_open_fd (fcntl (fd, F_DUPFD_CLOEXEC, 0), copy->package->name, error)
                 : NULL;
}

static gboolean
pour (const CwPackageCopy *copy, int fd, CwOutputFile *file, GError **error)
{
  g_autofree char *buffer = g_malloc (CW_MIB);
  for (off_t offset = 0;;)
    {
      gssize len = pread (fd, buffer, CW_MIB, offset);
      if (len <= 0)
        return len == 0 || cw_spool_fail (g_strerror (errno), error);
      if (g_cancellable_set_error_if_cancelled (copy->cancellable, error) ||
          !cw_output_file_write (file, buffer, len, error))
        return FALSE;
      offset += len;
    }
}

gboolean
cw_package_copy_write (CwPackageCopy *copy, CwOutputFile *file, GError **error)
{
  int fd = put_together (copy, error);
  return fd >= 0 && pour (copy, fd, file, error) &&
         cw_package_check_unchanged (copy->package, error);
}
