#include "config.h"

#include "formats/database/sqlite/cw-sqlite-connection.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "cw-key-labels.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-input.h"

#define STEPS_BETWEEN_LOOKS 10000
#define BUSY_PAUSE_MS 20
#define BUSY_PATIENCE_MS 10000

/* Counting its memory takes a lock for each allocation, which the reader and the writer would fight
 * over. This does nothing where a host program has used SQLite already. */
static void
configure_library (void)
{
  sqlite3_config (SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3_initialize ();
}

static int
progress_cb (void *data)
{
  return g_cancellable_is_cancelled (((CwSqlite *) data)->cancellable);
}

static int
busy_cb (void *data, int n_tries)
{
  if (progress_cb (data) || n_tries * BUSY_PAUSE_MS >= BUSY_PATIENCE_MS)
    return FALSE;
  sqlite3_sleep (BUSY_PAUSE_MS);
  return TRUE;
}

CwSqlite *
cw_sqlite_open (const char *path, gboolean writing, GCancellable *cancellable, GError **error)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, configure_library);

  g_autoptr (CwSqlite) self = g_atomic_rc_box_new0 (CwSqlite);
  pthread_mutex_init (&self->lock, NULL);
  self->name = g_filename_display_basename (path);
  g_set_object (&self->cancellable, cancellable);

  GStatBuf status;
  gboolean missing = g_stat (path, &status) != 0 && errno == ENOENT;
  if (missing && !writing)
    {
      g_autofree char *shown = g_filename_display_name (path);
      cw_fail_missing_file (shown, error);
      return NULL;
    }

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      cw_fail (
          error, CW_ERROR_FILE, "path",
          _ ("%s is a folder, and a table is in one database. Choose its file, or clear “%s”."),
          self->name, cw_key_label ("table"));
      return NULL;
    }

  /* Even a reader may write, as it must to undo what a killed writer left half done. */
  int flags = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | (writing ? SQLITE_OPEN_CREATE : 0);
  if (sqlite3_open_v2 (path, &self->db, flags, NULL) != SQLITE_OK)
    {
      cw_sqlite_fail (self, writing ? CW_ERROR_OUTPUT : CW_ERROR_FILE, "path", error);
      return NULL;
    }
  self->identity = cw_file_identify (path, writing);
  sqlite3_progress_handler (self->db, STEPS_BETWEEN_LOOKS, progress_cb, self);
  sqlite3_busy_handler (self->db, busy_cb, self);
  /* The file may be anybody's. Its schema stays trusted, as older versions refuse even JSON
   * functions otherwise: no function that it can call here does more than work out a value. */
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  /* Some builds turn this on, and emptying a table would then cascade. */
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_FKEY, 0, NULL);
  return g_steal_pointer (&self);
}

CwSqlite *
cw_sqlite_ref (CwSqlite *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  CwSqlite *self = data;
  sqlite3_close_v2 (self->db);
  pthread_mutex_destroy (&self->lock);
  g_clear_object (&self->cancellable);
  g_free (self->name);
  g_free (self->identity);
}

void
cw_sqlite_unref (CwSqlite *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gboolean
fail (CwSqlite *self, int outcome, const char *message, CwErrorCode code, const char *setting,
      GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (outcome == SQLITE_NOTADB)
    return cw_fail (error, code, "path",
                    _ ("%s is not an SQLite database. Choose another file, or clear “%s”."),
                    self->name, cw_key_label ("table"));
  if (outcome == SQLITE_BUSY)
    return cw_fail (error, code, "path",
                    _ ("Another program is using %s. Try again once it has finished."), self->name);

  g_autofree char *reason = g_utf8_make_valid (message, -1);
  if (code == CW_ERROR_OUTPUT)
    return cw_fail (error, code, setting, _ ("Cannot write to %s, which is as it was: %s."),
                    self->name, reason);
  return cw_fail (error, code, setting, _ ("Cannot read from %s: %s."), self->name, reason);
}

gboolean
cw_sqlite_fail (CwSqlite *self, CwErrorCode code, const char *setting, GError **error)
{
  return fail (self, sqlite3_errcode (self->db), sqlite3_errmsg (self->db), code, setting, error);
}

/* Writing out the changed pages takes the lock, and the room. */
gboolean
cw_sqlite_lock_out_readers (CwSqlite *self, GError **error)
{
  int outcome = sqlite3_db_cacheflush (self->db);
  return outcome == SQLITE_OK ||
         fail (self, outcome, sqlite3_errstr (outcome), CW_ERROR_OUTPUT, "table", error);
}

gboolean
cw_sqlite_execute (CwSqlite *self, const char *sql, GError **error)
{
  return sqlite3_exec (self->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
         cw_sqlite_fail (self, CW_ERROR_OUTPUT, "table", error);
}

GStrv
cw_sqlite_list (CwSqlite *self, const char *sql, const char *argument, GError **error)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autoptr (sqlite3_stmt) statement = NULL;
  int outcome = sqlite3_prepare_v2 (self->db, sql, -1, &statement, NULL);
  if (outcome == SQLITE_OK && argument != NULL)
    sqlite3_bind_text (statement, 1, argument, -1, SQLITE_STATIC);
  while (statement != NULL && (outcome = sqlite3_step (statement)) == SQLITE_ROW)
    for (int i = 0; i < sqlite3_column_count (statement); i++)
      {
        const char *text = (const char *) sqlite3_column_text (statement, i);
        g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
        g_strv_builder_add (cells, valid);
      }
  if (outcome == SQLITE_DONE)
    return g_strv_builder_end (cells);
  cw_sqlite_fail (self, CW_ERROR_FILE, "path", error);
  return NULL;
}

gboolean
cw_sqlite_count (CwSqlite *self, const char *sql, const char *argument, guint64 *count,
                 GError **error)
{
  g_auto (GStrv) found = cw_sqlite_list (self, sql, argument, error);
  if (found != NULL)
    *count += g_ascii_strtoull (found[0], NULL, 10);
  return found != NULL;
}

GStrv
cw_sqlite_list_tables (CwSqlite *self, GError **error)
{
  return cw_sqlite_list (self,
                         "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
                         " AND substr(name, 1, 7) != 'sqlite_' ORDER BY name COLLATE NOCASE",
                         NULL, error);
}

CwValueType
cw_sqlite_type_of (const char *declared)
{
  /* In the order in which SQLite itself looks for these letters. */
  static const struct
  {
    const char *part;
    CwValueType type;
  } types[] = {
    { "INT", CW_VALUE_INTEGER }, { "CHAR", CW_VALUE_TEXT },      { "CLOB", CW_VALUE_TEXT },
    { "TEXT", CW_VALUE_TEXT },   { "REAL", CW_VALUE_REAL },      { "FLOA", CW_VALUE_REAL },
    { "DOUB", CW_VALUE_REAL },   { "NUM", CW_VALUE_REAL },       { "DEC", CW_VALUE_REAL },
    { "DATE", CW_VALUE_DATE },   { "TIMESTAMP", CW_VALUE_DATE }, { "BOOL", CW_VALUE_BOOLEAN },
  };
  g_autofree char *upper = g_ascii_strup (declared != NULL ? declared : "", -1);
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (strstr (upper, types[i].part) != NULL)
      return types[i].type;
  return g_str_equal (upper, "TIME") ? CW_VALUE_TIME : CW_VALUE_TEXT;
}
