#pragma once

#include "formats/database/postgres/cw-postgres-connection.h"

/* Gives @self its name, and its connection to @address. */
gboolean cw_postgres_log_in (CwPostgres *self, const char *address, GError **error);
