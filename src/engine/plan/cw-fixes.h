#pragma once

#include "cw-error.h"
#include "project/cw-project.h"

/* Returns: (transfer none) (nullable): the read node whose @key bears on @problem: the one behind
 * the rule or the cell at fault */
CwNode *cw_problem_find_reader (const GError *problem, CwProject *project, const char *key);

/* Where the (nullable) @table on @port, from 0, has no usages or has lost their columns, gives the
 * problems that follow from that a fix: the usages that it and the (nullable) @data suggest. */
void cw_problems_propose_usages (GPtrArray *problems, CwReplaceNode *node, guint port,
                                 const CwTable *table, const CwTable *data);

/* A fix that keys cannot express, and that can still be tried on a copy of the project in another
 * thread. So it touches nothing but the project of the problem's @node and (nullable) @field, and
 * only reads @data. With no @label it is part of the fix before it. */
typedef void (*CwChangeFunc) (CwNode *node, CwField *field, gconstpointer data);

typedef struct
{
  CwChangeFunc func;
  GDestroyNotify free_data; /* (nullable) */
  gboolean narrows;         /* it is meant to match fewer cells */
} CwChangeType;

void cw_problem_add_change (GError *problem, const char *label, const CwChangeType *type,
                            gpointer data);

/* Adds such a fix, which makes @column of the input of the Replace node @node one of its measures.
 * With @is_text it declares that a column of numbers too. */
void cw_problem_offer_summing (GError *problem, const char *label, const char *node,
                               const char *column, gboolean is_text);

/* Returns: (nullable): the type of @fix, if it is such a change. @data is (optional). */
const CwChangeType *cw_fix_get_change (const CwFix *fix, gconstpointer *data);

/* Makes the problem's fix number @index, and those that are part of it. Whatever has gone from
 * @project since is left out. */
void cw_problem_apply_fix (const GError *problem, guint index, CwProject *project);
