#pragma once

#include "io/cw-sink.h"
#include "io/cw-source-part.h"
#include "project/cw-project.h"

typedef struct CwStream CwStream;

/* One file, or table, that a write node writes. */
typedef struct
{
  const char *node;
  CwOutputLayout *layout;
  CwSink *sink;
  guint64 n_rows; /* written so far */
} CwDestination;

/* A write node, ready to run. */
typedef struct
{
  const char *node;
  const CwWriteOptions *options;
  CwStream *stream;
  GPtrArray *paths;     /* (element-type filename): absolute, "-" or an address */
  char *folder;         /* (nullable): where each input file has a path of its own, their folder */
  CwDestination *first; /* for the first path; a run takes it over */
} CwTarget;

void cw_target_free (CwTarget *target);

/* Whether a write node with @options, whose path is the resolved @path, writes into a folder. */
gboolean cw_write_options_fill_folder (const CwWriteOptions *options, const char *path);

/* How the rows of @part make the target's columns.
 * Returns: (transfer full) */
CwOutputLayout *cw_target_lay_out (const CwTarget *target, const CwSourcePart *part);

/* The output at path number @index, whose first rows are those of @part.
 * Returns: (transfer full) */
CwDestination *cw_target_make_destination (const CwTarget *target, guint index,
                                           const CwSourcePart *part, GError **error);
void cw_destination_free (CwDestination *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTarget, cw_target_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwDestination, cw_destination_free)
