#include "config.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "cw-limits.h"
#include "io/cw-formats.h"
#include "io/cw-lines-advice.h"
#include "plan/cw-fixes.h"
#include "plan/cw-project-files.h"
#include "project/cw-graph.h"
#include "setup/cw-setup.h"

/* What can be read to its end in a tenth of a second. */
#define QUICK_TEXT_BYTES (32 * CW_MIB)
#define QUICK_PACKED_BYTES CW_MIB

/* The commonest kind of data file. In a tie the earlier wins, but .txt, which is often a note,
 * loses. */
static void
set_pattern (CwNode *node, const char *folder)
{
  g_auto (GStrv) suffixes = cw_formats_list_suffixes (CW_KEYS_FILE);
  g_autofree guint *counts = g_new0 (guint, g_strv_length (suffixes));
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  guint best = 0;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *lower = g_ascii_strdown (name, -1);

      for (guint i = 0; suffixes[i] != NULL; i++)
        counts[i] += name[0] != '.' && g_str_has_suffix (lower, suffixes[i]);
    }
  for (guint i = 0; suffixes[i] != NULL; i++)
    if (counts[i] + g_str_equal (suffixes[best], ".txt") > counts[best])
      best = i;
  g_autofree char *pattern = g_strconcat ("*", suffixes[best], NULL);
  g_object_set (node, "pattern", pattern, NULL);
}

static CwProject *
get_project (CwNode *node)
{
  return CW_PROJECT (cw_part_get_owner (CW_PART (node)));
}

/* Where the first answer to the last of @notes is @sure, takes it, and leaves just the text. */
static void
answer_if (gboolean sure, CwNode *node, GPtrArray *notes)
{
  if (!sure)
    return;

  g_autoptr (GError) question = g_ptr_array_steal_index (notes, notes->len - 1);

  cw_problem_apply_fix (question, 0, get_project (node));
  cw_notes_add (notes, node, cw_error_get_place (question)->setting, g_strdup (question->message));
}

/* Takes @text. With what the lines start with, a later file that lacks them loses no record. */
static GError *
ask_about_lines (CwNode *node, const char *key, const char *starts_key,
                 const CwLinesProposal *lines, char *text, GPtrArray *notes)
{
  GError *note = cw_notes_add (notes, node, key, text);
  g_autofree char *count = g_strdup_printf ("%d", lines->n);

  cw_error_add_fix (note, _ ("Set Aside"), key, NULL, count);
  cw_error_add_fix (note, NULL, starts_key, NULL, lines->starts != NULL ? lines->starts : "");
  return note;
}

static void
propose_footer (CwNode *node, const CwLinesProposal *lines, GPtrArray *notes)
{
  char *text;

  if (lines->sure)
    text = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "The last line, “%s”, is set aside as a footer.",
                     "The last lines, from “%s”, are set aside as a footer.", lines->n),
        lines->example);
  else
    text = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The last line, “%s”, may be a footer.",
                                         "The last lines, from “%s”, may be a footer.", lines->n),
                            lines->example);
  cw_error_add_fix (ask_about_lines (node, "footer", "footer_starts", lines, text, notes),
                    _ ("Keep as Data"), "footer", NULL, "0");
  answer_if (lines->sure, node, notes);
}

static void
propose_labels (CwNode *node, const CwLinesProposal *lines, GPtrArray *notes)
{
  char *text =
      g_strdup_printf (lines->sure ? _ ("The labels under the header, “%s”, are set aside.")
                                   : _ ("“%s”, under the header, may be labels rather than data."),
                       lines->example);

  cw_error_add_fix (
      ask_about_lines (node, "under_header", "under_header_starts", lines, text, notes),
      _ ("Keep as Data"), NULL, NULL, NULL);
  answer_if (lines->sure, node, notes);
}

static void
propose_comments (CwNode *node, const CwLinesProposal *lines, GPtrArray *notes)
{
  GError *note = cw_notes_add (
      notes, node, "comment",
      g_strdup_printf (lines->sure ? _ ("Lines such as “%s” are set aside as comments.")
                                   : _ ("Lines such as “%s” may be comments."),
                       lines->example));

  cw_error_add_fix (note, _ ("Set Aside"), "comment", NULL, "#");
  cw_error_add_fix (note, _ ("Keep as Data"), NULL, NULL, NULL);
  answer_if (lines->sure, node, notes);
}

static void
propose_backslash (CwNode *node, gboolean sure, GPtrArray *notes)
{
  GError *note = cw_notes_add (notes, node, "escape",
                               g_strdup (_ ("Quotes inside cells follow a backslash.")));

  cw_error_add_fix (note, _ ("Read Them So"), "escape", NULL, "backslash");
  answer_if (sure, node, notes);
}

/* Without @may_set, even what is sure is asked. */
static void
advise (CwNode *node, gboolean may_set, GPtrArray *notes, GCancellable *cancellable)
{
  g_autofree char *path = cw_node_dup_file (node);
  g_autoptr (CwLinesAdvice) advice =
      cw_advise_on_lines (path, cw_read_node_get_options (CW_READ_NODE (node)), cancellable);

  advice->comment.sure &= may_set;
  advice->under_header.sure &= may_set;
  advice->footer.sure &= may_set;
  if (advice->backslash)
    propose_backslash (node, may_set, notes);
  if (advice->comment.n > 0)
    propose_comments (node, &advice->comment, notes);
  if (advice->under_header.n > cw_read_node_get_options (CW_READ_NODE (node))->under_header)
    propose_labels (node, &advice->under_header, notes);
  if (advice->footer.n > 0)
    propose_footer (node, &advice->footer, notes);
}

static gboolean
is_quick_to_read (CwNode *node)
{
  g_autoptr (GPtrArray) files =
      cw_project_list_read_files (get_project (node), CW_READ_NODE (node));
  GStatBuf status;

  if (files->len == 0 || g_stat (files->pdata[0], &status) != 0)
    return TRUE;
  return (gsize) status.st_size <= (g_regex_match_simple ("\\.(csv|tsv|txt|fwf)$", files->pdata[0],
                                                          G_REGEX_CASELESS | G_REGEX_RAW, 0)
                                        ? QUICK_TEXT_BYTES
                                        : QUICK_PACKED_BYTES);
}

gboolean
cw_set_up_records (CwNode *node, GPtrArray *notes, GCancellable *cancellable)
{
  g_autofree char *path = cw_node_dup_file (node);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    set_pattern (node, path);
  cw_set_up_widths (node, notes, cancellable);
  if (!is_quick_to_read (node))
    return FALSE;
  advise (node, TRUE, notes, cancellable);
  return TRUE;
}

void
cw_ask_about_records (CwNode *node, GPtrArray *notes, GCancellable *cancellable)
{
  advise (node, FALSE, notes, cancellable);
}
