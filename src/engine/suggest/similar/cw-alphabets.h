#pragma once

#include "suggest/similar/cw-names.h"

/* A set of alphabets, a bit for each. */
typedef guint64 CwAlphabets;

#define CW_LATIN ((CwAlphabets) 1 << G_UNICODE_SCRIPT_LATIN)

/* The first in @text that is not Latin, or else Latin; none for a text without letters. */
CwAlphabets cw_text_get_alphabet (CwText text);

/* Spells texts in Latin letters, so that those of different alphabets can be compared. For one
 * thread. */
typedef struct _CwRomanizer CwRomanizer;

/* For comparison with texts in the @others. */
CwRomanizer *cw_romanizer_new (CwAlphabets others);
void cw_romanizer_free (CwRomanizer *romanizer);

/* Adds the Latin spelling of @text to @names and returns TRUE, unless the comparison does not need
 * one. */
gboolean cw_romanizer_add (CwRomanizer *romanizer, CwText text, CwNames *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRomanizer, cw_romanizer_free)
