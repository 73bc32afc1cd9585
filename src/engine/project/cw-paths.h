#pragma once

#include "io/bytes/cw-address.h"

/* Whether the (nullable) @path names a file or a folder: it is no address, and not "-". */
gboolean cw_path_is_local (const char *path);

/* Returns: (transfer full): the absolute folder of @file, with its links followed where it exists,
 * so that ".." from there means what it does to the system */
char *cw_path_get_real_folder (const char *file);

/* @folder is from cw_path_get_real_folder(), or NULL for the working directory.
 * Returns: (transfer full) */
char *cw_path_resolve (const char *folder, const char *path);

/* The absolute @path as seen from the (nullable) @folder, or still absolute where the two are too
 * far apart to be moved together.
 * Returns: (transfer full) */
char *cw_path_make_relative (const char *folder, const char *path);

/* Cuts @name, as orders.csv.gz, down to orders.
 * Returns: (transfer none): the last suffix but for .gz, or else "" */
const char *cw_path_cut_suffix (char *name);

/* A write node's @name for the (nullable) file @input.
 * Returns: (transfer full) */
char *cw_output_name_expand (const char *name, const char *input);
