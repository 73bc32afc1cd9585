#pragma once

#include "table/cw-types.h"

typedef struct
{
  char *name;  /* how a project addresses it: unique, so a repeat is "name (2)" */
  char *label; /* as the header spells it */
  CwValueType type;
} CwColumnInfo;

/* The columns of a table. Built by one owner, then shared and never changed. */
typedef struct
{
  guint n_columns;
  CwColumnInfo *columns;
  CwNotation notation;
  char *origin; /* the file's name as messages show it */
  char *advice; /* (nullable): what to say where a column is missed, if this may be no header */
  char *proposed_widths; /* (nullable): the fix that goes with the advice */

  /*< private >*/
  GHashTable *by_name;
  GHashTable *by_loose_name;
} CwSchema;

CwSchema *cw_schema_new (const char *origin, CwNotation notation);
CwSchema *cw_schema_copy (const CwSchema *schema);
CwSchema *cw_schema_ref (CwSchema *schema);
void cw_schema_unref (CwSchema *schema);

/* Appends a column, numbering its name if it is taken. The (nullable) @name defaults to @label. */
void cw_schema_add (CwSchema *schema, const char *label, const char *name, CwValueType type);

/* The column called @name: exactly, or else ignoring case and extra space. Returns -1 where
 * there is none, or several fit equally. */
int cw_schema_find (const CwSchema *schema, const char *name);

/* As cw_schema_find(), with an error that lists the columns there are. */
int cw_schema_require (const CwSchema *schema, const char *name, const char *setting,
                       GError **error);

/* Adds the fix that reads a file as text of fixed width. */
void cw_error_offer_widths (GError *error, const char *widths);

/* Returns: (transfer full): what two spellings of one column name have in common */
char *cw_loose_name (const char *name);
gboolean cw_same_name (const char *name, const char *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSchema, cw_schema_unref)
