#pragma once

#include "match/cw-recoder.h"
#include "table/cw-value-counts.h"

G_BEGIN_DECLS

/* What one field did to the rows that it saw. */
typedef struct
{
  char *node;
  char *field; /* the column's name in the node's input */
  CwRecoder *recoder;
  guint64 matched;
  guint64 changed;
  guint64 other;
  guint64 emptied;          /* by an external table's blank new value */
  guint64 *hits;            /* for each of the recoder's rules */
  CwValueCounts *unmatched; /* sorted; with the recoder's keys, and the items of lists singly */
  CwClashes clashes;
  CwCellNotes notes;
} CwFieldStats;

typedef struct
{
  char *node;
  char *path; /* absolute */
  guint64 rows;
} CwOutputStats;

/* The outcome of a run. Immutable. */
typedef struct
{
  guint64 rows_read;
  guint64 rows_written;
  guint64 cells_changed;
  double seconds;
  GPtrArray *outputs;  /* (element-type CwOutputStats) */
  GPtrArray *fields;   /* (element-type CwFieldStats) */
  GPtrArray *warnings; /* (element-type GError): warnings and notes */
} CwReport;

#define CW_TYPE_REPORT (cw_report_get_type ())
GType cw_report_get_type (void);

CwReport *cw_report_ref (CwReport *report);
void cw_report_unref (CwReport *report);

/* Returns: (transfer none) (nullable) */
const CwFieldStats *cw_report_find_field (const CwReport *report, const char *node,
                                          const char *field);

/* Returns: (transfer full): what --report writes */
char *cw_report_to_json (const CwReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwReport, cw_report_unref)

G_END_DECLS
