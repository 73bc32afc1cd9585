#pragma once

#include "match/patterns/cw-regex.h"

/* A new value in which $1 and the like stand for the groups of a match. */
typedef struct _CwTemplate CwTemplate;

/* Keeps @text, which needs CW_TEXT_SLACK. The groups are those of @regex or, where that is NULL,
 * 0 and 1. If @text names another, returns NULL and sets @unknown to the reference as written. */
CwTemplate *cw_template_new (CwText text, const CwRegex *regex, CwText *unknown);
void cw_template_free (CwTemplate *self);

/* The highest group that it refers to, plus one. */
guint cw_template_get_n_groups (const CwTemplate *self);

/* Whether it comes out as it was written. */
gboolean cw_template_is_literal (const CwTemplate *self);

gsize cw_template_measure (const CwTemplate *self, const CwCapture *groups);

/* @subject and @out need CW_TEXT_SLACK. */
void cw_template_expand (const CwTemplate *self, const char *subject, const CwCapture *groups,
                         char *out);
