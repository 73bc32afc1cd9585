#pragma once

#include "match/cw-rules.h"
#include "match/index/cw-literals.h"
#include "match/patterns/cw-template.h"

/* One regular expression and its new value. */
typedef struct
{
  gint32 row;
  guint n_groups;        /* that a search fills in */
  CwTemplate *new_value; /* (nullable): without it a match changes nothing */
  CwRegex *regex;
} CwPattern;

/* Compiles @source, and adds the texts that a match needs to @literals, under @number. */
gboolean cw_pattern_init (CwPattern *pattern, const CwRules *rules, gint32 row, const char *source,
                          CwLiterals *literals, guint number, GError **error);
void cw_pattern_clear (CwPattern *pattern);
