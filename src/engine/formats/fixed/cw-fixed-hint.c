/* Telling the user about "widths". */

#include "config.h"

#include "formats/fixed/cw-fixed-hint.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-widths-advice.h"

#define FEWEST_LINES 3

/* Shorter lines of one length are more likely a column of codes. */
#define SHORTEST_PACKED_LINE 8

static CwWidthsAdvice *
advise (const CwSource *source, CwText start, gboolean whole_file)
{
  g_autoptr (GPtrArray) lines = cw_split_lines (start, whole_file);
  return cw_advise_on_widths (lines, whole_file, &source->options);
}

static char *
describe (const CwWidthsAdvice *advice)
{
  g_autofree char *widths =
      cw_text_excerpt (cw_text (advice->n_columns > 1 ? advice->widths : "6, 8, 5"));
  return g_strdup_printf (
      _ ("To read text of fixed width, set “%s” to the number of characters in each column, such as [%s]."),
      cw_key_label ("widths"), widths);
}

void
cw_hint_at_widths (CwSource *source, CwText start, gboolean whole_file, GError *error)
{
  g_autoptr (CwWidthsAdvice) advice = advise (source, start, whole_file);
  gboolean is_uncut = error == NULL && source->schema->n_columns == 1 && advice->n_lines > 1;
  gboolean is_packed = advice->even && advice->n_lines >= FEWEST_LINES &&
                       g_ascii_strtoull (advice->widths, NULL, 10) >= SHORTEST_PACKED_LINE;
  if (!advice->padded && !(is_uncut && (advice->n_columns > 1 || is_packed)))
    return;

  g_autofree char *sentence = describe (advice);
  if (error != NULL)
    {
      cw_error_append (error, sentence);
      cw_error_offer_widths (error, advice->widths);
      return;
    }
  g_free (source->schema->advice);
  source->schema->advice = g_steal_pointer (&sentence);
  source->schema->proposed_widths = g_steal_pointer (&advice->widths);
}

void
cw_fail_without_widths (const CwSource *source, CwText start, gboolean whole_file, GError **error)
{
  g_autoptr (CwWidthsAdvice) advice = advise (source, start, whole_file);
  g_autofree char *sentence = describe (advice);
  cw_fail (error, source->options.widths != NULL ? CW_ERROR_PROJECT : CW_ERROR_UNFINISHED, "widths",
           "%s: %s", source->origin.name, sentence);
  if (source->options.widths != NULL)
    cw_error_append (*error, _ ("There can be 16,384 widths, each from 1 to 1,000,000."));
  if (advice->widths != NULL)
    cw_error_add_fix (*error, _ ("Propose Widths"), "widths", NULL, advice->widths);
}
