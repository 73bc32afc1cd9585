#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-limits.h"
#include "io/cw-formats.h"
#include "project/cw-graph.h"
#include "project/cw-part-private.h"
#include "setup/cw-setup.h"
#include "suggest/cw-type-advice.h"

/* Advice looks at no more than this many cells, so that a wide file opens as fast as a narrow. */
#define SAMPLE_CELLS 200000
#define PROBE_ROWS 200

#define MAX_NAMED_COLUMNS 4

/* A pipe or a device could be read only once, and the window reads its data many times. */
gboolean
cw_require_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return cw_fail (error, CW_ERROR_MISSING_FILE, NULL, _ ("There is no file “%s”."), name);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return cw_fail (error, CW_ERROR_FILE, NULL, _ ("“%s” is not an ordinary file."), name);
  return TRUE;
}

GStrv
cw_list_sheets (const char *path, GCancellable *cancellable)
{
  GStrv names = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    names = cw_formats_list_tables (path, &CW_READ_OPTIONS_DEFAULT, cancellable, NULL);
  return names != NULL ? names : g_new0 (char *, 1);
}

GError *
cw_notes_add (GPtrArray *notes, CwNode *node, const char *setting, char *text)
{
  GError *note = cw_problems_add (notes, CW_ERROR_NOTE, setting, "%s", text);

  cw_error_locate (note, cw_node_get_id (node), NULL);
  g_free (text);
  return note;
}

CwPreview *
cw_sample_node (CwProject *project, CwNode *node, GCancellable *cancellable, GError **error)
{
  const char *id = cw_node_get_id (node);
  g_autoptr (CwPreview) probe = cw_preview_new (project, NULL, id, PROBE_ROWS, cancellable, error);
  guint n_rows;

  if (probe == NULL || probe->complete || probe->output == NULL)
    return g_steal_pointer (&probe);
  n_rows = MIN (SAMPLE_CELLS / MAX (probe->output->schema->n_columns, 1), CW_PREVIEW_ROWS);
  if (n_rows <= PROBE_ROWS)
    return g_steal_pointer (&probe);
  return cw_preview_new (project, NULL, id, n_rows, cancellable, error);
}

void
cw_copy_settings (CwPart *to, CwPart *from)
{
  cw_part_copy_keys (to, from, (const char *const[]){ "title", "position", "path", "input", NULL });
}

/* Types */

static gboolean
set_notation (CwNode *node, const CwNotation *before, const CwNotation *after)
{
  char decimal[] = { after->decimal, '\0' };
  char thousands[8] = { 0 };

  g_unichar_to_utf8 (after->thousands, thousands);
  if (after->decimal != before->decimal)
    g_object_set (node, "decimal", decimal, NULL);
  if (after->thousands != before->thousands)
    g_object_set (node, "thousands", thousands, NULL);
  if (after->date_order != before->date_order)
    g_object_set (node, "date-order", after->date_order, NULL);
  return after->decimal != before->decimal || after->thousands != before->thousands ||
         after->date_order != before->date_order;
}

static void
ask_about (CwNode *node, const CwTable *rows, guint column, const CwColumnAdvice *advice,
           GPtrArray *notes)
{
  CwText text = cw_table_get (rows, advice->example_row, column);
  g_autofree char *cell = g_strstrip (g_strndup (text.data, text.len));
  const char *name = rows->schema->columns[column].name;
  GError *note;

  /* Translators: a cell, and its column */
  char *question = g_strdup_printf (_ ("How should “%s” in “%s” be read?"), cell, name);

  if (advice->doubt == CW_DOUBT_DECIMAL)
    {
      note = cw_notes_add (notes, node, "decimal", question);
      cw_error_add_fix (note, _ ("Decimal Point"), "decimal", NULL, ".");
      cw_error_add_fix (note, NULL, "thousands", NULL, ",");
      cw_error_add_fix (note, _ ("Decimal Comma"), "decimal", NULL, ",");
      cw_error_add_fix (note, NULL, "thousands", NULL, ".");
    }
  else if (advice->doubt == CW_DOUBT_DATE_ORDER)
    {
      note = cw_notes_add (notes, node, "date_order", question);
      cw_error_add_fix (note, _ ("Day First"), "date_order", NULL, "dmy");
      cw_error_add_fix (note, _ ("Month First"), "date_order", NULL, "mdy");
    }
  else
    {
      note = cw_notes_add (notes, node, "first_year", question);
      for (int year = 1930; year <= 2000; year += 70)
        {
          g_autofree char *label = g_strdup_printf (_ ("Years %d to %d"), year, year + 99);
          g_autofree char *value = g_strdup_printf ("%d", year);

          cw_error_add_fix (note, label, "first_year", NULL, value);
        }
    }
}

/* Returns: (nullable): the names of the columns that got a number's type, or else a date's */
static char *
list_columns (const CwSchema *schema, const CwTypeAdvice *advice, gboolean numbers, guint *n)
{
  g_autoptr (GString) names = g_string_new (NULL);

  *n = 0;
  for (guint i = 0; i < schema->n_columns; i++)
    {
      CwValueType type = advice->columns[i].type;

      if (schema->columns[i].type != CW_VALUE_TEXT ||
          (numbers ? type != CW_VALUE_INTEGER && type != CW_VALUE_REAL : type != CW_VALUE_DATE))
        continue;
      if (++*n <= MAX_NAMED_COLUMNS)
        g_string_append_printf (g_string_append (names, *n > 1 ? ", " : ""), _ ("“%s”"),
                                schema->columns[i].name);
    }
  cw_counts_append_more (names, *n - MIN (*n, MAX_NAMED_COLUMNS));
  return *n > 0 ? g_strdup (names->str) : NULL;
}

static void
tell_types (CwNode *node, const CwSchema *schema, const CwTypeAdvice *advice, GPtrArray *notes)
{
  guint n_numbers;
  guint n_dates;
  g_autofree char *numbers = list_columns (schema, advice, TRUE, &n_numbers);
  g_autofree char *dates = list_columns (schema, advice, FALSE, &n_dates);

  if (numbers != NULL)
    cw_notes_add (notes, node, "types",
                  g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s is read as a number.",
                                                "%s are read as numbers.", n_numbers),
                                   numbers));
  if (dates != NULL)
    cw_notes_add (notes, node, "types",
                  g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s is read as a date.",
                                                "%s are read as dates.", n_dates),
                                   dates));
}

static gboolean
stores_types (CwNode *node)
{
  g_autofree char *path = cw_node_dup_file (node);

  return path != NULL &&
         cw_formats_find_reader (path, cw_read_node_get_options (CW_READ_NODE (node)))
             ->stores_types;
}

CwPreview *
cw_set_up_types (CwProject *project, CwNode *node, gboolean tell, GPtrArray *notes,
                 GCancellable *cancellable, GError **error)
{
  CwPreview *preview = cw_sample_node (project, node, cancellable, error);
  const CwTable *rows = preview != NULL ? preview->output : NULL;
  g_autofree CwTypeAdvice *advice =
      rows != NULL && !stores_types (node) ? cw_suggest_types (rows) : NULL;
  guint asked = 1U << CW_DOUBT_NONE;

  if (advice == NULL)
    return preview;

  /* Plain numbers in a plain file are not worth a word. */
  if (set_notation (node, &rows->schema->notation, &advice->notation) || tell)
    tell_types (node, rows->schema, advice, notes);
  for (guint column = 0; column < advice->n_columns; column++)
    {
      const CwColumnAdvice *advised = &advice->columns[column];

      if (rows->schema->columns[column].type != CW_VALUE_TEXT)
        continue;
      if (advised->type != CW_VALUE_TEXT)
        cw_read_node_set_column_type (CW_READ_NODE (node), rows->schema, column, advised->type);
      if ((asked & 1U << advised->doubt) == 0)
        ask_about (node, rows, column, advised, notes);
      asked |= 1U << advised->doubt;
    }
  return preview;
}
