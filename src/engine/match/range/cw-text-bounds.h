#pragma once

#include "match/cw-rules.h"

G_BEGIN_DECLS

/* What the bounds of a text field look like, which tells whether text was meant. */
typedef struct
{
  CwValueType type;     /* real or date where all are that, or else text */
  gsize longest_prefix; /* where all rules are prefixes of digits, or else 0 */
  gboolean uneven;      /* those prefixes differ in length */
} CwTextBounds;

/* Leaves notes in @rules on bounds that will not do what they seem to. */
CwTextBounds cw_text_bounds_survey (CwRules *rules);

/* Whether @key is all digits, and longer than every rule, which are prefixes of digits. */
gboolean cw_text_bounds_are_prefixes_of (const CwTextBounds *bounds, CwText key);

G_END_DECLS
