#pragma once

#include "plan/cw-field-stats.h"

typedef struct
{
  char *node;
  char *path; /* absolute */
  guint64 rows;
} CwOutputStats;

/* A read node whose rows are data. */
typedef struct
{
  char *node;
  GStrv columns;
} CwInputStats;

/* The outcome of a run. Immutable. */
typedef struct
{
  guint64 rows_read;
  guint64 rows_written;
  guint64 cells_changed;
  double seconds;
  gboolean is_full;    /* its JSON has the names of all columns, and digests of matched values */
  GPtrArray *inputs;   /* (element-type CwInputStats) */
  GPtrArray *outputs;  /* (element-type CwOutputStats) */
  GPtrArray *fields;   /* (element-type CwFieldStats) */
  GPtrArray *warnings; /* (element-type GError): warnings and notes */
} CwReport;

CwReport *cw_report_ref (CwReport *report);
void cw_report_unref (CwReport *report);

/* Returns: (transfer none) (nullable) */
const CwFieldStats *cw_report_find_field (const CwReport *report, const char *node,
                                          const char *field);

/* Takes @columns. */
CwInputStats *cw_input_stats_new (const char *node, GStrv columns);
void cw_input_stats_free (CwInputStats *stats);

/* Returns: (transfer full): what --report writes */
char *cw_report_to_json (const CwReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwReport, cw_report_unref)
