#pragma once

#include "table/cw-text.h"

/* The values that rules have replaced, to be known again in other text. Only letters and digits
 * count, in any case, so “Bob Rook” is in “mailto:bob.rook@example.org”. */
typedef struct _CwOldValues CwOldValues;

/* @key is equal for equal values, and NULL for those without letters or digits. @words is the part
 * of the text that spells one. */
typedef void (*CwOldValueFunc) (gpointer key, CwText words, gpointer data);

typedef enum
{
  CW_SEARCH_WHOLE = 1 << 0, /* not among other words */
  CW_SEARCH_ANY = 1 << 1,   /* also those that are not telling */
} CwSearchFlags;

CwOldValues *cw_old_values_new (void);
void cw_old_values_free (CwOldValues *values);
void cw_old_values_add (CwOldValues *values, CwText text);
gboolean cw_old_values_is_empty (const CwOldValues *values);

/* Calls the (nullable) @func for each that is in @text as whole words. Returns whether any is. */
gboolean cw_old_values_search (const CwOldValues *values, CwText text, CwSearchFlags flags,
                               CwOldValueFunc func, gpointer data);

/* Whether it says anything of anyone. One of under three letters or six digits occurs by chance, as
 * does such an answer as “yes”. */
gboolean cw_old_value_is_telling (CwText value);

/* Whether @text is sure to have @value as whole words. */
gboolean cw_old_value_is_in (CwText value, CwText text);
