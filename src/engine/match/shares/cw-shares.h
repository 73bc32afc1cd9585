#pragma once

#include <gio/gio.h>

#include "table/cw-parts.h"
#include "table/cw-table.h"

typedef struct _CwRules CwRules;

/* The rows of one table that ask the same, under several: largest or split. */
typedef struct
{
  guint n;
  gint32 *rows;         /* in the table's order: those with a share or, if it is faulty, all */
  CwUnitCount *weights; /* (nullable): NULL where the shares are faulty */
  CwUnitCount total;
  CwText *shares;   /* each as a decimal with the data's mark */
  gint32 first_row; /* with or without a share */
  guint taken;      /* which of the rows is the record's rule: the largest, or a split's first */
} CwShareSet;

/* What a record's table has for it. */
typedef struct
{
  const CwShareSet *set; /* (nullable) */
  gint32 first_rule;     /* what to add to a row to get its rule's number */
  const CwText *values;  /* (nullable): by part, where they depend on the cell */
} CwSplit;

typedef struct
{
  const CwShareSet **of_row; /* NULL for a lone row that has the whole record */
  guint most_parts;
  gboolean has_equal_shares; /* for lack of any others */

  /*< private >*/
  GPtrArray *blocks;
  CwArena texts;
} CwShares;

/* Where the field takes shares, sets rules->shares. It notes those that are faulty, and withdraws
 * the notes that call a row dead for asking what an earlier one does. */
gboolean cw_rules_read_shares (CwRules *rules, GCancellable *cancellable, GError **error);
void cw_shares_free (CwShares *shares);

/* Returns: (transfer full): the error for a record that meets a faulty @set */
GError *cw_share_set_refuse (const CwShareSet *set, const CwRules *rules);
