#include "config.h"

#include "formats/database/cw-database-cell.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "table/cw-value-notation.h"
#include "table/cw-value.h"

CwText *
cw_database_cell_fetch (CwDatabaseCell *cell)
{
  if (cell->texts != NULL)
    return cell->texts;
  const CwOutputRows *out = cell->out;
  int source = cw_database_find_source (out->layout, cell->column);
  cell->texts = (CwText *) cw_output_rows_get_column (out, cell->column);
  if (source < 0 || out->layout->columns[cell->column].source >= 0)
    return cell->texts;

  cell->copied = cw_output_rows_get_source_column (out, source);
  for (guint row = 0; row < out->map.n; row++)
    if (cell->copied[row].len == 0 && cell->texts[row].len == 0)
      cell->texts[row] = cell->copied[row];
  return cell->texts;
}

static const CwColumnInfo *
get_info (const CwDatabaseCell *cell)
{
  return &cell->out->layout->schema->columns[cell->column];
}

/* Returns: (nullable): NULL for a column of the source */
static const CwLineage *
get_lineage (const CwDatabaseCell *cell)
{
  GPtrArray *lineages = cell->out->layout->lineages;
  return lineages != NULL ? lineages->pdata[cell->column] : NULL;
}

/* The key that sets the type of the column. */
static const char *
get_type_key (const CwDatabaseCell *cell)
{
  const CwLineage *lineage = get_lineage (cell);
  return lineage != NULL && lineage->is_result ? "new_type" : "types";
}

static void
offer_type (const CwDatabaseCell *cell, CwValueType type, GError *error)
{
  static const char *const names[] = { [CW_VALUE_TEXT] = "text",
                                       [CW_VALUE_INTEGER] = "integer",
                                       [CW_VALUE_REAL] = "real",
                                       [CW_VALUE_DATE] = "date" };
  const char *label = type == CW_VALUE_TEXT   ? _ ("Write as Text")
                      : type == CW_VALUE_DATE ? _ ("Write as Dates")
                                              : _ ("Write as Numbers");
  cw_error_add_fix (error, label, "types", get_info (cell)->name, names[type]);
}

/* Adds the way out to the @fault. */
static gboolean
fail (const CwDatabaseCell *cell, const char *fault, GError **error)
{
  if (!cell->in_new_table)
    return cw_fail (error, CW_ERROR_OUTPUT, "table", "%s %s", fault,
                    _ ("Correct the value, or give the database’s column a type that holds it."));

  g_autofree char *advice =
      g_strdup_printf (_ ("To write the column as it stands, make it text in “%s”."),
                       cw_key_label (get_type_key (cell)));
  cw_fail (error, CW_ERROR_OUTPUT, get_type_key (cell), "%s %s", fault, advice);
  offer_type (cell, CW_VALUE_TEXT, *error);
  return FALSE;
}

gboolean
cw_database_cell_refuse (const CwDatabaseCell *cell, CwText text, CwLoss loss, GError **error)
{
  const char *formats[] = {
    [CW_LOSS_DIGITS] = _ ("“%s” has more digits than the column “%s” keeps."),
    [CW_LOSS_SPELLING] =
        _ ("“%s” would lose its spelling, since the column “%s” makes a number of it."),
    [CW_LOSS_LENGTH] = _ ("“%s” is longer than the column “%s” allows."),
    [CW_LOSS_TIME] = _ ("“%s” has a time, which the date column “%s” would lose."),
    [CW_LOSS_ZONE] = _ ("“%s” has a time zone, which the column “%s” would lose."),
    [CW_LOSS_NOT_A_TIME] =
        _ ("“%s” is not just a time like 13:30:00, which is all that the column “%s” holds."),
    [CW_LOSS_INTERVAL] = _ (
        "“%s” is not a whole number, and the column “%s” drops the smaller units of an interval."),
  };
  g_autofree char *shown = cw_text_excerpt (text);
  g_autofree char *fault = g_strdup_printf (formats[loss], shown, get_info (cell)->name);
  return fail (cell, fault, error);
}

/* A new value may also come from corrections or the field's own settings.
 * Returns: the first row of the field's table that gives @text, or -1 */
static int
find_giving_row (const CwLineage *lineage, CwText text)
{
  if (lineage == NULL || lineage->table == NULL || lineage->column < 0)
    return -1;
  for (guint row = 0; row < lineage->rules->n_rows; row++)
    if (cw_text_equal (cw_text_trim (cw_table_get (lineage->rules, row, lineage->column)),
                       cw_text_trim (text)))
      return (int) row;
  return -1;
}

static void
blame_table (const CwDatabaseCell *cell, guint row, GError **error)
{
  const CwLineage *lineage = get_lineage (cell);
  const char *name = get_info (cell)->name;
  if (lineage->is_read)
    {
      g_autofree char *place = cw_table_describe_place (lineage->rules, row, lineage->column);
      g_prefix_error (error, _ ("the new value of “%s” is in %s: "), name, place);
    }
  else
    g_prefix_error (error, _ ("the new value of “%s” is in the table of the node “%s”: "), name,
                    lineage->table);
  cw_error_locate (*error, lineage->table, NULL);
}

gboolean
cw_database_cell_refuse_unreadable (const CwDatabaseCell *cell, CwText text, CwValueType type,
                                    GError **error)
{
  const CwLineage *lineage = cw_database_cell_is_new (cell) ? get_lineage (cell) : NULL;
  const CwNotation *notation =
      lineage != NULL ? lineage->notations : &cell->out->layout->schema->notation;
  const char *setting;
  g_autofree char *why = cw_value_explain (text, type, notation, &setting);
  int row = find_giving_row (lineage, text);
  if (!g_str_equal (setting, "types") && (lineage == NULL || row >= 0))
    {
      cw_fail (error, CW_ERROR_OUTPUT, setting, "%s", why);
      cw_value_add_fixes (*error, text, type, notation);
      if (row >= 0)
        blame_table (cell, row, error);
      return FALSE;
    }

  g_autofree char *shown = cw_text_excerpt (text);
  g_autofree char *fault = g_strdup_printf (
      type == CW_VALUE_DATE ? _ ("“%s” is no date, and the column “%s” holds only dates.")
                            : _ ("“%s” is no number, and the column “%s” holds only numbers."),
      shown, get_info (cell)->name);
  return fail (cell, fault, error);
}

/* @lineage is NULL for a cell of the source. */
static gboolean
check_zeros (const CwDatabaseCell *cell, const CwLineage *lineage, CwText text, CwValueType type,
             GError **error)
{
  const CwOutputLayout *layout = cell->out->layout;
  int source = cw_database_find_source (layout, cell->column);
  if ((cw_value_type_is_number (get_info (cell)->type) &&
       (lineage == NULL || !lineage->is_result || layout->columns[cell->column].type_declared)) ||
      (lineage == NULL && source >= 0 &&
       cw_value_type_is_number (layout->source->schema->columns[source].type)))
    return TRUE;

  g_autofree char *shown = cw_text_excerpt (text);
  g_autofree char *fault = g_strdup_printf (
      _ ("“%s” would lose its leading zeros in the column “%s”."), shown, get_info (cell)->name);
  g_autofree char *advice =
      g_strdup_printf (_ ("If the zeros mean nothing, make it a number in “%s”."),
                       cw_key_label (get_type_key (cell)));
  fail (cell, fault, error);
  cw_error_append (*error, advice);
  offer_type (cell, type, *error);
  return FALSE;
}

/* Refuses a new value that reads as @one in one notation, and as @other in another. */
static CwCellReading
refuse_ambiguous (const CwDatabaseCell *cell, CwText text, CwValueType type, CwText one,
                  CwText other, GError **error)
{
  g_autofree char *shown = cw_text_excerpt (text), *first = cw_text_excerpt (one),
                  *second = cw_text_excerpt (other);
  cw_fail (
      error, CW_ERROR_OUTPUT, "new_type",
      _ ("The new value “%s” in “%s” could be %s or %s, since the field’s rules are not all written alike. Write its new values as the data’s file does, and give their type in “%s”."),
      shown, get_info (cell)->name, first, second, cw_key_label ("new_type"));
  offer_type (cell, type, *error);
  return CW_CELL_REFUSED;
}

/* Takes the reading on which all the @notations that have one agree. */
static CwCellReading
read_in_any (const CwDatabaseCell *cell, CwText text, CwValueType type, const CwNotation *notations,
             guint n, CwDatabaseValue *value, GError **error)
{
  gboolean found = FALSE;
  for (guint i = 0; i < n; i++)
    {
      CwDatabaseValue other;
      if (!found)
        found = cw_database_spell (text, type, &notations[i], cell->out->arena, value);
      else if (cw_database_spell (text, type, &notations[i], cell->out->arena, &other) &&
               !cw_text_equal (value->text, other.text))
        return refuse_ambiguous (cell, text, type, value->text, other.text, error);
    }
  return found ? CW_CELL_READ : CW_CELL_UNREADABLE;
}

/* A table that does not say how it is written may be written as the data is. That is taken on trust
 * for 1,5 and 31/03/2024, which can mean nothing else, and not for 1,500. */
static CwCellReading
read_as_data (const CwDatabaseCell *cell, CwText text, CwValueType type, CwDatabaseValue *value,
              GError **error)
{
  const CwNotation *data = &cell->out->layout->schema->notation;
  if (cw_notation_equal (get_lineage (cell)->notations, data) ||
      !cw_database_spell (text, type, data, cell->out->arena, value))
    return CW_CELL_UNREADABLE;
  CwNotation swapped = *data;
  swapped.decimal = data->decimal == '.' ? ',' : '.';
  swapped.thousands = (guchar) data->decimal;
  swapped.date_order =
      data->date_order == CW_DATE_ORDER_DMY ? CW_DATE_ORDER_MDY : CW_DATE_ORDER_DMY;
  CwDatabaseValue other;
  if (!cw_database_spell (text, type, &swapped, cell->out->arena, &other) ||
      cw_text_equal (value->text, other.text))
    return CW_CELL_READ;
  if (find_giving_row (get_lineage (cell), text) < 0)
    return refuse_ambiguous (cell, text, type, value->text, other.text, error);
  cw_database_cell_refuse_unreadable (cell, text, type, error);
  return CW_CELL_REFUSED;
}

CwCellReading
cw_database_cell_read (const CwDatabaseCell *cell, CwText text, CwValueType type,
                       CwDatabaseValue *value, GError **error)
{
  const CwLineage *lineage = cw_database_cell_is_new (cell) ? get_lineage (cell) : NULL;
  CwCellReading reading =
      lineage != NULL
          ? read_in_any (cell, text, type, lineage->notations, lineage->n_notations, value, error)
          : read_in_any (cell, text, type, &cell->out->layout->schema->notation, 1, value, error);
  if (reading == CW_CELL_UNREADABLE && lineage != NULL)
    reading = read_as_data (cell, text, type, value, error);
  if (reading != CW_CELL_READ || !cw_value_type_is_number (type))
    return reading;

  if (value->currency != 0)
    cw_database_cell_tally (cell, value->currency, FALSE);
  return !value->digits.padded || check_zeros (cell, lineage, text, type, error) ? CW_CELL_READ
                                                                                 : CW_CELL_REFUSED;
}

void
cw_database_begin_batch (CwOutputRows *out)
{
  g_free (out->data);
  out->data = g_new0 (CwColumnTally, out->layout->schema->n_columns);
  out->destroy = g_free;
}

void
cw_database_cell_tally (const CwDatabaseCell *cell, gunichar unit, gboolean has_time)
{
  CwColumnTally *tally = (CwColumnTally *) cell->out->data + cell->column;
  guint place = tally->units[0] != 0 && tally->units[0] != unit;
  tally->has_time |= has_time;
  if (tally->units[place] == 0)
    {
      tally->units[place] = unit;
      tally->rows[place] = cell->row;
    }
}

static gboolean
refuse_units (const CwDatabaseCell *cell, gunichar first, gunichar second, GError **error)
{
  char signs[2][8] = { { 0 } };
  g_unichar_to_utf8 (first, signs[0]);
  g_unichar_to_utf8 (second, signs[1]);
  const char *name = get_info (cell)->name;
  g_autofree char *fault =
      first <= CW_UNIT_LOCAL_TIME
          ? g_strdup_printf (
                _ ("“%s” has dates with a time zone and without one, and a database’s column keeps only one kind."),
                name)
          : g_strdup_printf (
                _ ("The column “%s” would make one currency of %s and %s, since its numbers keep no sign."),
                name, signs[0], signs[1]);
  fail (cell, fault, error);
  cw_database_place_error (cell->out, cell->row, error);
  return FALSE;
}

gboolean
cw_database_check_units (const CwOutputRows *out, gunichar *units, gboolean in_new_table,
                         GError **error)
{
  const CwColumnTally *tally = out->data;
  for (guint column = 0; column < out->layout->schema->n_columns; column++, tally++)
    for (guint i = 0; i < G_N_ELEMENTS (tally->units) && tally->units[i] != 0; i++)
      if (units[column] == 0)
        units[column] = tally->units[i];
      else if (units[column] != tally->units[i])
        return refuse_units (
            &(CwDatabaseCell){ (CwOutputRows *) out, column, tally->rows[i], in_new_table },
            units[column], tally->units[i], error);
  return TRUE;
}

void
cw_database_place_error (const CwOutputRows *out, guint row, GError **error)
{
  guint64 line = cw_rows_get_line (out->rows, cw_row_map_get (out->map, row));
  g_autofree char *where = cw_origin_describe (&out->layout->source->origin, line, -1);
  g_prefix_error (error, "%s: ", where);
  if (cw_error_get_place (*error) != NULL)
    cw_error_get_place (*error)->line = line;
}
