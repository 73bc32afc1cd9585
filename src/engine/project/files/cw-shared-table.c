#include "config.h"

#include "project/files/cw-shared-table.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/delimited/cw-csv-cell.h"
#include "formats/delimited/cw-csv-text.h"
#include "io/bytes/cw-shared-file.h"
#include "io/cw-source-load.h"
#include "io/cw-table-file.h"
#include "project/files/cw-shared-table-private.h"
#include "table/cw-text-key.h"

/* Returns: (transfer full) (nullable): the table as it is to be */
static CwTable *
compose (CwAddition *addition, GError **error)
{
  g_autofree CwColumn **cells = addition->cells = g_new (CwColumn *, addition->schema->n_columns);
  for (guint i = 0; i < addition->schema->n_columns; i++)
    cells[i] = cw_column_new ();
  gboolean sound =
      (cw_addition_has_conditions (addition) ? cw_addition_put_conditions
                                             : cw_addition_merge_rules) (addition, error);
  g_autoptr (CwTable) table = cw_table_new (addition->schema, cells, NULL);
  if (!sound)
    return NULL;

  g_autofree CwUsage *usages = cw_addition_list_usages (addition);
  g_clear_pointer (&addition->result, cw_rule_table_unref);
  addition->result = cw_rule_table_new (table, usages);
  return g_steal_pointer (&table);
}

static GBytes *
make_header (const CwSchema *schema)
{
  /* Without the mark, Excel would misread the accents. */
  GString *out = g_string_new ("\xef\xbb\xbf");
  for (guint i = 0; i < schema->n_columns;
       g_string_append_c (out, ++i < schema->n_columns ? ',' : '\n'))
    cw_csv_append_cell (out, cw_text (schema->columns[i].label), ',');
  return g_string_free_to_bytes (out);
}

static GBytes *
add_to_text (CwAddition *addition, GBytes *text, gboolean is_new, GError **error)
{
  /* A file that the project does not read yet has its header first, and maybe only one column. */
  const CwRuleTable *known = addition->sharing->known;
  const char *start = g_bytes_get_data (text, NULL);
  char delimiter[] = { start[strcspn (start, ",;\t|\n")], '\0' };
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  options.delimiter = *delimiter != '\0' && *delimiter != '\n' ? delimiter : ",";
  options.skip = 0;
  if (addition->sharing->reading != NULL && !is_new)
    options = *addition->sharing->reading;
  if (known != NULL && known->table->schema->n_columns == 1)
    options.delimiter = ",";
  g_autofree const char **wanted =
      known != NULL ? cw_schema_list_names (known->table->schema) : NULL;
  g_autoptr (CwSource) source =
      cw_csv_text_open (text, addition->name, &options, &(CwSourceNeeds){ wanted }, NULL, error);
  g_autoptr (CwTable) before = source != NULL ? cw_source_load_whole (source, NULL, error) : NULL;
  if (before == NULL)
    return NULL;

  addition->table = before;
  addition->delimiter = source->dialect.delimiter;
  g_autoptr (GArray) origins = addition->origins = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (CwTable) after =
      is_new || cw_addition_place_columns (addition, error) ? compose (addition, error) : NULL;
  return after != NULL
             ? cw_csv_text_rewrite (text, source, before, after, &g_array_index (origins, guint, 0))
             : NULL;
}

static GBytes *
rewrite_cb (GBytes *text, gpointer data, GError **error)
{
  CwAddition *addition = data;
  CwText all = { g_bytes_get_size (text) > 0 ? g_bytes_get_data (text, NULL) : "",
                 g_bytes_get_size (text) };
  if (!g_utf8_validate_len (all.data, all.len, NULL))
    {
      cw_fail (error, CW_ERROR_FILE, NULL,
               _ ("%s is not a CSV file in UTF-8, so no rules can be added to it."),
               addition->name);
      return NULL;
    }

  gboolean is_new = cw_text_is_null (all, TRUE);
  addition->table = NULL;
  if (is_new && !cw_addition_place_columns (addition, error))
    return NULL;
  g_autoptr (GBytes) start = is_new ? make_header (addition->schema) : g_bytes_ref (text);
  return add_to_text (addition, start, is_new, error);
}

CwRuleTable *
cw_shared_table_append (const char *path, const CwTable *rules, const CwFieldOptions *options,
                        CwSharing *sharing, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (rules->schema->n_columns == CW_MANUAL_N_COLUMNS, NULL);
  sharing->n_contradictions = 0;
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
  CwAddition addition = { sharing, rules,
                          tests,   options,
                          date,    sharing->note != NULL ? sharing->note : "",
                          name,    .columns = columns };
  CwSharedFile file = { path, sharing->reading != NULL ? sharing->reading->encoding : NULL,
                        .may_be_new = TRUE, sharing->audience };
  if (!cw_shared_file_update (&file, rewrite_cb, &addition, cancellable, error))
    g_clear_pointer (&addition.result, cw_rule_table_unref);
  g_clear_pointer (&addition.schema, cw_schema_unref);
  return addition.result;
}
