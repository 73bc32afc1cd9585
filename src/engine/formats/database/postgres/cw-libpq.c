#include "formats/database/postgres/cw-libpq.h"

CwLibpq cw_pq;

gboolean
cw_libpq_load (GError **error)
{
  static const char *const names[] = { CW_PQ_FUNCTIONS (CW_LATE_NAME) NULL };
  return cw_late_library_load ("libpq.so.5", names, &cw_pq, error);
}
