#include "config.h"

#include "project/files/cw-shared-table.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#include "cw-error.h"
#include "io/bytes/cw-output-file.h"
#include "io/cw-table-file.h"
#include "match/conditions/cw-when.h"
#include "project/cw-paths.h"
#include "project/files/cw-table-kind.h"
#include "table/cw-text-key.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MOST_ATTEMPTS 5
#define LOCK_POLL_MICROSECONDS 20000
#define MOST_LOCK_POLLS 500

/* What is written of a rule: its cells, then these, then its tests. */
enum
{
  DATE = CW_MANUAL_N_COLUMNS,
  NOTE,
  N_PARTS,
};

#define WHEN CW_MANUAL_COLUMN (CW_USAGE_WHEN)
#define SAME_AS CW_MANUAL_COLUMN (CW_USAGE_SAME_AS)
#define REPLACE CW_MANUAL_COLUMN (CW_USAGE_REPLACE)

typedef struct
{
  const CwTable *rules;
  const CwFieldOptions *options;
  const char *date, *note;
  const char *name; /* of the file */
  const CwTable *tests;

  /* The file as it was read. */
  CwText bytes;
  CwTable *table; /* NULL where it is new or empty */
  char delimiter[2];
  const char *newline;
  int *columns; /* where each part goes, or -1 */
  guint n_columns;
} Addition;

static const char *
name_part (guint part)
{
  return part == DATE ? "date" : part == NOTE ? "note" : cw_manual_schema ()->columns[part].name;
}

static gboolean
names_part (const char *name)
{
  g_autoptr (CwSchema) parts = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint part = 0; part < N_PARTS; part++)
    cw_schema_add (parts, name_part (part), NULL, CW_VALUE_TEXT);
  return cw_schema_find (parts, name) >= 0;
}

CwTable *
cw_shared_table_get_tests (const CwTable *rules)
{
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (rules);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; i < tests->schema->n_columns; i++)
    {
      const char *name = tests->schema->columns[i].label;
      g_autofree char *header = g_strconcat (name, names_part (name) ? CW_TEST_SUFFIX : "", NULL);
      cw_schema_add (schema, header, NULL, CW_VALUE_TEXT);
      cw_column_ref (tests->columns[i]);
    }
  return cw_table_new (schema, tests->columns, NULL);
}

static gboolean
has_conditions (const Addition *addition)
{
  return addition->options->match == CW_MATCH_CONDITIONS;
}

static CwTable *
parse (const Addition *addition, CwText text, GError **error)
{
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  options.format = "csv";
  options.delimiter = (char *) addition->delimiter;
  options.skip = 0;
  g_autoptr (GBytes) bytes = g_bytes_new (text.data, text.len);
  return cw_table_read_bytes (bytes, addition->name, &options, error);
}

static gboolean
read_table (Addition *addition, GError **error)
{
  const char *text = addition->bytes.data;
  char mark = text[strcspn (text, ",;\t|\n")];
  addition->delimiter[0] = (char) (mark != '\0' && mark != '\n' ? mark : ',');
  addition->newline = g_str_has_prefix (text + strcspn (text, "\r\n"), "\r\n") ? "\r\n" : "\n";
  if (!g_utf8_validate_len (text, addition->bytes.len, NULL))
    return cw_fail (error, CW_ERROR_FILE, NULL,
                    _ ("%s is not a CSV file in UTF-8, so no rules can be added to it."),
                    addition->name);
  if (cw_text_is_null (addition->bytes, TRUE))
    return TRUE;
  addition->table = parse (addition, addition->bytes, error);
  return addition->table != NULL;
}

static gboolean
is_needed (const Addition *addition, guint part)
{
  if (part == WHEN)
    return FALSE;
  if (part >= DATE)
    return part == DATE || addition->table == NULL || *addition->note != '\0';

  /* A new file of corrections is ready for both kinds of result. */
  guint n_empty = 0;
  for (guint row = 0; row < addition->rules->n_rows; row++)
    n_empty += cw_table_get (addition->rules, row, part == REPLACE ? SAME_AS : part).len == 0;
  return part == REPLACE ? n_empty > 0 || addition->table == NULL
                         : n_empty < addition->rules->n_rows;
}

static gboolean
place_columns (Addition *addition, GError **error)
{
  const CwTable *table = addition->table;
  gboolean finds = table == NULL;
  addition->n_columns = table != NULL ? table->schema->n_columns : 0;
  for (guint i = 0; i < addition->tests->schema->n_columns; i++)
    {
      const char *name = addition->tests->schema->columns[i].name;
      int column = table != NULL ? cw_schema_find (table->schema, name) : -1;
      addition->columns[N_PARTS + i] = column >= 0 ? column : (int) addition->n_columns++;
    }
  for (guint part = 0; part < N_PARTS; part++)
    {
      int column = table != NULL ? cw_schema_find (table->schema, name_part (part)) : -1;
      finds |= column >= 0 && part < SAME_AS;
      addition->columns[part] =
          column < 0 && is_needed (addition, part) ? (int) addition->n_columns++ : column;
    }
  /* Beside another delimiter, the point in a test's number might be read otherwise. */
  if (has_conditions (addition))
    return table == NULL ||
           (cw_table_get_kind (table->schema, CW_MATCH_CONDITIONS) == CW_TABLE_SHARED &&
            addition->delimiter[0] == ',') ||
           cw_fail (
               error, CW_ERROR_FILE, NULL,
               _ ("%s is not a shared table of conditions, separated by commas. Choose a new file, or one that conditions were moved to before."),
               addition->name);
  return finds ||
         cw_fail (
             error, CW_ERROR_FILE, NULL,
             _ ("%s has no column “%s”. Choose a new file, or one that rules were moved to before."),
             addition->name, name_part (0));
}

static void
put_cell (const Addition *addition, GString *out, CwText cell, gboolean quoted)
{
  gsize start = out->len;
  cw_csv_append_cell (out, cell, addition->delimiter[0]);
  if (quoted && out->str[start] != '"')
    g_string_append_c (g_string_insert_c (out, (gssize) start, '"'), '"');
}

static void
end_cell (const Addition *addition, GString *out, guint column)
{
  g_string_append (out, column + 1 < addition->n_columns ? addition->delimiter : addition->newline);
}

static int
find_part (const Addition *addition, guint column)
{
  for (guint part = 0; part < N_PARTS + addition->tests->schema->n_columns; part++)
    if (addition->columns[part] == (int) column)
      return (int) part;
  return -1;
}

static guint
get_width (const Addition *addition)
{
  return addition->table != NULL ? addition->table->schema->n_columns : 0;
}

static void
put_header (const Addition *addition, GString *out)
{
  /* Without the mark, Excel would misread the accents. */
  if (addition->table == NULL || g_str_has_prefix (addition->bytes.data, BYTE_ORDER_MARK))
    g_string_append (out, BYTE_ORDER_MARK);
  for (guint i = 0; i < addition->n_columns; end_cell (addition, out, i++))
    {
      int part = find_part (addition, i);
      const char *name = i < get_width (addition) ? addition->table->schema->columns[i].label
                         : part >= N_PARTS ? addition->tests->schema->columns[part - N_PARTS].label
                                           : name_part (part);
      put_cell (addition, out, cw_text (name), FALSE);
    }
}

static void
put_own_rows (const Addition *addition, GString *out)
{
  const CwTable *table = addition->table;
  guint width = get_width (addition);
  for (guint row = 0; table != NULL && row < table->n_rows; row++)
    for (guint i = 0; i < addition->n_columns; end_cell (addition, out, i++))
      if (i < width && cw_table_is_quoted (table, row, i))
        put_cell (addition, out, cw_table_get (table, row, i), TRUE);
      else if (i < width)
        g_string_append_len (out, cw_table_get (table, row, i).data,
                             (gssize) cw_table_get (table, row, i).len);
}

/* The file's own bytes, unless it needs more columns. */
static void
put_earlier_rows (const Addition *addition, GString *out)
{
  if (get_width (addition) < addition->n_columns)
    {
      put_header (addition, out);
      put_own_rows (addition, out);
      return;
    }
  g_string_append_len (out, addition->bytes.data, (gssize) addition->bytes.len);
  if (out->str[out->len - 1] != '\n')
    g_string_append (out, addition->newline);
}

/* A ' before a formula would become part of the rule. A space does not, where the field trims; but
 * it does in a new value that needs quotes, and it is too little for a formula that can do harm. */
static gboolean
put_rule_cell (const Addition *addition, GString *out, guint part, CwText cell)
{
  gsize start = out->len;
  put_cell (addition, out, cell, FALSE);
  if (!cw_text_is_formula (cell) || (part >= N_PARTS && cw_text_equal (cell, cw_text ("="))))
    return TRUE;
  gboolean quoted = out->str[start] == '"', pattern = part == CW_MANUAL_COLUMN (CW_USAGE_REGEX);
  g_string_insert (out, (gssize) (start + quoted), pattern ? "(?:)" : " ");
  return pattern || (addition->options->trim && !(quoted && part == REPLACE) &&
                     !cw_text_is_live_formula (cell));
}

static gboolean
put_rule (const Addition *addition, GString *out, guint row, GError **error)
{
  const CwTable *rules = addition->rules;
  if (addition->columns[SAME_AS] >= 0 && cw_table_get (rules, row, SAME_AS).len == 0 &&
      cw_table_get (rules, row, REPLACE).len == 0)
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("Rule %u empties its cell, but in a table of corrections it would count as not filled in."),
        row + 1);
  for (guint i = 0; i < addition->n_columns; end_cell (addition, out, i++))
    {
      int part = find_part (addition, i);
      if (part == DATE || part == NOTE)
        cw_csv_append_safe_cell (out, cw_text (part == DATE ? addition->date : addition->note),
                                 addition->delimiter[0]);
      else if (part >= 0 &&
               !put_rule_cell (addition, out, part,
                               part >= N_PARTS ? cw_table_get (addition->tests, row, part - N_PARTS)
                                               : cw_table_get (rules, row, part)))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("A spreadsheet would run rule %u as a formula, and it cannot be protected without changing it. Keep it as a manual rule: cut it, move the other rules, and paste it back."),
            row + 1);
    }
  return TRUE;
}

/* Returns: (transfer full): what a row of the file, or a rule, looks for or gives, as one text */
static char *
describe (const Addition *addition, const CwTable *table, guint row, gboolean result)
{
  const CwFieldOptions *options = addition->options;
  GString *out = g_string_new (NULL);
  for (guint part = result ? SAME_AS : 0; part < (result ? DATE : SAME_AS); part++)
    {
      guint column = table == addition->rules ? part : (guint) addition->columns[part];
      gboolean pattern = part == CW_MANUAL_COLUMN (CW_USAGE_REGEX);
      CwText cell =
          column < table->schema->n_columns ? cw_table_get (table, row, column) : cw_text ("");
      cw_sameness_append_key (
          cw_sameness (part > 0 || options->case_sensitive, options->trim && !pattern), out, cell);
      g_string_append_c (out, '\xff');
    }
  return g_string_free (out, FALSE);
}

static gboolean
put_rules (const Addition *addition, GString *out, GError **error)
{
  const CwTable *table = addition->table;
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint row = table != NULL ? table->n_rows : 0; row > 0; row--)
    {
      g_autofree char *result = describe (addition, table, row - 1, TRUE);
      if (addition->columns[SAME_AS] < 0 || result[strspn (result, "\xff")] != '\0')
        g_hash_table_insert (rows, describe (addition, table, row - 1, FALSE),
                             GUINT_TO_POINTER (row));
    }
  for (guint rule = 0; rule < addition->rules->n_rows; rule++)
    {
      g_autofree char *finds = describe (addition, addition->rules, rule, FALSE);
      guint row = GPOINTER_TO_UINT (g_hash_table_lookup (rows, finds));
      if (row == 0 || table == NULL)
        {
          if (!put_rule (addition, out, rule, error))
            return FALSE;
          continue;
        }
      g_autofree char *ours = describe (addition, addition->rules, rule, TRUE);
      g_autofree char *theirs = describe (addition, table, row - 1, TRUE);
      if (!g_str_equal (ours, theirs))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("Row %u of %s gives another result than rule %u. Change or remove one of them."),
            cw_table_get_line (table, row - 1), addition->name, rule + 1);
    }
  return TRUE;
}

/* As manual rules they came before the table's rows, and so they still do. */
static gboolean
put_conditions (const Addition *addition, GString *out, GError **error)
{
  const CwTable *rules = addition->rules;
  put_header (addition, out);
  for (guint row = 0; row < rules->n_rows; row++)
    {
      gboolean has_tests = cw_table_get (rules, row, WHEN).len > 0, is_blank = TRUE;
      for (guint part = 0; part < DATE; part++)
        is_blank &= cw_table_get (rules, row, part).len == 0;
      if (is_blank)
        continue;
      if (!has_tests && (addition->tests->schema->n_columns == 0 ||
                         (addition->table != NULL && addition->table->n_rows > 0)))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("Rule %u has no tests, so no later row of %s could win. Give it a test, or remove it."),
            row + 1, addition->name);
      if (!put_rule (addition, out, row, error))
        return FALSE;
    }
  put_own_rows (addition, out);
  return TRUE;
}

static CwRuleTable *
compose (Addition *addition, GString *out, GError **error)
{
  gboolean composed = read_table (addition, error) && place_columns (addition, error);
  if (composed && !has_conditions (addition))
    put_earlier_rows (addition, out);
  composed =
      composed && (has_conditions (addition) ? put_conditions : put_rules) (addition, out, error);
  g_clear_pointer (&addition->table, cw_table_unref);
  g_autoptr (CwTable) table =
      composed ? parse (addition, (CwText){ out->str, out->len }, error) : NULL;
  if (table == NULL)
    return NULL;
  g_autofree CwUsage *usages = g_new0 (CwUsage, addition->n_columns);
  for (guint i = 0; has_conditions (addition) && i < addition->n_columns; i++)
    if (!names_part (table->schema->columns[i].name))
      usages[i] = CW_USAGE_WHEN;
  for (guint part = 0; part < DATE; part++)
    if (addition->columns[part] >= 0)
      usages[addition->columns[part]] = CW_USAGE_VALUE + part;
  return cw_rule_table_new (table, usages);
}

/* A file that is not there is empty. */
static char *
read_bytes (const char *path, gsize *len, GError **error)
{
  char *bytes = NULL;
  g_autoptr (GError) cause = NULL;
  *len = 0;
  if (!g_file_get_contents (path, &bytes, len, &cause) && cause->code == G_FILE_ERROR_NOENT)
    return g_strdup ("");
  if (bytes == NULL)
    cw_fail (error, CW_ERROR_FILE, NULL, "%s", cause->message);
  return bytes;
}

/* Returns NULL with no error where the file changed meanwhile. */
static CwRuleTable *
attempt (Addition *addition, const char *path, CwAudience audience, GCancellable *cancellable,
         GError **error)
{
  g_autofree char *bytes = read_bytes (path, &addition->bytes.len, error);
  if (bytes == NULL)
    return NULL;
  addition->bytes.data = bytes;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (CwRuleTable) result = compose (addition, out, error);
  g_autoptr (CwOutputFile) file =
      result != NULL ? cw_output_file_new (path, audience, error) : NULL;
  if (file == NULL || !cw_output_file_write (file, out->str, out->len, error) ||
      !cw_output_file_sync (file, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  gsize len = 0;
  g_autofree char *again = read_bytes (path, &len, error);
  return again != NULL && cw_text_equal (addition->bytes, (CwText){ again, len }) &&
                 cw_output_file_commit (file, error)
             ? g_steal_pointer (&result)
             : NULL;
}

/* The folder is locked, since the file is replaced. Other programs take no lock, and some file
 * systems have none: for those the file is read twice. Returns a descriptor to close, or -1. */
static int
lock_folder (const char *path, GCancellable *cancellable)
{
  g_autofree char *folder = cw_path_get_real_folder (path);
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  for (guint i = 0; fd >= 0 && i < MOST_LOCK_POLLS && flock (fd, LOCK_EX | LOCK_NB) != 0 &&
                    errno == EWOULDBLOCK && !g_cancellable_is_cancelled (cancellable);
       i++)
    g_usleep (LOCK_POLL_MICROSECONDS);
  return fd;
}

CwRuleTable *
cw_shared_table_append (const char *path, CwAudience audience, const CwTable *rules,
                        const CwFieldOptions *options, const char *note, GCancellable *cancellable,
                        GError **error)
{
  g_return_val_if_fail (rules->schema->n_columns == CW_MANUAL_N_COLUMNS, NULL);
  for (guint row = 0; row < rules->n_rows; row++)
    for (guint part = 0; part <= WHEN; part++)
      if (cw_table_get (rules, row, part).len > 0 &&
          (part == WHEN) != (options->match == CW_MATCH_CONDITIONS))
        {
          cw_fail (error, CW_ERROR_RULE, "rules",
                   _ ("Rule %u was written for another match. Change or remove it."), row + 1);
          return NULL;
        }

  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (CwTable) tests = cw_shared_table_get_tests (rules);
  g_autofree int *columns = g_new (int, N_PARTS + tests->schema->n_columns);
  Addition addition = { rules, options,           date, note != NULL ? note : "", name,
                        tests, .columns = columns };

  int lock = lock_folder (path, cancellable);
  CwRuleTable *result = NULL;
  GError *failure = NULL;
  for (guint i = 0; i < MOST_ATTEMPTS && result == NULL && failure == NULL; i++)
    result = attempt (&addition, path, audience, cancellable, &failure);
  if (lock >= 0)
    close (lock);
  if (failure != NULL)
    g_propagate_error (error, failure);
  else if (result == NULL)
    cw_fail (error, CW_ERROR_OUTPUT, NULL,
             _ ("Another program keeps changing %s. Try again later."), name);
  return result;
}
