#include "config.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "cw-limits.h"
#include "document/cw-node-files.h"
#include "document/opening/cw-setup.h"
#include "io/cw-formats.h"
#include "io/cw-lines-advice.h"
#include "plan/cw-project-files.h"

/* What can be read to its end in a tenth of a second. */
#define QUICK_TEXT_BYTES (32 * CW_MIB)
#define QUICK_PACKED_BYTES CW_MIB

#define NO_SETTINGS "@a{sv} {}"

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

/* Takes the floating @settings and @text. What is sure is set at once, and the rest is asked, with
 * @refusal as the settings for a no. */
static void
propose (CwNode *node, gboolean sure, const char *key, GVariant *settings, const char *refusal,
         char *text, GPtrArray *remarks)
{
  CwRemark *remark = cw_remarks_add (remarks, node, key, text);
  g_autoptr (GVariant) owned = g_variant_ref_sink (settings);

  if (sure)
    {
      cw_answer_apply (&(CwAnswer){ NULL, settings }, node);
      return;
    }
  cw_remark_add_answer (remark, _ ("Set Aside"), "%*", settings);
  cw_remark_add_answer (remark, _ ("Keep as Data"), refusal);
}

/* With what the lines start with, a later file that lacks them loses no record.
 * Returns: (transfer floating) */
static GVariant *
spell_lines (const char *key, const CwLinesProposal *lines)
{
  g_autofree char *starts_key = g_strconcat (key, "_starts", NULL);

  return g_variant_new_parsed ("{%s: <%i>, %s: <%s>}", key, lines->n, starts_key,
                               lines->starts != NULL ? lines->starts : "");
}

static void
propose_footer (CwNode *node, const CwLinesProposal *lines, GPtrArray *remarks)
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
  propose (node, lines->sure, "footer", spell_lines ("footer", lines), "{'footer': <0>}", text,
           remarks);
}

static void
propose_labels (CwNode *node, const CwLinesProposal *lines, GPtrArray *remarks)
{
  propose (node, lines->sure, "under_header", spell_lines ("under_header", lines), NO_SETTINGS,
           g_strdup_printf (lines->sure ? _ ("The labels under the header, “%s”, are set aside.")
                                        : _ ("“%s”, under the header, may be labels and no data."),
                            lines->example),
           remarks);
}

static void
propose_comments (CwNode *node, const CwLinesProposal *lines, GPtrArray *remarks)
{
  propose (node, lines->sure, "comment", g_variant_new_parsed ("{'comment': <'#'>}"), NO_SETTINGS,
           g_strdup_printf (lines->sure ? _ ("Lines such as “%s” are set aside as comments.")
                                        : _ ("Lines such as “%s” may be comments."),
                            lines->example),
           remarks);
}

static void
propose_backslash (CwNode *node, gboolean sure, GPtrArray *remarks)
{
  CwRemark *remark = cw_remarks_add (remarks, node, "escape",
                                     g_strdup (_ ("Quotes inside cells follow a backslash.")));

  if (sure)
    g_object_set (node, "escape", CW_ESCAPE_BACKSLASH, NULL);
  else
    cw_remark_add_answer (remark, _ ("Read Them So"), "{'escape': <%i>}", CW_ESCAPE_BACKSLASH);
}

/* Without @may_set, even what is sure is asked. */
static void
advise (CwNode *node, gboolean may_set, GPtrArray *remarks, GCancellable *cancellable)
{
  g_autofree char *path = cw_node_dup_file (node);
  g_autoptr (CwLinesAdvice) advice =
      cw_advise_on_lines (path, cw_read_node_get_options (CW_READ_NODE (node)), cancellable);

  advice->comment.sure &= may_set;
  advice->under_header.sure &= may_set;
  advice->footer.sure &= may_set;
  if (advice->backslash)
    propose_backslash (node, may_set, remarks);
  if (advice->comment.n > 0)
    propose_comments (node, &advice->comment, remarks);
  if (advice->under_header.n > 0)
    propose_labels (node, &advice->under_header, remarks);
  if (advice->footer.n > 0)
    propose_footer (node, &advice->footer, remarks);
}

static gboolean
is_quick_to_read (CwNode *node)
{
  g_autoptr (GPtrArray) files = cw_project_list_read_files (
      CW_PROJECT (cw_part_get_owner (CW_PART (node))), CW_READ_NODE (node));
  GStatBuf status;

  if (files->len == 0 || g_stat (files->pdata[0], &status) != 0)
    return TRUE;
  return (gsize) status.st_size <= (g_regex_match_simple ("\\.(csv|tsv|txt)$", files->pdata[0],
                                                          G_REGEX_CASELESS | G_REGEX_RAW, 0)
                                        ? QUICK_TEXT_BYTES
                                        : QUICK_PACKED_BYTES);
}

gboolean
cw_set_up_records (CwNode *node, GPtrArray *remarks, GCancellable *cancellable)
{
  g_autofree char *path = cw_node_dup_file (node);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    set_pattern (node, path);
  if (!is_quick_to_read (node))
    return FALSE;
  advise (node, TRUE, remarks, cancellable);
  return TRUE;
}

static void
question_in_thread (GTask *task, gpointer node, gpointer copy, GCancellable *cancellable)
{
  GPtrArray *remarks = cw_remarks_new ();

  advise (cw_project_find_node (copy, cw_node_get_id (node)), FALSE, remarks, cancellable);
  g_task_return_pointer (task, remarks, (GDestroyNotify) g_ptr_array_unref);
}

void
cw_question_records_async (CwNode *node, GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (node, cancellable, callback, user_data);

  g_task_set_task_data (task, cw_project_copy (CW_PROJECT (cw_part_get_owner (CW_PART (node)))),
                        g_object_unref);
  g_task_run_in_thread (task, question_in_thread);
}

GPtrArray *
cw_question_records_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
