#pragma once

#include "table/cw-table.h"

/* A format whose "files", those named *.memory, are tables in memory. It uses nothing but the
 * interfaces, and so shows that a plan and a run need no more. */
void memory_format_register (void);

void memory_format_put (const char *path, CwTable *table);

/* Returns: (transfer none) (nullable) */
CwTable *memory_format_get (const char *path);
void memory_format_forget_all (void);
