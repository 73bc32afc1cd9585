#pragma once

#include "io/bytes/cw-file-set.h"
#include "plan/cw-cache-private.h"
#include "plan/cw-step.h"
#include "plan/cw-target.h"
#include "project/cw-inputs.h"

/* A project compiled, node by node as they are asked for. It goes as far as it can and lists what
 * is wrong; a run starts only from a plan with no error. */

typedef enum
{
  CW_PLAN_WHOLE_FILES = 1 << 0, /* all of the data will be read */
  CW_PLAN_NO_STDIN = 1 << 1,    /* there is nobody to feed standard input */
} CwPlanFlags;

typedef struct CwPlan
{
  CwProject *project;
  CwCache *cache;
  GCancellable *cancellable;
  CwPlanFlags flags;
  GPtrArray *problems; /* (element-type GError) */
  GPtrArray *streams;  /* (element-type CwStream): each after those that feed it */

  /* (nullable): a node whose sets are compiled for their first columns alone. Set it in time. */
  CwNode *first_of_sets;

  /*< private >*/
  GHashTable *by_node;
  GHashTable *said;
  CwInputs *inputs; /* (nullable): until they are asked for */
  CwFileSet *outputs;
  gboolean stdin_taken;
} CwPlan;

/* A node's output. Each column has a slot: the source's own columns come first, then those that
 * steps make. */
struct CwStream
{
  CwNode *node;
  CwSchema *schema;
  struct CwStream *origin; /* the read node's stream; itself for a read node */
  struct CwStream *input;  /* NULL for a read node */
  guint *slots;            /* by column */
  int *source_columns;     /* by column: the source's column that it is or replaces, or -1 */
  GPtrArray *steps;        /* (element-type CwStep): in the order of their columns */
  GArray *measures;        /* (element-type CwMeasure) */
  const CwStep *rows_out;  /* (nullable): the last step, here or before, that splits */
  gboolean broken;         /* an error here or before has left something out */

  /* Where a Replace node's “columns” renames or leaves out some. */
  CwSchema *recoded;    /* (nullable): the columns before that */
  guint *recoded_slots; /* (nullable): of those columns */

  /* A read node's only. */
  CwSource *source;
  guint n_slots;

  /*< private >*/
  GString *key;        /* equal for equal rows */
  gsize cells_key_len; /* of a read node's key: the part that types and notation leave alone */
  CwCached *table;
};

/* @project must not change while the plan lives. @cache is (nullable). */
CwPlan *cw_plan_new (CwProject *project, CwCache *cache, CwPlanFlags flags,
                     GCancellable *cancellable);
void cw_plan_free (CwPlan *plan);

/* Takes over @problem, and places it on @node and the (nullable) @field. */
void cw_plan_add_problem (CwPlan *plan, GError *problem, CwNode *node, const char *field);
void cw_plan_add_problems (CwPlan *plan, GPtrArray *problems, CwNode *node, const char *field);

/* The output of a read or Replace node.
 * Returns: (transfer none) (nullable): NULL where not even its columns are known */
CwStream *cw_plan_get_stream (CwPlan *plan, CwNode *node);

/* What feeds the data port of a Replace or write node.
 * Returns: (transfer none) (nullable) */
CwStream *cw_plan_get_input (CwPlan *plan, CwNode *node);

/* The whole table on @port.
 * Returns: (transfer none) (nullable) */
CwTable *cw_plan_get_port_table (CwPlan *plan, CwPort *port);

/* A read node's first rows, with what is wrong among them added to the plan.
 * Returns: (transfer full) (nullable): holds a CwTable; NULL when cancelled */
CwCached *cw_plan_read_head (CwPlan *plan, CwStream *origin, guint max_rows);

/* Spares those rows from the cache's next sweep. */
void cw_plan_keep_head (CwPlan *plan, CwStream *origin);

/* A plan opens only the first file of a folder. This opens the others, until one is at fault. */
void cw_plan_check_parts (CwPlan *plan, CwStream *origin);

/* Returns: (transfer full) (nullable) */
CwTarget *cw_plan_make_target (CwPlan *plan, CwWriteNode *node);

/* Returns: (transfer none): with the project's own file */
CwInputs *cw_plan_get_inputs (CwPlan *plan);

/* Refuses to write the file at @path where the project reads it, or writes it already. */
gboolean cw_plan_claim_output (CwPlan *plan, const char *path, GError **error);

/* For the compilers of the kinds of node. */
CwStream *cw_stream_new (CwNode *node, CwSchema *schema, CwStream *input);
CwStream *cw_plan_compile_read (CwPlan *plan, CwReadNode *node);
CwStream *cw_plan_compile_replace (CwPlan *plan, CwReplaceNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPlan, cw_plan_free)
