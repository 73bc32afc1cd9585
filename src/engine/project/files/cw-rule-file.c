#include "config.h"

#include "project/files/cw-rule-file.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "cw-limits.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-output-file.h"
#include "io/cw-table-file.h"
#include "match/conditions/cw-when.h"
#include "project/rules/cw-rule-edits.h"

#define NULL_MARK "?"

/* Readers skip blank lines, so a rule that would look blank is marked with this. */
#define BLANK_MARK "'(blank rule)"

#define TABBED(quoted) ((CwReadOptions){ .format = "csv", .delimiter = "\t", .quotes = (quoted) })
#define VALUE CW_MANUAL_COLUMN (CW_USAGE_VALUE)
#define REPLACE CW_MANUAL_COLUMN (CW_USAGE_REPLACE)

/* How a table's cells stand for those of rules. */
typedef enum
{
  CELLS_ESCAPED = 1 << 0, /* as append_row() writes them */
  CELLS_PADDED = 1 << 1,  /* spaces round an unquoted new value are not part of it */
  CELLS_PAIRS = 1 << 2,
  CELLS_TESTS = 1 << 3, /* each "when" column holds the tests of the column that it is named for */
} CellFlags;

static gboolean
take_prefix (CwText *text, const char *prefix)
{
  if (!cw_text_has_prefix (*text, prefix))
    return FALSE;
  *text = (CwText){ text->data + strlen (prefix), text->len - strlen (prefix) };
  return TRUE;
}

static CwText
without_prefixes (CwText text, const char *prefix)
{
  while (take_prefix (&text, prefix))
    continue;
  return text;
}

static CwText
without_padding (CwText text)
{
  while (take_prefix (&text, " ") || take_prefix (&text, "\t"))
    continue;
  while (text.len > 0 && (text.data[text.len - 1] == ' ' || text.data[text.len - 1] == '\t'))
    text.len--;
  return text;
}

/* Text that already looks marked gets one more mark too, so that taking one off is always right. */
static gboolean
takes_formula_mark (CwText text)
{
  return cw_text_is_formula (without_prefixes (text, "'"));
}

CwText
cw_pasted_cell_unmark (CwText cell)
{
  if (takes_formula_mark (cell))
    take_prefix (&cell, "'");
  return cell;
}

static gboolean
takes_blank_mark (const CwText *cells, guint n)
{
  for (guint i = 0; i < n; i++)
    if (!cw_text_is_blank (i == 0 ? without_prefixes (cells[i], BLANK_MARK) : cells[i]))
      return FALSE;
  return TRUE;
}

static void
append_row (GString *out, const CwTable *rules, guint row, const CwUsage *usages, guint n,
            char delimiter)
{
  g_autofree CwText *cells = g_new (CwText, n);
  for (guint i = 0; i < n; i++)
    cells[i] = cw_table_get (rules, row, CW_MANUAL_COLUMN (usages[i]));

  g_autoptr (GString) marked = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    {
      if (i == 0 && takes_blank_mark (cells, n))
        g_string_assign (marked, BLANK_MARK);
      else
        g_string_assign (marked, takes_formula_mark (cells[i]) ? "'" : "");
      g_string_append_len (marked, cells[i].data, (gssize) cells[i].len);
      cw_csv_append_cell (out, (CwText){ marked->str, marked->len }, delimiter);
      g_string_append_c (out, i + 1 < n ? delimiter : '\n');
    }
}

static void
append_full_form (GString *out, const CwTable *rules)
{
  CwUsage usages[CW_MANUAL_N_COLUMNS];
  CwColumnSet sought = cw_manual_rules_get_filled (rules) & ~CW_COLUMN_BIT (CW_USAGE_REPLACE);
  guint n = cw_column_set_list ((sought != 0 ? sought : CW_COLUMN_BIT (CW_USAGE_VALUE)) |
                                    CW_COLUMN_BIT (CW_USAGE_REPLACE),
                                usages);

  for (guint i = 0; i < n; i++)
    g_string_append_printf (out, "%s%c",
                            cw_manual_schema ()->columns[CW_MANUAL_COLUMN (usages[i])].name,
                            i + 1 < n ? ',' : '\n');
  for (guint row = 0; row < rules->n_rows; row++)
    append_row (out, rules, row, usages, n, ',');
}

static gboolean
fits_pair_cell (CwText text)
{
  for (gsize i = 0; i < text.len; i++)
    if (text.data[i] == '\t' || text.data[i] == '\n' || text.data[i] == '\r')
      return FALSE;
  return !cw_text_equal (text, cw_text (NULL_MARK));
}

static gboolean
fits_pair (const CwTable *rules, guint row)
{
  for (guint i = VALUE + 1; i < REPLACE; i++)
    if (cw_table_get (rules, row, i).len > 0)
      return FALSE;
  CwText value = cw_table_get (rules, row, VALUE), replace = cw_table_get (rules, row, REPLACE);
  gboolean spaces_alone =
      value.len > 0 && replace.len > 0 && cw_text_is_blank (value) && cw_text_is_blank (replace);
  return fits_pair_cell (value) && fits_pair_cell (replace) && !spaces_alone;
}

/* Readers drop one byte-order mark. */
static void
keep_first_character (GString *out)
{
  if (g_str_has_prefix (out->str, CW_BYTE_ORDER_MARK))
    g_string_prepend (out, CW_BYTE_ORDER_MARK);
}

static void
append_pairs (GString *out, const CwTable *rules)
{
  for (guint row = 0; row < rules->n_rows; row++)
    for (guint i = VALUE; i <= REPLACE && fits_pair (rules, row); i += REPLACE - VALUE)
      {
        CwText cell = cw_table_get (rules, row, i);
        if (cell.len == 0)
          cell = cw_text (NULL_MARK);
        g_string_append_len (out, cell.data, (gssize) cell.len);
        g_string_append_c (out, i == VALUE ? '\t' : '\n');
      }
  keep_first_character (out);
}

CwRuleForm
cw_rule_form_for_path (const char *path)
{
  return cw_path_has_extension (path, ".txt") ? CW_RULE_FORM_PAIRS : CW_RULE_FORM_FULL;
}

char *
cw_rule_file_describe_loss (const CwTable *rules, CwRuleForm form)
{
  guint n_lost = 0, first = 0;
  for (guint row = 0; form == CW_RULE_FORM_PAIRS && row < rules->n_rows; row++)
    if (!fits_pair (rules, row) && n_lost++ == 0)
      first = row + 1;
  if (n_lost == 0)
    return NULL;
  return cw_counts_printf (
      g_dngettext (
          GETTEXT_PACKAGE,
          "%'u rule would be left out: rule %u. A .txt file cannot hold patterns, ranges, dates, corrections, tabs, line breaks or a value that is just “?”. A .csv file keeps every rule.",
          "%'u rules would be left out, starting with rule %u. A .txt file cannot hold patterns, ranges, dates, corrections, tabs, line breaks or a value that is just “?”. A .csv file keeps every rule.",
          n_lost),
      n_lost, first);
}

gboolean
cw_rule_file_export (const CwTable *rules, const char *path, CwRuleForm form, CwAudience audience,
                     GError **error)
{
  g_return_val_if_fail (rules->schema->n_columns == CW_MANUAL_N_COLUMNS, FALSE);
  g_autoptr (GString) out = g_string_new (NULL);
  (form == CW_RULE_FORM_PAIRS ? append_pairs : append_full_form) (out, rules);
  return cw_output_file_save (path, audience, out->str, out->len, error);
}

char *
cw_manual_rules_to_text (const CwTable *rules, const CwUsage *usages, guint n_usages)
{
  g_return_val_if_fail (n_usages <= rules->schema->n_columns, NULL);
  GString *out = g_string_new (NULL);
  for (guint row = 0; row < rules->n_rows; row++)
    append_row (out, rules, row, usages, n_usages, '\t');
  keep_first_character (out);
  return g_string_free (out, FALSE);
}

static gboolean
is_rule_usage (CwUsage usage)
{
  return usage >= CW_USAGE_VALUE && usage <= CW_USAGE_REPLACE;
}

static gboolean
check_usages (const CwTable *table, const CwUsage *usages, CellFlags flags, GError **error)
{
  const char *taken_by[CW_MANUAL_N_COLUMNS] = { NULL };
  gboolean any = FALSE;
  for (guint i = 0; i < table->schema->n_columns; i++)
    {
      if (!is_rule_usage (usages[i]))
        continue;
      const char **taken = &taken_by[CW_MANUAL_COLUMN (usages[i])];
      if (*taken != NULL && usages[i] != CW_USAGE_VALUE &&
          !(usages[i] == CW_USAGE_WHEN && flags & CELLS_TESTS))
        return cw_fail (
            error, CW_ERROR_RULE, "usage",
            _ ("The columns “%s” and “%s” have the same usage type. Only values can be in several columns."),
            *taken, table->schema->columns[i].name);
      *taken = table->schema->columns[i].name;
      any = TRUE;
    }
  return any || cw_fail (error, CW_ERROR_UNFINISHED, "usage",
                         _ ("No column is used. Choose the one that holds the values to find."));
}

/* Returns whether the row is a rule at all. */
static gboolean
read_row (const CwTable *table, guint row, const CwUsage *usages, CellFlags flags, CwText *cells)
{
  guint n = table->schema->n_columns;
  gboolean filled = FALSE;
  for (guint i = 0; i < n; i++)
    {
      cells[i] = is_rule_usage (usages[i]) ? cw_table_get (table, row, i) : cw_text ("");
      filled |= cells[i].len > 0;
      if (flags & CELLS_PADDED && usages[i] == CW_USAGE_REPLACE &&
          !cw_table_is_quoted (table, row, i))
        cells[i] = without_padding (cells[i]);
      if (flags & CELLS_PAIRS && cw_text_equal (cells[i], cw_text (NULL_MARK)))
        cells[i].len = 0;
      if (flags & CELLS_ESCAPED)
        cells[i] = cw_pasted_cell_unmark (cells[i]);
    }
  if (flags & CELLS_ESCAPED && takes_blank_mark (cells, n))
    take_prefix (&cells[0], BLANK_MARK);
  return filled;
}

static void
append_rule (CwTable *rules, const CwText *rule)
{
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    cw_column_append (rules->columns[i], rule[i], FALSE);
  rules->n_rows++;
}

static void
append_spellings (CwTable *rules, const CwText *cells, const CwUsage *usages, guint n)
{
  CwText rule[CW_MANUAL_N_COLUMNS];
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    rule[i] = cw_text ("");
  for (guint i = 0; i < n; i++)
    if (is_rule_usage (usages[i]) && usages[i] != CW_USAGE_VALUE)
      rule[CW_MANUAL_COLUMN (usages[i])] = cells[i];

  guint n_before = rules->n_rows;
  for (guint i = 0; i < n; i++)
    if (usages[i] == CW_USAGE_VALUE && cells[i].len > 0)
      {
        rule[VALUE] = cells[i];
        append_rule (rules, rule);
        /* In place, a pattern that is there twice would be applied twice. */
        rule[CW_MANUAL_COLUMN (CW_USAGE_REGEX)].len = 0;
      }
  if (rules->n_rows == n_before)
    append_rule (rules, rule);
}

/* Gives each "when" cell all tests of its row, which @when keeps. */
static void
gather_tests (const CwSchema *schema, const CwUsage *usages, CwText *cells, GString *when)
{
  g_string_truncate (when, 0);
  for (guint i = 0; i < schema->n_columns; i++)
    if (usages[i] == CW_USAGE_WHEN && cells[i].len > 0)
      cw_when_append (when, schema->columns[i].label, cells[i]);
  for (guint i = 0; i < schema->n_columns; i++)
    if (usages[i] == CW_USAGE_WHEN)
      cells[i] = cw_text (when->str);
}

static CwTable *
make_rules (const CwTable *table, const CwUsage *usages, CellFlags flags, GError **error)
{
  if (!check_usages (table, usages, flags, error))
    return NULL;

  g_autoptr (CwTable) rules = cw_table_new (cw_manual_schema (), NULL, NULL);
  g_autoptr (GString) when = g_string_new (NULL);
  g_autofree CwText *cells = g_new (CwText, table->schema->n_columns);
  for (guint row = 0; row < table->n_rows && rules->n_rows <= CW_MAX_MANUAL_RULES; row++)
    {
      if (!read_row (table, row, usages, flags, cells))
        continue;
      if (flags & CELLS_TESTS)
        gather_tests (table->schema, usages, cells, when);
      append_spellings (rules, cells, usages, table->schema->n_columns);
    }
  if (rules->n_rows <= CW_MAX_MANUAL_RULES)
    return g_steal_pointer (&rules);
  cw_fail (error, CW_ERROR_LIMIT, "rules",
           _ ("A field can have at most %'u manual rules. Move them to a replacement table."),
           CW_MAX_MANUAL_RULES);
  return NULL;
}

CwTable *
cw_manual_rules_from_table (const CwTable *table, const CwUsage *usages, GError **error)
{
  return make_rules (table, usages, CELLS_PADDED | CELLS_TESTS, error);
}

CwTable *
cw_pasted_cells_read (const char *text, guint n_usages, GError **error)
{
  if (text[strspn (text, " \t\r\n")] == '\0')
    return cw_table_new (cw_manual_schema (), NULL, NULL);

  /* Spreadsheets quote a cell that holds a line break, but leave "Big" Joe as it is. */
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  CwReadOptions quoted = TABBED (TRUE), plain = TABBED (FALSE);
  g_autoptr (CwTable) table = cw_table_read_bytes (bytes, _ ("Pasted text"), &quoted, NULL);
  if (table == NULL)
    table = cw_table_read_bytes (bytes, _ ("Pasted text"), &plain, error);
  if (table == NULL)
    return NULL;

  for (guint i = n_usages; i < table->schema->n_columns; i++)
    if (cw_column_has_text (table->columns[i]))
      {
        cw_fail (error, CW_ERROR_RULE, "rules",
                 g_dngettext (GETTEXT_PACKAGE,
                              "The pasted cells are too wide. Copy at most %u column.",
                              "The pasted cells are too wide. Copy at most %u columns.", n_usages),
                 n_usages);
        return NULL;
      }
  return g_steal_pointer (&table);
}

CwTable *
cw_manual_rules_from_text (const char *text, const CwUsage *usages, guint n_usages, GError **error)
{
  g_autoptr (CwTable) table = cw_pasted_cells_read (text, n_usages, error);
  if (table == NULL)
    return NULL;
  if (table->n_rows == 0)
    return cw_table_new (cw_manual_schema (), NULL, NULL);

  g_autofree CwUsage *padded = g_new0 (CwUsage, table->schema->n_columns);
  memcpy (padded, usages, MIN (n_usages, table->schema->n_columns) * sizeof *usages);
  return make_rules (table, padded, CELLS_ESCAPED, error);
}

/* Returns: (nullable): the usages, where every column is named by a rule key */
static CwUsage *
usages_from_header (const CwSchema *schema)
{
  g_autofree CwUsage *usages = g_new (CwUsage, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    {
      int column = cw_schema_find (cw_manual_schema (), schema->columns[i].label);
      if (column < 0)
        return NULL;
      usages[i] = CW_USAGE_VALUE + column;
    }
  return g_steal_pointer (&usages);
}

CwTable *
cw_rule_file_import (const char *path, gboolean *needs_usages, GCancellable *cancellable,
                     GError **error)
{
  *needs_usages = FALSE;
  if (cw_rule_form_for_path (path) == CW_RULE_FORM_PAIRS)
    {
      static const CwUsage pair[] = { CW_USAGE_VALUE, CW_USAGE_REPLACE };
      CwReadOptions options = TABBED (FALSE);
      g_autoptr (CwTable) pairs = cw_table_read_file (path, &options, cancellable, error);
      if (pairs == NULL)
        return NULL;
      if (pairs->schema->n_columns == G_N_ELEMENTS (pair))
        return make_rules (pairs, pair, CELLS_PAIRS, error);
    }

  /* Patterns are full of bars and semicolons, which must not be taken for the delimiter. */
  CwReadOptions as_exported = { .delimiter = ",", .quotes = TRUE, .header = TRUE };
  g_autoptr (CwTable) table = cw_table_read_file (path, &as_exported, cancellable, NULL);
  g_autofree CwUsage *usages = table != NULL ? usages_from_header (table->schema) : NULL;
  if (usages == NULL)
    {
      g_clear_pointer (&table, cw_table_unref);
      table = cw_table_read_file (path, &CW_READ_OPTIONS_DEFAULT, cancellable, error);
      if (table == NULL)
        return NULL;
      usages = usages_from_header (table->schema);
    }
  if (usages != NULL)
    return make_rules (table, usages, CELLS_ESCAPED | CELLS_PADDED, error);
  *needs_usages = TRUE;
  return g_steal_pointer (&table);
}

CwTable *
cw_rule_file_read_headless (const char *path, GCancellable *cancellable, GError **error)
{
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  options.header = FALSE;
  return cw_table_read_file (path, &options, cancellable, error);
}
