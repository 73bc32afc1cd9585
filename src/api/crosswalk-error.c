#include "crosswalk-private.h"
#include "cw-error.h"

GQuark
crosswalk_error_quark (void)
{
  return g_quark_from_static_string ("crosswalk-error-quark");
}

void
crosswalk_set_error_from (GError **error, const GError *problem)
{
  if (problem->domain != CW_ERROR)
    {
      g_propagate_error (error, g_error_copy (problem));
      return;
    }

  /* Any code that is not listed gives CROSSWALK_ERROR_PROJECT, which is 0. */
  static const CrosswalkError codes[CW_ERROR_NOTE + 1] = {
    [CW_ERROR_MISSING_FILE] = CROSSWALK_ERROR_NOT_FOUND,
    [CW_ERROR_FILE] = CROSSWALK_ERROR_INPUT,
    [CW_ERROR_RULE] = CROSSWALK_ERROR_RULE,
    [CW_ERROR_DATA] = CROSSWALK_ERROR_DATA,
    [CW_ERROR_LIMIT] = CROSSWALK_ERROR_LIMIT,
    [CW_ERROR_OUTPUT] = CROSSWALK_ERROR_OUTPUT,
  };
  g_autofree char *message = cw_error_describe (problem);
  g_set_error_literal (error, CROSSWALK_ERROR, codes[problem->code], message);
}
