#pragma once

#include "match/patterns/cw-regex.h"

/* Some text, then a group unless that is below 0. */
typedef struct
{
  CwText text;
  int group;
} CwTemplatePart;

/* A new value in which $1 and the like stand for the groups of a match. Free it with g_free(). */
typedef struct
{
  guint n_groups; /* the highest group that it refers to, plus one */
  guint n_parts;  /* with just one, it comes out as it was written */
  CwTemplatePart parts[];
} CwTemplate;

/* Keeps @text, which needs CW_TEXT_SLACK. The groups are those of @regex or, where that is NULL,
 * 0 and 1. If @text names another, returns NULL and sets @unknown to the reference as written. */
CwTemplate *cw_template_new (CwText text, const CwRegex *regex, CwText *unknown);

gsize cw_template_measure (const CwTemplate *self, const CwCapture *groups);

/* @subject and @out need CW_TEXT_SLACK. */
void cw_template_expand (const CwTemplate *self, const char *subject, const CwCapture *groups,
                         char *out);
