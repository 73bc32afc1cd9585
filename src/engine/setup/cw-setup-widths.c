#include "config.h"

#include <glib/gi18n-lib.h>

#include "io/bytes/cw-encoding.h"
#include "io/cw-formats.h"
#include "io/cw-widths-advice.h"
#include "plan/cw-fixes.h"
#include "project/cw-column-moves.h"
#include "project/cw-graph.h"
#include "project/cw-node-format.h"
#include "setup/cw-setup.h"

#define FEWEST_SURE_LINES 3

static GError *
ask (CwNode *node, const CwWidthsAdvice *advice, const char *format, GPtrArray *notes)
{
  g_autofree char *name = cw_node_dup_display_name (node);
  g_autofree char *skip = g_strdup_printf ("%u", advice->skip);
  GError *note = cw_notes_add (notes, node, "widths", g_strdup_printf (format, name));

  cw_error_offer_widths (note, advice->widths);
  cw_error_add_fix (note, NULL, "header", NULL, advice->header ? "true" : "false");
  if (advice->skip > 0)
    cw_error_add_fix (note, NULL, "skip", NULL, skip);
  return note;
}

void
cw_set_up_widths (CwNode *node, GPtrArray *notes, GCancellable *cancellable)
{
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (node)));
  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (node));
  CwKeyGroups keys = cw_node_find_key_groups (project, node);
  if (!(keys & (CW_KEYS_CSV | CW_KEYS_WIDTHS)) || options->widths != NULL)
    return;

  g_autofree char *path = cw_node_dup_file (node);
  gboolean whole_file = FALSE;
  g_autoptr (GPtrArray) lines = cw_read_first_lines (path, options, &whole_file, cancellable);
  g_autoptr (CwWidthsAdvice) advice = cw_advise_on_widths (lines, whole_file, options);
  const char *name = keys & CW_KEYS_FOLDER && options->pattern != NULL ? options->pattern : path;
  gboolean says_csv = cw_path_has_extension (name, ".csv") || cw_path_has_extension (name, ".tsv");
  gboolean sure = keys & CW_KEYS_WIDTHS
                      ? advice->widths != NULL
                      : advice->padded && advice->n_lines >= FEWEST_SURE_LINES && !says_csv;
  if (sure)
    {
      ask (node, advice, _ ("%s is cut into columns of fixed width."), notes);
      g_autoptr (GError) question = g_ptr_array_steal_index (notes, notes->len - 1);
      cw_problem_apply_fix (question, 0, project);
      cw_notes_add (notes, node, "widths", g_strdup (question->message));
      if (advice->skip > 0)
        cw_notes_add (
            notes, node, "skip",
            g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u line above the table is skipped.",
                                          "%u lines above the table are skipped.", advice->skip),
                             advice->skip));
    }
  else if (advice->padded || (advice->n_columns > 1 && advice->even && !says_csv &&
                              advice->n_lines >= FEWEST_SURE_LINES))
    cw_error_add_fix (ask (node, advice, _ ("%s may have columns of fixed width."), notes),
                      _ ("Keep as CSV"), NULL, NULL, NULL);
}

static CwSchema *
number_columns (guint n)
{
  CwSchema *schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i + 1);
      cw_schema_add (schema, name, NULL, CW_VALUE_TEXT);
    }
  return schema;
}

/* A column goes to the new one that it starts in, unless an earlier column has gone there. */
static int *
find_moves (const GArray *before, const GArray *after)
{
  int *moves = g_new (int, before->len), taken = -1;
  guint64 start = 0, new_end = g_array_index (after, guint, 0);
  for (guint i = 0, to = 0; i < before->len; start += g_array_index (before, guint, i++))
    {
      while (new_end <= start && to + 1 < after->len)
        new_end += g_array_index (after, guint, ++to);
      moves[i] = (int) to > taken ? (int) to : -1;
      taken = (int) to;
    }
  return moves;
}

void
cw_change_widths (CwNode *node, const char *widths)
{
  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (node));
  g_autoptr (GArray) before = cw_widths_parse (options->widths);
  g_autoptr (GArray) after = cw_widths_parse (widths);
  g_object_set (node, "widths", widths, NULL);
  if (options->header || before == NULL || after == NULL || before->len == after->len)
    return;

  g_autoptr (CwSchema) old_columns = number_columns (before->len);
  g_autoptr (CwSchema) new_columns = number_columns (after->len);
  g_autofree int *moves = find_moves (before, after);
  cw_project_follow_columns (CW_PROJECT (cw_part_get_owner (CW_PART (node))), node, old_columns,
                             new_columns, moves);
}
