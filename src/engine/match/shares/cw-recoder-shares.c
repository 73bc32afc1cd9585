#include "match/shares/cw-recoder-shares.h"

#include "match/cw-recoder-private.h"

gboolean
cw_recoder_has_equal_shares (const CwRecoder *recoder)
{
  for (guint i = 0; i < recoder->n_stages; i++)
    {
      const CwShares *shares = recoder->stages[i].matcher->rules.shares;
      if (shares != NULL && shares->has_equal_shares)
        return TRUE;
    }
  return FALSE;
}

const CwShareSet *
cw_recoder_find_share_set (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  return stage->matcher->rules.shares->of_row[rule - stage->first_rule];
}
