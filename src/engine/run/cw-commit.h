#pragma once

#include "io/cw-sink.h"

/* Finished outputs that are to appear together, and what was made to hold them. Freeing it before
 * it is carried out leaves everything as it was. */
typedef struct CwCommit CwCommit;

CwCommit *cw_commit_new (void);
void cw_commit_free (CwCommit *self);

/* Makes the folder at @path, with its parents, where it is missing. */
gboolean cw_commit_make_folder (CwCommit *self, const char *path, CwAudience audience,
                                GError **error);

/* Makes an empty file at @path where there is none, for a database to fill in place. */
void cw_commit_make_database (CwCommit *self, const char *path, CwAudience audience);

/* Takes the file of a finished @sink, which may then be freed. One that has none is borrowed, as is
 * the (nullable) @node. */
void cw_commit_add_sink (CwCommit *self, CwSink *sink, const char *node);

/* Takes over the synced @file. */
void cw_commit_add_file (CwCommit *self, CwOutputFile *file, const char *path, const char *node);

/* Returns: (transfer full): by the identity of each output, the path at which its contents wait, or
 * NULL where they are in no file of their own */
GHashTable *cw_commit_map_contents (const CwCommit *self);

/* No signal parts the outputs. An error after the first says which were written. */
gboolean cw_commit_carry_out (CwCommit *self, GCancellable *cancellable, GError **error);
