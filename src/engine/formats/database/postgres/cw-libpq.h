#pragma once

#include <libpq-fe.h>

#include "cw-late-library.h"

G_BEGIN_DECLS

// clang-format off
#define CW_PQ_FUNCTIONS(F) \
  F (PQcancel) F (PQclear) F (PQconnectPoll) \
  F (PQconnectStartParams) F (PQconnectionNeedsPassword) F (PQconnectionUsedPassword) \
  F (PQconninfoFree) F (PQconninfoParse) F (PQconsumeInput) \
  F (PQerrorMessage) F (PQfinish) F (PQflush) \
  F (PQfmod) F (PQfname) F (PQfreeCancel) \
  F (PQfreemem) F (PQftype) F (PQgetCancel) \
  F (PQgetCopyData) F (PQgetResult) F (PQgetisnull) \
  F (PQgetvalue) F (PQisBusy) F (PQnfields) \
  F (PQntuples) F (PQputCopyData) F (PQputCopyEnd) \
  F (PQresultErrorField) F (PQresultStatus) F (PQsendDescribePrepared) \
  F (PQsendPrepare) F (PQsendQueryParams) F (PQsetErrorVerbosity) \
  F (PQsetNoticeReceiver) F (PQsetnonblocking) F (PQsocket) \
  F (PQconninfo) F (PQhost) F (PQport) \
  F (PQstatus) F (PQtransactionStatus) F (PQuser)
// clang-format on

/* libpq's functions, once cw_libpq_load() has succeeded. */
typedef struct
{
  CW_PQ_FUNCTIONS (CW_LATE_POINTER)
} CwLibpq;

extern CwLibpq cw_pq;

gboolean cw_libpq_load (GError **error);

G_END_DECLS
