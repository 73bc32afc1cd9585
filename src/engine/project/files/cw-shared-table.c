#include "config.h"

#include "project/files/cw-shared-table.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/delimited/cw-csv-cell.h"
#include "formats/delimited/cw-csv-text.h"
#include "io/bytes/cw-shared-file.h"
#include "io/bytes/cw-whole-text.h"
#include "io/cw-source-load.h"
#include "io/cw-table-file.h"
#include "match/conditions/cw-when.h"
#include "match/lookup/cw-codebook.h"
#include "project/edits/cw-edited-file.h"
#include "project/files/cw-table-kind.h"
#include "table/cw-text-key.h"

#define NO_ROW G_MAXUINT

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
  CwSharing *sharing;
  const CwTable *rules, *tests;
  const CwFieldOptions *options;
  const char *date, *note;
  const char *name; /* of the file */

  const CwTable *table; /* as it was read */
  char delimiter;
  int *columns; /* where each part goes, or -1 */

  /* As it is to be. */
  CwSchema *schema;
  CwColumn **cells;
  GArray *origins; /* (element-type guint) */
  CwRuleTable *result;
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

static gboolean
is_needed (const Addition *addition, guint part)
{
  gboolean is_new = addition->table == NULL;
  if (part == WHEN || (part == SAME_AS && addition->sharing->is_own_table))
    return FALSE;
  if (part >= DATE)
    return part == DATE || is_new || *addition->note != '\0';

  /* A new file of corrections is ready for both kinds of result. */
  guint n_empty = 0;
  for (guint row = 0; row < addition->rules->n_rows; row++)
    n_empty += cw_table_get (addition->rules, row, part == REPLACE ? SAME_AS : part).len == 0;
  return part == REPLACE ? n_empty > 0 || is_new : n_empty < addition->rules->n_rows;
}

static int
add_column (Addition *addition, const char *label)
{
  cw_schema_add (addition->schema, label, NULL, CW_VALUE_TEXT);
  return (int) addition->schema->n_columns - 1;
}

/* By the usage that the project gives it, or else by its name. */
static int
find_column (const Addition *addition, const CwSchema *schema, guint part)
{
  const CwRuleTable *known = addition->sharing->known;
  if (known == NULL || part >= DATE || part == WHEN)
    return cw_schema_find (schema, name_part (part));
  int column = cw_rule_table_find_usage (known, CW_USAGE_VALUE + part);
  if (column >= 0)
    return cw_schema_find (schema, known->table->schema->columns[column].name);
  column = cw_schema_find (known->table->schema, name_part (part));
  return column < 0 || known->usages[column] == CW_USAGE_NONE
             ? cw_schema_find (schema, name_part (part))
             : -1;
}

/* The usage that the project gives a @column of the table. */
static CwUsage
get_usage (const Addition *addition, guint column)
{
  const CwRuleTable *known = addition->sharing->known;
  int own = known != NULL
                ? cw_schema_find (known->table->schema, addition->schema->columns[column].name)
                : -1;
  return own >= 0 ? known->usages[own] : CW_USAGE_NONE;
}

static gboolean
has_usage (const Addition *addition, CwUsage usage)
{
  const CwRuleTable *known = addition->sharing->known;
  return known != NULL && cw_rule_table_find_usage (known, usage) >= 0;
}

static gboolean
check_conditions (const Addition *addition, GError **error)
{
  /* Beside another delimiter, the point in a test's number might be read otherwise. */
  return addition->table == NULL ||
         (cw_table_get_kind (addition->table->schema, CW_MATCH_CONDITIONS) == CW_TABLE_SHARED &&
          addition->delimiter == ',') ||
         cw_fail (
             error, CW_ERROR_FILE, NULL,
             _ ("%s is not a shared table of conditions, separated by commas. Choose a new file, or one that conditions were moved to before."),
             addition->name);
}

/* A table that was not made for rules gets no further columns. */
static gboolean
place_columns (Addition *addition, GError **error)
{
  const CwTable *table = addition->table;
  g_clear_pointer (&addition->schema, cw_schema_unref);
  addition->schema =
      table != NULL ? cw_schema_copy (table->schema) : cw_schema_new ("", CW_NOTATION_PLAIN);
  if (has_conditions (addition) && !check_conditions (addition, error))
    return FALSE;
  if (has_conditions (addition) &&
      (has_usage (addition, CW_USAGE_KEY) || has_usage (addition, CW_USAGE_FIELD)))
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("The rows of %s have keys, and manual rules have none. Edit the table, and add the rows there."),
        addition->name);
  if (has_usage (addition, CW_USAGE_FIELD) && cw_field_count_columns (addition->options) > 1)
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("Each row of %s is for one field, and these rules are for several. Edit the table, and add the rows there."),
        addition->name);

  gboolean may_grow = table == NULL || has_conditions (addition);
  for (guint part = 0; part < WHEN; part++)
    may_grow |= cw_schema_find (addition->schema, name_part (part)) >= 0;
  for (guint i = 0; i < addition->tests->schema->n_columns; i++)
    {
      const CwColumnInfo *test = &addition->tests->schema->columns[i];
      int column = table != NULL ? cw_schema_find (table->schema, test->name) : -1;
      addition->columns[N_PARTS + i] = column >= 0 ? column : add_column (addition, test->label);
    }
  for (guint part = 0; part < N_PARTS; part++)
    {
      int column = table != NULL ? find_column (addition, table->schema, part) : -1;
      gboolean lacks = column < 0 && is_needed (addition, part);
      if (lacks && !may_grow && part < DATE)
        return cw_fail (
            error, CW_ERROR_FILE, NULL,
            _ ("%s has no column “%s”. Choose a new file, or one that rules were moved to before."),
            addition->name, name_part (part));
      addition->columns[part] =
          lacks && may_grow ? add_column (addition, name_part (part)) : column;
    }
  return TRUE;
}

static int
find_part (const Addition *addition, guint column)
{
  for (guint part = 0; part < N_PARTS + addition->tests->schema->n_columns; part++)
    if (addition->columns[part] == (int) column)
      return (int) part;
  return -1;
}

static void
put_old_cell (const Addition *addition, guint row, guint column)
{
  const CwTable *table = addition->table;
  gboolean exists = row != NO_ROW && column < table->schema->n_columns;
  cw_column_append (addition->cells[column],
                    exists ? cw_table_get (table, row, column) : cw_text (NULL),
                    exists && cw_table_is_quoted (table, row, column));
}

static void
put_old_row (const Addition *addition, guint row)
{
  for (guint i = 0; i < addition->schema->n_columns; i++)
    put_old_cell (addition, row, i);
  g_array_append_val (addition->origins, row);
}

/* A ' before a formula would become part of the rule. A space does not, where the field trims; but
 * it does in a new value that needs quotes, and it is too little for a formula that can do harm. */
static gboolean
put_cell (const Addition *addition, guint column, guint part, CwText cell)
{
  gboolean quoted =
      cw_text_is_padded (cell) || cw_csv_needs_quotes (cell, addition->delimiter, FALSE);
  gboolean is_remark = part == DATE || part == NOTE,
           pattern = part == CW_MANUAL_COLUMN (CW_USAGE_REGEX);
  gboolean is_formula = is_remark ? cw_text_is_live_formula (cell)
                                  : cw_text_is_formula (cell) &&
                                        !(part >= N_PARTS && cw_text_equal (cell, cw_text ("=")));
  g_autoptr (GString) text = g_string_new (!is_formula ? ""
                                           : is_remark ? "'"
                                           : pattern   ? "(?:)"
                                                       : " ");
  g_string_append_len (text, cell.data, (gssize) cell.len);
  cw_column_append (addition->cells[column], (CwText){ text->str, text->len }, quoted);
  return !is_formula || is_remark || pattern ||
         (addition->options->trim && !(quoted && part == REPLACE) &&
          !cw_text_is_live_formula (cell));
}

static CwText
get_rule_cell (const Addition *addition, guint rule, guint part)
{
  if (part == DATE || part == NOTE)
    return cw_text (part == DATE ? addition->date : addition->note);
  return part >= N_PARTS ? cw_table_get (addition->tests, rule, part - N_PARTS)
                         : cw_table_get (addition->rules, rule, part);
}

/* The rule takes the place of the row @origin, and all its results from the row @model. Either may
 * be NO_ROW. */
static gboolean
put_rule (const Addition *addition, guint rule, guint origin, guint model, GError **error)
{
  const CwTable *rules = addition->rules;
  if (addition->columns[SAME_AS] >= 0 && cw_table_get (rules, rule, SAME_AS).len == 0 &&
      cw_table_get (rules, rule, REPLACE).len == 0)
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("Rule %u empties its cell, but in a table of corrections it would count as not filled in."),
        rule + 1);
  for (guint i = 0; i < addition->schema->n_columns; i++)
    {
      int part = find_part (addition, i);
      CwUsage usage = part < 0 ? get_usage (addition, i) : CW_USAGE_NONE;
      /* A manual rule holds under any key, and for its own field. */
      if (usage == CW_USAGE_KEY || (usage == CW_USAGE_FIELD && origin == NO_ROW))
        {
          CwText cell = cw_text (usage == CW_USAGE_KEY ? "*" : addition->options->name);
          if (!cw_cell_check_harmless (cell, addition->name, error))
            return FALSE;
          cw_column_append (addition->cells[i], cell, FALSE);
        }
      else if (usage == CW_USAGE_FIELD)
        put_old_cell (addition, origin, i);
      else if (model != NO_ROW && (part < 0 || (part >= (int) SAME_AS && part < DATE)))
        put_old_cell (addition, model, i);
      else if (part < 0)
        put_old_cell (addition, origin, i);
      else if (!put_cell (addition, i, part, get_rule_cell (addition, rule, part)))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("A spreadsheet would run rule %u as a formula, and it cannot be protected without changing it. Keep it as a manual rule: cut it, move the other rules, and paste it back."),
            rule + 1);
    }
  g_array_append_val (addition->origins, origin);
  return TRUE;
}

static void
describe_cell (const Addition *addition, GString *out, guint part, CwText cell)
{
  const CwFieldOptions *options = addition->options;
  gboolean pattern = part == CW_MANUAL_COLUMN (CW_USAGE_REGEX);
  cw_sameness_append_key (
      cw_sameness (part > 0 || options->case_sensitive, options->trim && !pattern), out, cell);
  g_string_append_c (out, '\xff');
}

/* Returns: (transfer full): what a row of the file, or a rule, looks for or gives, as one text */
static char *
describe (const Addition *addition, const CwTable *table, guint row, gboolean result)
{
  GString *out = g_string_new (NULL);
  for (guint part = result ? SAME_AS : 0; part < (result ? DATE : SAME_AS); part++)
    {
      guint column = table == addition->rules ? part : (guint) addition->columns[part];
      describe_cell (addition, out, part,
                     column < table->schema->n_columns ? cw_table_get (table, row, column)
                                                       : cw_text (NULL));
    }
  return g_string_free (out, FALSE);
}

/* The rows and the rules that look for the same. There are several where a value is split. */
typedef struct
{
  guint first_row;
  GString *theirs, *ours;  /* their results */
  GArray *rules;           /* (element-type guint) */
  gboolean has_keyed_rows; /* which are not among "theirs" */
} Group;

static void
group_free (gpointer data)
{
  Group *group = data;
  g_string_free (group->theirs, TRUE);
  g_string_free (group->ours, TRUE);
  g_array_unref (group->rules);
  g_free (group);
}

static Group *
join_group (GHashTable *groups, char *finds)
{
  Group *group = g_hash_table_lookup (groups, finds);
  if (group != NULL)
    {
      g_free (finds);
      return group;
    }
  group = g_new (Group, 1);
  *group = (Group){ NO_ROW, g_string_new (NULL), g_string_new (NULL),
                    g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_hash_table_insert (groups, finds, group);
  return group;
}

static gboolean
is_contradicted (const Group *group)
{
  return group != NULL && group->first_row != NO_ROW &&
         !g_str_has_prefix (group->theirs->str, group->ours->str);
}

/* A table cannot correct itself, so there "same as" becomes a copy of the row that it names. */
static gboolean
find_model (const Addition *addition, GHashTable *groups, guint rule, guint *model, GError **error)
{
  CwText named = cw_table_get (addition->rules, rule, SAME_AS);
  *model = NO_ROW;
  if (!addition->sharing->is_own_table || named.len == 0)
    return TRUE;
  g_autoptr (GString) finds = g_string_new (NULL);
  for (guint part = 0; part < SAME_AS; part++)
    describe_cell (addition, finds, part, part == 0 ? named : cw_text (NULL));
  const Group *group = g_hash_table_lookup (groups, finds->str);
  g_autofree char *excerpt = cw_text_excerpt (named);
  g_autofree char *result = group != NULL && group->first_row != NO_ROW && !group->has_keyed_rows
                                ? describe (addition, addition->table, group->first_row, TRUE)
                                : NULL;
  if (result == NULL || !g_str_equal (result, group->theirs->str))
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("Rule %u is the same as “%s”, for which %s has no single row to copy. Give the rule a new value, or choose a new file."),
        rule + 1, excerpt, addition->name);
  *model = group->first_row;
  return TRUE;
}

static gboolean
refuse_contradictions (const Addition *addition, Group *const *of_rule, GError **error)
{
  guint n = 0, first = 0;
  for (guint rule = addition->rules->n_rows; rule-- > 0;)
    if (is_contradicted (of_rule[rule]))
      n++, first = rule;
  if (n == 0 || addition->sharing->replaces)
    return TRUE;
  addition->sharing->n_contradictions = n;
  return cw_fail (
      error, CW_ERROR_RULE, "rules", _ ("Row %u of %s gives another result than rule %u."),
      cw_table_get_line (addition->table, of_rule[first]->first_row), addition->name, first + 1);
}

/* To whom a row of the table applies. */
typedef enum
{
  FOR_ALL_RECORDS, /* as a manual rule does */
  FOR_SOME_KEYS,
  FOR_OTHER_FIELDS,
} Scope;

/* Returns: (transfer full): one for each row */
static Scope *
list_scopes (const Addition *addition)
{
  const CwTable *table = addition->table;
  Scope *scopes = g_new0 (Scope, table->n_rows + 1);
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (get_usage (addition, i) == CW_USAGE_KEY)
      {
        for (guint row = 0; row < table->n_rows; row++)
          if (!cw_text_equal (cw_table_get (table, row, i), cw_text ("*")))
            scopes[row] = MAX (scopes[row], FOR_SOME_KEYS);
      }
    else if (get_usage (addition, i) == CW_USAGE_FIELD)
      {
        /* A row that names the field by a wildcard gives way to a new one that names it in full. */
        g_autoptr (CwCodebook) codebook = cw_codebook_new (table, i);
        g_autoptr (GArray) rows = cw_codebook_list_rows (codebook, addition->options->name, NULL);
        const CwOwnRow *own = (CwOwnRow *) (gpointer) rows->data;
        for (guint row = 0, k = 0; row < table->n_rows; row++)
          if (k == rows->len || own[k].row != row || own[k++].starred)
            scopes[row] = FOR_OTHER_FIELDS;
      }
  return scopes;
}

/* Such a row gave way to the manual rule, but would win over the same rule in the table. */
static gboolean
check_keyed_row (const Addition *addition, const Group *group, guint row, GError **error)
{
  g_autofree char *result = describe (addition, addition->table, row, TRUE);
  return group->rules->len == 0 || g_str_equal (result, group->ours->str) ||
         cw_fail (
             error, CW_ERROR_RULE, "rules",
             _ ("For its own keys, row %u of %s would win over rule %u. Edit the table, and change the row there."),
             cw_table_get_line (addition->table, row), addition->name,
             g_array_index (group->rules, guint, 0) + 1);
}

/* The rows below one that goes may repeat its field's name, which then stays as a heading. */
static void
put_heading (const Addition *addition, guint row)
{
  for (guint column = 0; column < addition->table->schema->n_columns; column++)
    if (get_usage (addition, column) == CW_USAGE_FIELD &&
        !cw_text_is_null (cw_table_get (addition->table, row, column), TRUE))
      {
        for (guint i = 0; i < addition->schema->n_columns; i++)
          put_old_cell (addition, i == column ? row : NO_ROW, i);
        g_array_append_val (addition->origins, row);
        return;
      }
}

static gboolean
put_rules (const Addition *addition, GError **error)
{
  const CwTable *table = addition->table, *rules = addition->rules;
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, group_free);
  g_autofree Group **of_row = g_new0 (Group *, table->n_rows + 1);
  g_autofree Group **of_rule = g_new0 (Group *, rules->n_rows + 1);
  g_autofree guint *models = g_new0 (guint, rules->n_rows + 1);
  g_autofree Scope *scopes = list_scopes (addition);
  for (guint row = 0; row < table->n_rows; row++)
    {
      g_autofree char *result = describe (addition, table, row, TRUE);
      if (scopes[row] == FOR_OTHER_FIELDS ||
          (addition->columns[SAME_AS] >= 0 && result[strspn (result, "\xff")] == '\0'))
        continue;
      of_row[row] = join_group (groups, describe (addition, table, row, FALSE));
      of_row[row]->has_keyed_rows |= scopes[row] == FOR_SOME_KEYS;
      if (scopes[row] == FOR_SOME_KEYS)
        continue;
      of_row[row]->first_row = MIN (of_row[row]->first_row, row);
      g_string_append (of_row[row]->theirs, result);
    }
  for (guint rule = 0; rule < rules->n_rows; rule++)
    {
      if (!find_model (addition, groups, rule, &models[rule], error))
        return FALSE;
      g_autofree char *result = models[rule] != NO_ROW
                                    ? describe (addition, table, models[rule], TRUE)
                                    : describe (addition, rules, rule, TRUE);
      of_rule[rule] = join_group (groups, describe (addition, rules, rule, FALSE));
      g_array_append_val (of_rule[rule]->rules, rule);
      g_string_append (of_rule[rule]->ours, result);
    }

  for (guint row = 0; row < table->n_rows; row++)
    if (scopes[row] == FOR_SOME_KEYS && of_row[row] != NULL &&
        !check_keyed_row (addition, of_row[row], row, error))
      return FALSE;

  gboolean sound = refuse_contradictions (addition, of_rule, error);
  for (guint row = 0; sound && row < table->n_rows; row++)
    if (scopes[row] != FOR_ALL_RECORDS || !is_contradicted (of_row[row]))
      put_old_row (addition, row);
    else if (row != of_row[row]->first_row)
      put_heading (addition, row);
    else
      for (guint i = 0; sound && i < of_row[row]->rules->len; i++)
        {
          guint rule = g_array_index (of_row[row]->rules, guint, i);
          sound = put_rule (addition, rule, i == 0 ? row : NO_ROW, models[rule], error);
        }
  for (guint rule = 0; sound && rule < rules->n_rows; rule++)
    if (of_rule[rule]->first_row == NO_ROW)
      sound = put_rule (addition, rule, NO_ROW, models[rule], error);
  return sound;
}

/* As manual rules they came before the table's rows, and so they still do. */
static gboolean
put_conditions (const Addition *addition, GError **error)
{
  const CwTable *rules = addition->rules;
  for (guint row = 0; row < rules->n_rows; row++)
    {
      gboolean has_tests = cw_table_get (rules, row, WHEN).len > 0, is_blank = TRUE;
      for (guint part = 0; part < DATE; part++)
        is_blank &= cw_table_get (rules, row, part).len == 0;
      if (is_blank)
        continue;
      if (!has_tests && (addition->tests->schema->n_columns == 0 || addition->table->n_rows > 0))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("Rule %u has no tests, so no later row of %s could win. Give it a test, or remove it."),
            row + 1, addition->name);
      if (!put_rule (addition, row, NO_ROW, NO_ROW, error))
        return FALSE;
    }
  for (guint row = 0; row < addition->table->n_rows; row++)
    put_old_row (addition, row);
  return TRUE;
}

/* Returns: (transfer full) (nullable): the table as it is to be */
static CwTable *
compose (Addition *addition, GError **error)
{
  g_autofree CwColumn **cells = addition->cells = g_new (CwColumn *, addition->schema->n_columns);
  for (guint i = 0; i < addition->schema->n_columns; i++)
    cells[i] = cw_column_new ();
  gboolean sound = (has_conditions (addition) ? put_conditions : put_rules) (addition, error);
  g_autoptr (CwTable) table = cw_table_new (addition->schema, cells, NULL);
  if (!sound)
    return NULL;

  g_autofree CwUsage *usages = g_new0 (CwUsage, table->schema->n_columns);
  for (guint i = 0; has_conditions (addition) && i < table->schema->n_columns; i++)
    if (!names_part (table->schema->columns[i].name))
      usages[i] = CW_USAGE_WHEN;
  for (guint part = 0; part < DATE; part++)
    if (addition->columns[part] >= 0)
      usages[addition->columns[part]] = CW_USAGE_VALUE + part;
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
add_to_text (Addition *addition, GBytes *text, gboolean is_new, GError **error)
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
      is_new || place_columns (addition, error) ? compose (addition, error) : NULL;
  return after != NULL
             ? cw_csv_text_rewrite (text, source, before, after, &g_array_index (origins, guint, 0))
             : NULL;
}

static GBytes *
rewrite_cb (GBytes *bytes, gpointer data, GError **error)
{
  Addition *addition = data;
  const CwReadOptions *reading = addition->sharing->reading;
  const char *encoding = reading != NULL ? reading->encoding : NULL;
  g_autoptr (GBytes) text = cw_whole_text_decode (bytes, encoding, addition->name, error);
  if (text == NULL)
    return NULL;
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
  if (is_new && !place_columns (addition, error))
    return NULL;
  g_autoptr (GBytes) start = is_new ? make_header (addition->schema) : g_bytes_ref (text);
  g_autoptr (GBytes) longer = add_to_text (addition, start, is_new, error);
  return longer != NULL ? cw_whole_text_encode (longer, bytes, encoding, addition->name, error)
                        : NULL;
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
  Addition addition = { sharing, rules,
                        tests,   options,
                        date,    sharing->note != NULL ? sharing->note : "",
                        name,    .columns = columns };
  if (!cw_shared_file_update (path, sharing->audience, rewrite_cb, &addition, cancellable, error))
    g_clear_pointer (&addition.result, cw_rule_table_unref);
  g_clear_pointer (&addition.schema, cw_schema_unref);
  return addition.result;
}
