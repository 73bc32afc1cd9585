#include "config.h"

#include "io/cw-servers.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>

#include "io/bytes/cw-address.h"
#include "io/cw-formats.h"

typedef struct
{
  CwServerState state;
  char *password;
} Server;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *servers;
static gboolean requires_consent;

/* Takes the lock. */
static Server *
hold (const char *address)
{
  g_autofree char *key = cw_path_without_password (address);
  pthread_mutex_lock (&lock);
  if (servers == NULL)
    servers = g_hash_table_new (g_str_hash, g_str_equal);
  Server *server = g_hash_table_lookup (servers, key);
  if (server == NULL)
    {
      server = g_new0 (Server, 1);
      server->state = requires_consent ? CW_SERVER_UNASKED : CW_SERVER_ALLOWED;
      g_hash_table_insert (servers, g_steal_pointer (&key), server);
    }
  return server;
}

void
cw_servers_require_consent (void)
{
  pthread_mutex_lock (&lock);
  requires_consent = TRUE;
  pthread_mutex_unlock (&lock);
}

void
cw_server_allow (const char *address, const char *password)
{
  Server *server = hold (address);
  g_free (server->password);
  *server = (Server){ CW_SERVER_ALLOWED, g_strdup (password) };
  pthread_mutex_unlock (&lock);
}

CwServerState
cw_server_get_state (const char *address)
{
  CwServerState state = hold (address)->state;
  pthread_mutex_unlock (&lock);
  return state;
}

void
cw_server_set_needs_password (const char *address, gboolean needs)
{
  hold (address)->state = needs ? CW_SERVER_NEEDS_PASSWORD : CW_SERVER_ALLOWED;
  pthread_mutex_unlock (&lock);
}

char *
cw_server_dup_password (const char *address)
{
  char *password = g_strdup (hold (address)->password);
  pthread_mutex_unlock (&lock);
  return password;
}

char *
cw_address_dup_part (const char *address, const char *keyword)
{
  const CwFormatClass *format = cw_formats_find (&(CwFormatQuery){ CW_FORMAT_TO_GUESS, address });
  return format->dup_address_part != NULL ? format->dup_address_part (address, keyword) : NULL;
}

char *
cw_server_describe (const char *address)
{
  /* libpq goes to hostaddr, whatever host says. */
  g_autofree char *host = cw_address_dup_part (address, "hostaddr");
  if (host == NULL)
    host = cw_address_dup_part (address, "host");
  g_autofree char *port = cw_address_dup_part (address, "port");
  g_autofree char *database = cw_address_dup_part (address, "dbname");
  if (host == NULL)
    return database != NULL ? g_steal_pointer (&database) : cw_path_without_password (address);

  g_autofree char *server = g_strjoin (":", host, port, NULL);
  if (database == NULL)
    return g_steal_pointer (&server);
  /* Translators: the name of a database, and that of its server */
  return g_strdup_printf (_ ("%s on %s"), database, server);
}
