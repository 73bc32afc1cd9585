#pragma once

#include <glib.h>

/* Which servers this process may contact, and the passwords that its user has typed. Any thread may
 * call these. A password in an address plays no part in telling servers apart. */

typedef enum
{
  CW_SERVER_UNASKED,
  CW_SERVER_ALLOWED,
  CW_SERVER_NEEDS_PASSWORD, /* the last connection failed for want of the right one */
} CwServerState;

/* From now on a server is contacted only once it is allowed. The window calls this. */
void cw_servers_require_consent (void);

/* @password: (nullable): in place of those that libpq would find */
void cw_server_allow (const char *address, const char *password);
CwServerState cw_server_get_state (const char *address);

/* For the connection. */
void cw_server_set_needs_password (const char *address, gboolean needs);

/* Returns: (transfer full) (nullable) */
char *cw_server_dup_password (const char *address);

/* Returns: (transfer full): such as "billing on db.example:5433" */
char *cw_server_describe (const char *address);

/* Returns: (transfer full) (nullable): the value of libpq's @keyword, such as "host", in @address
 */
char *cw_address_dup_part (const char *address, const char *keyword);
