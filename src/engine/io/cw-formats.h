#pragma once

#include "io/cw-sink.h"

G_BEGIN_DECLS

/* A format: its line in the registry. Each is asked in turn whether it takes a path, which is
 * absolute, "-" or an address. One that only reads, or only writes, leaves the rest NULL. */
typedef struct
{
  gboolean (*reads) (const char *path, const CwReadOptions *options);

  /* @needs, and the struct of @options, last only for the call. */
  CwSource *(*open) (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                     GCancellable *cancellable, GError **error);

  /* (optional): the sheets or tables to choose from. */
  GStrv (*list_tables) (const char *path, const CwReadOptions *options, GCancellable *cancellable,
                        GError **error);

  gboolean (*writes) (const char *path, const CwWriteOptions *options);
  CwSink *(*new_sink) (const char *path, const CwWriteOptions *options,
                       const CwOutputLayout *layout, GError **error);

  /* (optional): what is read or written, equal for two names of one thing, without contacting a
   * server. The default is cw_file_identify(); for a part of something see cw-file-set.h. */
  char *(*identify_read) (const char *path, const CwReadOptions *options);
  char *(*identify_written) (const char *path, const CwWriteOptions *options);

  /* (optional): for a source of sources, the paths of its parts. */
  GPtrArray *(*list_files) (const char *path, const CwReadOptions *options, GError **error);
} CwFormatClass;

/* The registry, in formats/cw-format-list.c. It ends with NULL, after one that takes anything. */
extern const CwFormatClass *const cw_format_list[];

/* Puts @format ahead of those, before any thread starts. */
void cw_formats_add (const CwFormatClass *format);

const CwFormatClass *cw_formats_find_reader (const char *path, const CwReadOptions *options);
const CwFormatClass *cw_formats_find_writer (const char *path, const CwWriteOptions *options);

/* Returns: (transfer full) (nullable): the sheets or tables at @path; none for a file that is one
 * table */
GStrv cw_formats_list_tables (const char *path, const CwReadOptions *options,
                              GCancellable *cancellable, GError **error);

/* Returns: (transfer full) (element-type filename): the files that reading @path would open */
GPtrArray *cw_formats_list_files (const char *path, const CwReadOptions *options);

/* Returns: (transfer full): a text that differs once a file at one of @paths has changed */
char *cw_stamp_files (GPtrArray *paths);

/* Without write @options, @path is written as a plain file.
 * Returns: (transfer full) (nullable) */
char *cw_formats_identify_read (const char *path, const CwReadOptions *options);
char *cw_formats_identify_written (const char *path, const CwWriteOptions *options);

G_END_DECLS
