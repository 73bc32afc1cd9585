#pragma once

#include <readstat.h>

#include "formats/statistics/cw-stat-value.h"
#include "io/bytes/cw-input.h"

/* A file of SPSS, Stata or SAS, as ReadStat goes through it. One thread uses it at a time. */
typedef struct
{
  CwInput *input;
  CwStatProgram program;
  const char *encoding;      /* (nullable): in place of the file's own */
  GCancellable *cancellable; /* (nullable) */
  GError *error;             /* a handler that stops the parsing may say why here */
  int version;               /* of the format, once a handler has noted it */

  /*< private >*/
  guint64 position;
  gboolean ends_early;
  guint64 buffer_start;
  gsize buffer_len;
  char buffer[32 * 1024];
} CwStatFile;

CwStatFile *cw_stat_file_open (const char *path, CwStatProgram program, const char *encoding,
                               GCancellable *cancellable, GError **error);
void cw_stat_file_free (CwStatFile *self);

/* Calls @handlers with @data, for up to @max_rows rows or, with 0, for all. A handler that stops it
 * without an error is no failure. */
gboolean cw_stat_file_parse (CwStatFile *self, readstat_callbacks_t handlers, gpointer data,
                             long max_rows, GError **error);

/* Each sets the file's error, and returns what a handler returns to stop. */
int cw_stat_file_fail_on_text (CwStatFile *self);
int cw_stat_file_fail (CwStatFile *self, readstat_error_t cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwStatFile, cw_stat_file_free)
