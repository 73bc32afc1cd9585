#include "config.h"

#include "preview/cw-comparison.h"

#include <glib/gi18n-lib.h>

#include "run/cw-field-coverage.h"

typedef struct
{
  CwComparison *comparison;
  CwSchema *schema;
  GPtrArray *cells;
} Builder;

/* Takes over the (nullable) @title. */
static void
add_column (Builder *builder, const CwTable *from, guint column, char *title,
            CwComparedColumn compared)
{
  const CwColumnInfo *info = &from->schema->columns[column];

  cw_schema_add (builder->schema, info->label, title != NULL ? title : info->name, info->type);
  g_ptr_array_add (builder->cells, cw_column_ref (from->columns[column]));
  g_array_append_val (builder->comparison->columns, compared);
  g_free (title);
}

/* Returns how many of the output's columns, from @column on, belong to the field. */
static guint
add_field (Builder *builder, const CwFieldPreview *field, guint column)
{
  const CwPreview *preview = builder->comparison->preview;
  const char *name = field->stats->field;
  gboolean has_input = cw_comparison_has_input (builder->comparison, field);
  gboolean in_place = has_input && field->output_column == column;
  CwComparedColumn compared = { CW_ROLE_BEFORE, field->input_column, field, in_place };

  if (has_input)
    /* Translators: a column's title; %s is its name */
    add_column (builder, preview->input, field->input_column,
                in_place ? g_strdup_printf (_ ("%s (before)"), name) : NULL, compared);
  compared.role = CW_ROLE_AFTER;
  /* Translators: a column's title; %s is its name */
  add_column (builder, preview->output, field->output_column,
              in_place ? g_strdup_printf (_ ("%s (after)"), name) : NULL, compared);
  compared.role = CW_ROLE_EXTRA;
  compared.in_place = FALSE;
  for (guint i = 1; i <= field->n_extra_columns; i++)
    add_column (builder, preview->output, field->output_column + i, NULL, compared);
  return field->output_column + field->n_extra_columns + 1 - column;
}

/* What leaves the port shares the output's columns, in their order. */
static void
follow_port (CwComparison *comparison)
{
  const CwTable *output = comparison->preview->output, *passed = comparison->preview->passed_on;

  for (guint i = 0, from = 0, to = 0; i < comparison->columns->len; i++)
    {
      CwComparedColumn *column = &g_array_index (comparison->columns, CwComparedColumn, i);
      if (column->in_place && column->role == CW_ROLE_BEFORE)
        continue;

      const char *name = output->schema->columns[from].name;
      column->left_out =
          to == passed->schema->n_columns || passed->columns[to] != output->columns[from];
      if (!column->left_out && !g_str_equal (name, passed->schema->columns[to].name))
        column->new_name = passed->schema->columns[to].name;
      to += !column->left_out;
      from++;
    }
}

/* Past the input's columns come those of fields that have no input of their own. */
static const CwFieldPreview *
find_field (const CwPreview *preview, guint input, guint output)
{
  if (preview->input == NULL || input < preview->input->schema->n_columns)
    return cw_preview_find_field (preview, input);
  for (guint i = 0; i < preview->fields->len; i++)
    if (((CwFieldPreview *) preview->fields->pdata[i])->output_column == output)
      return preview->fields->pdata[i];
  return NULL;
}

CwComparison *
cw_comparison_new (CwPreview *preview)
{
  CwTable *output = preview->output != NULL ? preview->output : preview->input;

  if (output == NULL || output->schema->n_columns == 0)
    return NULL;

  CwComparison *comparison = g_new (CwComparison, 1);
  g_autoptr (CwSchema) schema = cw_schema_new (output->schema->origin, output->schema->notation);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  Builder builder = { comparison, schema, cells };

  comparison->preview = cw_preview_ref (preview);
  comparison->rows = cw_table_get_row_map (output);
  comparison->columns = g_array_new (FALSE, FALSE, sizeof (CwComparedColumn));
  /* The output has the input's columns in order, and new ones follow their field. */
  for (guint column = 0, input = 0; column < output->schema->n_columns; input++)
    {
      const CwFieldPreview *field = find_field (preview, input, column);

      if (field != NULL)
        column += add_field (&builder, field, column);
      else
        add_column (
            &builder, output, column++, NULL,
            (CwComparedColumn){ .input_column = preview->input != NULL &&
                                                        input < preview->input->schema->n_columns
                                                    ? (int) input
                                                    : -1 });
    }
  comparison->table = cw_table_new (schema, (CwColumn **) cells->pdata,
                                    preview->input != NULL ? preview->input->lines : output->lines);
  if (preview->output != NULL && preview->passed_on != NULL)
    follow_port (comparison);
  return comparison;
}

void
cw_comparison_free (CwComparison *comparison)
{
  cw_preview_unref (comparison->preview);
  cw_table_unref (comparison->table);
  g_array_unref (comparison->columns);
  g_free (comparison);
}

int
cw_comparison_find_column (const CwComparison *comparison, guint input_column)
{
  for (guint i = 0; i < comparison->columns->len; i++)
    if (cw_comparison_get_column (comparison, i)->input_column == (int) input_column)
      return i;
  return -1;
}

static CwText
get_before (const CwComparison *comparison, const CwFieldPreview *field, guint row)
{
  return cw_comparison_has_input (comparison, field)
             ? cw_table_get (comparison->preview->input, row, field->input_column)
             : cw_text ("");
}

static gboolean
is_changed (const CwComparison *comparison, const CwFieldPreview *field, guint row)
{
  return !cw_text_equal (get_before (comparison, field, row),
                         cw_table_get (comparison->preview->output, row, field->output_column));
}

static gboolean
is_unmatched (const CwComparison *comparison, const CwFieldPreview *field, guint row)
{
  return cw_rule_is_other (field->rules[row]) && !cw_field_stats_only_tidies (field->stats) &&
         !cw_field_stats_is_empty_value (field->stats, get_before (comparison, field, row));
}

GArray *
cw_comparison_filter (const CwComparison *comparison, const CwFieldPreview *field, gboolean changed,
                      const GArray *among)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < (among != NULL ? among->len : comparison->table->n_rows); i++)
    {
      guint row = among != NULL ? g_array_index (among, guint, i) : i;
      if (changed ? is_changed (comparison, field, row) : is_unmatched (comparison, field, row))
        g_array_append_val (rows, row);
    }
  return rows;
}

void
cw_comparison_style_headers (const CwComparison *comparison, CwGrid *grid)
{
  for (guint i = 0; i < comparison->columns->len; i++)
    {
      const CwComparedColumn *column = cw_comparison_get_column (comparison, i);
      const char *heading = column->new_name, *subtitle = NULL;

      if (column->in_place && heading == NULL)
        heading = comparison->preview->input->schema->columns[column->input_column].name;
      if (column->left_out)
        subtitle = C_ ("column", "Left out");
      else if (column->in_place)
        subtitle =
            column->role == CW_ROLE_BEFORE ? C_ ("column", "Before") : C_ ("column", "After");
      else if (comparison->preview->adds_last && column->role >= CW_ROLE_AFTER)
        /* Translators: under the name of an added column, which is shown beside its field */
        subtitle = C_ ("column", "Last in the workbook");
      else if (column->new_name != NULL)
        subtitle = C_ ("column", "Renamed");
      cw_grid_set_column_heading (grid, i, heading, subtitle);
    }
}

/* Whether the result is what the field gives to every cell that no rule matches. */
static gboolean
is_default (const CwFieldPreview *field, guint row)
{
  return cw_rule_is_other (field->rules[row]) && cw_recoder_has_default (field->stats->recoder);
}

/* The old cell says whether a rule caught it, and the new one whether it changed. A default is no
 * success, so it is marked as unmatched. */
void
cw_comparison_style_cell (guint row, guint column, CwGridCell *cell, gpointer data)
{
  const CwComparison *comparison = data;
  const CwComparedColumn *compared = cw_comparison_get_column (comparison, column);
  const CwFieldPreview *field = compared->field;
  gboolean tells_match =
      field != NULL &&
      compared->role ==
          (cw_comparison_has_input (comparison, field) ? CW_ROLE_BEFORE : CW_ROLE_AFTER);

  if (compared->left_out)
    cell->mark = CW_CELL_DIMMED;
  else if (compared->role == CW_ROLE_AFTER && is_changed (comparison, field, row))
    {
      cell->mark = is_default (field, row) ? CW_CELL_UNMATCHED : CW_CELL_CHANGED;
      cell->before = get_before (comparison, field, row);
    }
  else if (tells_match && field->rules[row] == CW_RULE_UNREADABLE)
    {
      cell->mark = CW_CELL_WARNING;
      cell->tooltip = g_strdup (_ ("This cell cannot be matched. Select it to see why."));
    }
  else if (tells_match && is_unmatched (comparison, field, row))
    cell->mark = CW_CELL_UNMATCHED;
}
