#pragma once

#include "project/cw-node.h"

G_BEGIN_DECLS

typedef struct
{
  char *label;
  GVariant *settings; /* a{sv}: properties of the node */
} CwAnswer;

#define CW_MAX_ANSWERS 2

/* Something to tell the user about a node: what was set, or a doubt with its answers. */
typedef struct
{
  char *node;
  const char *setting; /* the key to review */
  char *text;
  guint n_answers;
  CwAnswer answers[CW_MAX_ANSWERS];
} CwRemark;

/* Returns: (transfer full) (element-type CwRemark): an empty list that owns its items */
GPtrArray *cw_remarks_new (void);

/* Takes @text.
 * Returns: (transfer none) */
CwRemark *cw_remarks_add (GPtrArray *remarks, CwNode *node, const char *setting, char *text);

/* @settings is in the text form of a GVariant, as for g_variant_new_parsed(). */
void cw_remark_add_answer (CwRemark *remark, const char *label, const char *settings, ...);
void cw_answer_apply (const CwAnswer *answer, CwNode *node);

G_END_DECLS
