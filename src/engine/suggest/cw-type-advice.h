#pragma once

#include "table/cw-table.h"

G_BEGIN_DECLS

/* The type that every filled cell of @column has, in the notation of the table's schema. It is text
 * where a type would merge cells that differ (12.1 and 12.10), and for codes with leading zeros. */
CwValueType cw_suggest_type (const CwTable *table, guint column);

G_END_DECLS
