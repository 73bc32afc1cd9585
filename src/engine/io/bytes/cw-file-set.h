#pragma once

#include <glib.h>

/* Files, and parts of them such as tables, each under all its names. */
typedef struct CwFileSet CwFileSet;

CwFileSet *cw_file_set_new (void);
void cw_file_set_free (CwFileSet *set);

/* @identity, which is (nullable), is what cw_file_identify() gives for @path. For a part, add a
 * line break and the part's name. A part clashes with its whole file, but not with other parts. */
void cw_file_set_add (CwFileSet *set, const char *path, const char *identity);
gboolean cw_file_set_clashes (const CwFileSet *set, const char *path, const char *identity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwFileSet, cw_file_set_free)
