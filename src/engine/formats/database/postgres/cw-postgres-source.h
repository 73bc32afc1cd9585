#pragma once

#include "formats/database/postgres/cw-postgres-connection.h"
#include "io/cw-source.h"

/* A column's type as the server has it. */
typedef struct
{
  Oid type;
  char *name; /* without the modifier, as in "numeric" */
  int modifier;
} CwPostgresType;

typedef struct
{
  CwSource source;
  char *address;
  char *identity;       /* of the database */
  CwPostgres *postgres; /* (nullable): gone after a reading that was cut short */
  const char *setting;  /* "table" or "query" */
  char *select;
  CwPostgresType *types;
  GStrv reads; /* the numbers of the tables that it reads, views' too */
  gboolean copying;
  guint64 n_fetched;
} CwPostgresSource;

CwSource *cw_postgres_source_open (const char *address, const CwReadOptions *options,
                                   const CwSourceNeeds *needs, GCancellable *cancellable,
                                   GError **error);

/* Returns: (nullable): NULL for a source of another format */
const CwPostgresSource *cw_postgres_source_from (const CwSource *source);

/* Whether @column, which may be -1, is a bytea. @source may be of any format. */
gboolean cw_postgres_source_has_bytes (const CwSource *source, int column);
