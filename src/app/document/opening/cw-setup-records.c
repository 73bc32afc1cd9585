#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-project-files.h"
#include "document/opening/cw-setup.h"
#include "io/cw-lines-advice.h"

/* The commonest kind of data file. */
static void
set_pattern (CwNode *node, const char *folder)
{
  static const char *const patterns[] = {
    CW_DEFAULT_PATTERN, "*.xlsx", "*.xlsm", "*.ods", "*.tsv", "*.ccr", "*.csv.gz", "*.txt"
  };
  guint counts[G_N_ELEMENTS (patterns)] = { 0 };
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  guint best = 0;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *lower = g_ascii_strdown (name, -1);

      for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
        counts[i] += name[0] != '.' && g_str_has_suffix (lower, patterns[i] + 1);
    }
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (counts[i] > counts[best])
      best = i;
  if (best > 0)
    g_object_set (node, "pattern", patterns[best], NULL);
}

/* Takes the floating @value and @text. What is sure is set at once, and the rest is asked. */
static void
propose (CwNode *node, gboolean sure, const char *key, GVariant *value, char *text,
         GPtrArray *remarks)
{
  CwRemark *remark = cw_remarks_add (remarks, node, key, text);
  g_autoptr (GVariant) settings =
      g_variant_ref_sink (g_variant_new_parsed ("{%s: %v}", key, value));

  if (sure)
    {
      cw_answer_apply (&(CwAnswer){ NULL, settings }, node);
      return;
    }
  cw_remark_add_answer (remark, _ ("Set Aside"), "%*", settings);
  cw_remark_add_answer (remark, _ ("Keep as Data"), "@a{sv} {}");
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
  propose (node, lines->sure, "footer", g_variant_new_int32 (lines->n), text, remarks);
}

static void
propose_labels (CwNode *node, const CwLinesProposal *lines, GPtrArray *remarks)
{
  propose (node, lines->sure, "under_header", g_variant_new_int32 (lines->n),
           g_strdup_printf (lines->sure ? _ ("The labels under the header, “%s”, are set aside.")
                                        : _ ("“%s”, under the header, may be labels and no data."),
                            lines->example),
           remarks);
}

static void
propose_comments (CwNode *node, const CwLinesProposal *lines, GPtrArray *remarks)
{
  propose (node, lines->sure, "comment", g_variant_new_string ("#"),
           g_strdup_printf (lines->sure ? _ ("Lines such as “%s” are set aside as comments.")
                                        : _ ("Lines such as “%s” may be comments."),
                            lines->example),
           remarks);
}

void
cw_set_up_records (CwNode *node, GPtrArray *remarks, GCancellable *cancellable)
{
  g_autofree char *path = cw_node_dup_file (node);
  g_autoptr (CwLinesAdvice) advice = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    set_pattern (node, path);
  advice = cw_advise_on_lines (path, cw_read_node_get_options (CW_READ_NODE (node)), cancellable);
  if (advice->backslash)
    propose (node, TRUE, "escape", g_variant_new_int32 (CW_ESCAPE_BACKSLASH),
             g_strdup (_ ("Quotes inside cells follow a backslash.")), remarks);
  if (advice->comment.n > 0)
    propose_comments (node, &advice->comment, remarks);
  if (advice->under_header.n > 0)
    propose_labels (node, &advice->under_header, remarks);
  if (advice->footer.n > 0)
    propose_footer (node, &advice->footer, remarks);
}
