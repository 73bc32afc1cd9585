#pragma once

#include "io/cw-sink.h"

/* What a format is chosen by. */
typedef struct
{
  enum
  {
    CW_FORMAT_TO_READ,
    CW_FORMAT_TO_WRITE,
    CW_FORMAT_TO_GUESS, /* without touching the disk */
  } purpose;
  const char *path;   /* absolute, "-" or an address */
  const char *name;   /* (nullable): the key "format" */
  gboolean has_table; /* or a query */
  gboolean has_source_column;
  gboolean has_widths;
} CwFormatQuery;

/* All that is known about a format. The project file, the file choosers and the editors follow
 * from this. */
typedef struct
{
  const char *name;            /* (optional): its value of the key "format" */
  const char *label;           /* of that value in the window, untranslated */
  const char *const *suffixes; /* (optional): with their dots */
  const char *const *magic;    /* (optional): a file that starts with none of these is not read */
  const char *result_suffix;   /* (optional): proposed for a result, in place of the input's own */
  CwKeyGroups keys;
  gboolean stores_types; /* a column that it gives as text is text, whatever its cells look like */

  /* (optional): the sheet that is a codebook for the others, in the columns field, value and label.
   */
  const char *labels_sheet;

  /* (optional): decides in place of the name, suffixes and magic. */
  gboolean (*takes) (const CwFormatQuery *query);

  /* @needs, and the struct of @options, last only for the call. */
  CwSource *(*open) (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                     GCancellable *cancellable, GError **error);

  /* (optional): the sheets or tables to choose from. */
  GStrv (*list_tables) (const char *path, const CwReadOptions *options, GCancellable *cancellable,
                        GError **error);

  /* (optional): a format without it is only read. */
  CwSink *(*new_sink) (const char *path, const CwWriteOptions *options,
                       const CwOutputLayout *layout, GError **error);

  /* (optional): what is read or written, equal for two names of one thing, without contacting a
   * server. The default is cw_file_identify(); for a part of something see cw-file-set.h. */
  char *(*identify) (const char *path, const CwReadOptions *options);

  /* (optional): for a source of sources, the paths of its parts. */
  GPtrArray *(*list_files) (const char *path, const CwReadOptions *options, GError **error);

  /* With that: whether a file called @name would be among them. */
  gboolean (*would_list) (const CwReadOptions *options, const char *name);

  /* For a server: the schemas that the user may use, and see cw_address_dup_part(). */
  GStrv (*list_schemas) (const char *address, GCancellable *cancellable, GError **error);
  char *(*dup_address_part) (const char *address, const char *keyword);
} CwFormatClass;

/* The registry, in formats/cw-format-list.c. It ends with NULL. The first format that takes a path
 * gets it, and a path that none takes is CSV. */
extern const CwFormatClass *const cw_format_list[];

/* Puts @format ahead of those, before any thread starts. */
void cw_formats_add (const CwFormatClass *format);

/* Returns: (nullable): NULL past the last */
const CwFormatClass *cw_formats_get (guint index);

/* Whether the file at @path starts with one of the magic texts of @format. */
gboolean cw_format_matches_magic (const CwFormatClass *format, const char *path);

/* Returns: (nullable): the format that has the suffix of @path, before any ".gz" */
const CwFormatClass *cw_formats_find_by_suffix (const char *path);

/* Returns: (transfer full): the values of the key "format" */
GStrv cw_formats_list_names (void);

/* Returns: (transfer full): the suffixes of the formats that use any of @keys */
GStrv cw_formats_list_suffixes (CwKeyGroups keys);

/* The suffix to propose for the result of a file that has @suffix. Both have no dot. */
const char *cw_formats_get_result_suffix (const char *suffix);

const CwFormatClass *cw_formats_find (const CwFormatQuery *query);
const CwFormatClass *cw_formats_find_reader (const char *path, const CwReadOptions *options);
const CwFormatClass *cw_formats_find_writer (const char *path, const CwWriteOptions *options);

/* Returns: (transfer full) (nullable): the sheets or tables at @path; none for a file that is one
 * table */
GStrv cw_formats_list_tables (const char *path, const CwReadOptions *options,
                              GCancellable *cancellable, GError **error);

/* Returns: (transfer full) (element-type filename): the files that reading @path would open */
GPtrArray *cw_formats_list_files (const char *path, const CwReadOptions *options);

/* Without write @options, @path is written as a plain file.
 * Returns: (transfer full) (nullable) */
char *cw_formats_identify_read (const char *path, const CwReadOptions *options);
char *cw_formats_identify_written (const char *path, const CwWriteOptions *options);
