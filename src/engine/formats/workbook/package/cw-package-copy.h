#pragma once

#include "formats/workbook/package/cw-xml.h"
#include "io/bytes/cw-output-file.h"

/* A copy of a package in which some parts are replaced or removed. The others are not unpacked. */
typedef struct _CwPackageCopy CwPackageCopy;

CwPackageCopy *cw_package_copy_new (CwPackage *package, GCancellable *cancellable, GError **error);
void cw_package_copy_free (CwPackageCopy *copy);

/* Starts the new contents of @part. They are appended to the string, which cw_package_copy_drain()
 * empties whenever there is enough in it.
 * Returns: (transfer none) */
GString *cw_package_copy_begin (CwPackageCopy *copy, const char *part);
gboolean cw_package_copy_drain (CwPackageCopy *copy, GError **error);
gboolean cw_package_copy_end (CwPackageCopy *copy, GError **error);

/* All of that for a small part, which @handlers change as it is parsed. One that they leave as it
 * is keeps its packed bytes. */
gboolean cw_package_copy_patch (CwPackageCopy *copy, const char *part,
                                const CwXmlHandlers *handlers, gpointer data, GError **error);

/* Drops the relations of @part whose ids are in the set @ids. Like any patch, once for a part. */
gboolean cw_package_copy_drop_relations (CwPackageCopy *copy, const char *part, GHashTable *ids,
                                         GError **error);

/* Does that to its relations of @type, and removes the parts that they lead to. */
gboolean cw_package_copy_remove (CwPackageCopy *copy, const char *part, const char *type,
                                 GError **error);
gboolean cw_package_copy_has_removed (const CwPackageCopy *copy, const char *part);

/* Puts the copy together, to be read. Nothing can be changed after that. */
CwPackage *cw_package_copy_open (CwPackageCopy *copy, GError **error);

/* Writes the copy to @file. Call it only once. */
gboolean cw_package_copy_write (CwPackageCopy *copy, CwOutputFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPackageCopy, cw_package_copy_free)
