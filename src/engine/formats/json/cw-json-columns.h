#pragma once

#include "formats/json/cw-json-scanner.h"
#include "io/cw-cell-rows.h"
#include "table/cw-schema.h"

/* Turns objects into rows. Each path of names has a column, in the order of first appearance. So
 * has each repeat of a name within a record, and “a.b” is not the b inside a: no value is lost. */
typedef struct CwJsonColumns CwJsonColumns;

/* It adds the columns that it learns to @schema, which must outlast it. */
CwJsonColumns *cw_json_columns_new (CwSchema *schema);
void cw_json_columns_free (CwJsonColumns *self);

/* Passes the object that @scanner is at, and fills the last of @rows from it. Without @rows it
 * learns the object's columns instead. A failure leaves its error in @scanner. */
void cw_json_columns_take (CwJsonColumns *self, CwJsonScanner *scanner, CwCellRows *rows);

/* Passes one value, and puts it in @column of the last of @rows. */
void cw_json_take_into (CwJsonScanner *scanner, CwCellRows *rows, guint column);
