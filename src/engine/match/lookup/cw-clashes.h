#pragma once

#include "match/cells/cw-cell-notes.h"

#define CW_MOST_CLASHES 5

/* Two rules with different results that both fit a cell loosely, so that neither matched. */
typedef struct
{
  gint32 rule, other_rule;
  char cell[64]; /* its start */
} CwClash;

/* The first few different ones. Zeroed memory has none. */
typedef struct
{
  guint n;
  CwClash first[CW_MOST_CLASHES];
  gboolean there_are_more;
} CwClashes;

void cw_clashes_add (CwClashes *clashes, gint32 rule, gint32 other_rule, CwText cell);
void cw_clashes_merge (CwClashes *clashes, const CwClashes *later);
