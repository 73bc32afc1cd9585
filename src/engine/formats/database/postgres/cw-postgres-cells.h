#pragma once

#include "formats/database/cw-database-cell.h"
#include "formats/database/postgres/cw-postgres-column.h"

/* Fails for a cell that the server would round or cut, which @cell is then at.
 * Returns: (transfer none) (nullable): the column's cells as the server is to get them */
const CwText *cw_postgres_spell_cells (const CwPostgresColumn *column, CwDatabaseCell *cell,
                                       GError **error);
