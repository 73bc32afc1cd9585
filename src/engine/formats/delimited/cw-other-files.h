#pragma once

#include "table/cw-text.h"

/* Where the file at @path, which could not be read as text, is of a kind that is known, replaces
 * @error by one that says so. @start is its first bytes, for a file that cannot be read again. */
void cw_explain_other_file (const char *path, const char *name, CwText start, GError **error);

/* Fails where the (nullable) @format, or else the suffix of @path, asks for a format that Crosswalk
 * does not write. */
gboolean cw_check_text_output (const char *path, const char *format, GError **error);

/* XML would pass for text in one column. Returns TRUE, with @error, where the file is XML by its
 * name and the @start of its text. */
gboolean cw_refuse_xml (const char *path, const char *name, const char *start, GError **error);
