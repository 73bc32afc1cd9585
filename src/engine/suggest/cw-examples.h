#pragma once

#include "suggest/cw-candidate.h"
#include "suggest/cw-table-names.h"

/* What a field's manual rules, corrections and shared table teach: each is an example of a value
 * and of the choice that the user made for it. Immutable. */
typedef struct _CwExamples CwExamples;

/* A row of the table, or a new value. */
typedef struct
{
  guint32 name; /* in the table, or else CW_NO_NUMBER */
  CwText text;
  guint n_examples;
} CwChosen;

typedef struct
{
  const CwChosen *chosen;
  float odds; /* against a choice that is new */
  CwReason reason;
  guint32 example;
} CwVote;

#define CW_N_FAVOURITES 6
#define CW_MAX_VOTES (1 + CW_SHORTLIST_SIZE + CW_N_FAVOURITES)

typedef struct
{
  guint n;
  float odds;               /* of all examples that are like the value */
  float repeating;          /* the chance that any value's choice has been made before */
  const CwChosen *repeated; /* (nullable): chosen for a value with the very same letters */
  CwVote votes[CW_MAX_VOTES];
} CwVotes;

/* @table is (nullable), and must outlive them. Fails only when cancelled. */
CwExamples *cw_examples_new (CwRecoder *recoder, const CwTableNames *table, CwMonitor *monitor,
                             GError **error);
void cw_examples_free (CwExamples *examples);

/* The value of the rule. */
CwText cw_examples_get_value (const CwExamples *examples, guint32 example);

/* Returns: (transfer full): one thread's working memory */
CwNameSearch *cw_examples_new_search (const CwExamples *examples);

/* Lists the choices for the examples that are most like @value, and the most frequent ones. */
void cw_examples_vote (const CwExamples *examples, CwNameSearch *search, const CwName *value,
                       CwVotes *votes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwExamples, cw_examples_free)
