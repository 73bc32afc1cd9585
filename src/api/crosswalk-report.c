#include "crosswalk-private.h"
#include "cw-error.h"

/**
 * CrosswalkReport:
 *
 * The outcome of a run. It never changes, and any thread may read it.
 */
struct _CrosswalkReport
{
  CwReport report; /* it is the engine's own, cast */
};

G_DEFINE_BOXED_TYPE (CrosswalkReport, crosswalk_report, crosswalk_report_ref,
                     crosswalk_report_unref)

/**
 * crosswalk_report_ref:
 * @self: a report
 *
 * Returns: (transfer full): @self, with one more reference
 */
CrosswalkReport *
crosswalk_report_ref (CrosswalkReport *self)
{
  return (CrosswalkReport *) cw_report_ref (&self->report);
}

/**
 * crosswalk_report_unref:
 * @self: (transfer full): a report
 *
 * Drops a reference.
 */
void
crosswalk_report_unref (CrosswalkReport *self)
{
  cw_report_unref (&self->report);
}

/**
 * crosswalk_report_get_rows_read:
 * @self: a report
 *
 * Returns: the rows of data read, replacement tables apart
 */
guint64
crosswalk_report_get_rows_read (CrosswalkReport *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->report.rows_read;
}

/**
 * crosswalk_report_get_rows_written:
 * @self: a report
 *
 * Returns: the rows written, summed over the write nodes
 */
guint64
crosswalk_report_get_rows_written (CrosswalkReport *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->report.rows_written;
}

/**
 * crosswalk_report_get_cells_changed:
 * @self: a report
 *
 * Returns: the cells that got a new value, summed over the fields
 */
guint64
crosswalk_report_get_cells_changed (CrosswalkReport *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->report.cells_changed;
}

/**
 * crosswalk_report_dup_warnings:
 * @self: a report
 *
 * Returns: (transfer full) (array zero-terminated=1): the warnings and notes, for people to read
 */
char **
crosswalk_report_dup_warnings (CrosswalkReport *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  GPtrArray *warnings = self->report.warnings;
  char **messages = g_new0 (char *, warnings->len + 1);

  for (guint i = 0; i < warnings->len; i++)
    messages[i] = cw_error_describe (g_ptr_array_index (warnings, i));
  return messages;
}

/**
 * crosswalk_report_to_json:
 * @self: a report
 *
 * Returns: (transfer full): the whole report, as `crosswalk-cli run --report` writes it
 */
char *
crosswalk_report_to_json (CrosswalkReport *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return cw_report_to_json (&self->report);
}
