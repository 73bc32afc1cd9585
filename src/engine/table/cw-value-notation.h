#pragma once

#include "table/cw-types.h"

/* Checks @notation, and completes it from the settings that are given as (nullable) texts. */
gboolean cw_notation_complete (CwNotation *notation, const char *decimal, const char *thousands,
                               const char *language, GError **error);

gboolean cw_notation_equal (const CwNotation *a, const CwNotation *b);

/* Appends a text that differs, within one process, for notations that differ. */
void cw_notation_append_fingerprint (const CwNotation *notation, GString *out);

#define CW_MOST_NOTATIONS 10

/* Writes to @others the notations in which a value of @type may be meant where @notation does not
 * read it, the nearest first. Returns how many there are. */
guint cw_notation_list_others (const CwNotation *notation, CwValueType type, CwNotation *others);
