#include "config.h"

#include "run/workbench/cw-summary.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "cw-problem-groups.h"
#include "io/bytes/cw-file-identity.h"
#include "plan/cw-plan.h"
#include "plan/cw-project-files.h"
#include "project/cw-paths.h"
#include "project/edits/cw-table-edits.h"
#include "run/cw-field-coverage.h"
#include "run/workbench/cw-html.h"
#include "run/workbench/cw-summary-amounts.h"
#include "run/workbench/cw-summary-field.h"
#include "run/workbench/cw-summary-news.h"

#define BLOCK_BYTES 65536

static const char style[] =
    ":root{color-scheme:light dark;--page:#f6f5f4;--card:#fff;--ink:#241f31;--dim:#67656e;"
    "--line:#e6e4e2;--good:#26a269;--open:#f5c211}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--page:#222226;--card:#303034;--ink:#fff;"
    "--dim:#b4b3b8;--line:#45454a}}\n"
    "body{background:var(--page);color:var(--ink);font:15px/1.45 system-ui,sans-serif;"
    "max-width:52rem;margin:2.5rem auto;padding:0 1rem;overflow-wrap:anywhere}\n"
    "h1{font-size:1.9rem;margin:0}h2{font-size:1.25rem;margin:0}h3{font-size:1rem;margin:1.6rem 0 .2rem}\n"
    "section{background:var(--card);border:1px solid var(--line);border-radius:12px;"
    "padding:1.2rem 1.4rem;margin:1.2rem 0}\n"
    "header{display:flex;justify-content:space-between;align-items:baseline;gap:1rem}\n"
    "small,i,dt,th,summary,.note,code{color:var(--dim);font-weight:400}\n"
    ".note{margin:.4rem 0}.share{margin:0;font-weight:600;white-space:nowrap}\n"
    ".bar{background:var(--open);border-radius:5px;overflow:hidden;margin:.7rem 0;"
    "print-color-adjust:exact}.bar div{background:var(--good);height:10px}\n"
    "dl{display:flex;flex-wrap:wrap;gap:.5rem 2.5rem;margin:0}dt,th{font-size:.85rem}"
    "dd{margin:0;font-size:1.15rem;font-weight:600}body>dl{margin:1.2rem 0}body>dl dd{font-size:1.6rem}\n"
    "table{width:100%;border-collapse:collapse;table-layout:fixed}"
    "th,td{text-align:start;vertical-align:top;padding:.3rem 0}td{border-top:1px solid var(--line)}\n"
    ".n{text-align:end;width:7rem;font-variant-numeric:tabular-nums}.role{width:6rem;color:var(--dim)}\n"
    ".to{padding-inline-start:2.2rem;position:relative}"
    "td.to::before{content:'→';color:var(--dim);position:absolute;inset-inline-start:.6rem}\n"
    "bdi{white-space:pre-wrap}code{display:block;font-size:.78rem}summary{cursor:pointer;padding:.3rem 0}\n"
    "mark{background:#1c71d8;color:#fff;border-radius:1em;font-size:.75rem;padding:.1em .6em}"
    "mark.open{background:var(--open);color:#241f31}dd small{font-size:1rem}header+dl{margin-top:.7rem}\n"
    ".second{text-align:end;margin-top:1rem;white-space:normal}.sum{width:9rem}"
    ".kept{color:var(--good)}.lost{color:#e01b24}\n"
    ".sums{table-layout:auto}.sums .n{width:1%;white-space:nowrap;padding-inline-start:1.5rem}"
    ".sums .n bdi{white-space:nowrap}tfoot td{font-weight:600;border-top-color:var(--dim)}\n"
    ".plot{width:36%;vertical-align:middle;padding-inline-start:1rem}"
    ".plot div{height:10px;border-radius:3px;color:var(--good);background:currentColor;print-color-adjust:exact}"
    ".plot .open{color:var(--open)}.plot .credit{background:none;box-shadow:inset 0 0 0 2px}\n"
    ".files{margin-top:.6rem}ul{margin:.6rem 0 0;padding-inline-start:1.2rem}\n";

typedef struct
{
  GString *html;
  CwProject *project;
  const CwReport *report;
  GDateTime *ended;
  GHashTable *contents;
  GCancellable *cancellable;
} Page;

static void
put_heading (const Page *page)
{
  const char *path = cw_project_get_path (page->project);
  g_autofree char *title =
      path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Summary"));
  if (g_str_has_suffix (title, ".crosswalk"))
    *strrchr (title, '.') = '\0';
  g_autofree char *time = g_date_time_format (page->ended, "%F %R %Z");
  /* Translators: the version, then a date and time */
  g_autofree char *when =
      g_strdup_printf (_ ("Recoded with Crosswalk %s on %s"), PACKAGE_VERSION, time);

  /* The policy is a second line of defence: the page runs nothing and fetches nothing. */
  cw_html_append (
      page->html,
      "<!DOCTYPE html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%s</title>\n",
      /* Translators: the code of your language, such as de or pt-BR */
      C_ ("language code", "en"), title);
  g_string_append_printf (page->html, "<style>\n%s</style>\n", style);
  cw_html_append (page->html, "<h1>%s</h1>\n<p class=\"note\">%s</p>\n", title, when);
}

static void
put_totals (const Page *page)
{
  g_string_append (page->html, "<dl>");
  cw_html_append_figure (page->html, _ ("Rows read"), page->report->rows_read);
  cw_html_append_figure (page->html, _ ("Rows written"), page->report->rows_written);
  cw_html_append_figure (page->html, _ ("Cells changed"), page->report->cells_changed);
  const CwFieldStats *least = cw_report_find_least_matched (page->report);
  if (least != NULL && cw_field_stats_get_permille (least) < 1000 && page->report->fields->len > 1)
    {
      g_autofree char *percent = cw_field_stats_dup_percent (least);
      g_autofree char *share = g_strconcat (percent, "%", NULL);
      cw_html_append (page->html, "<div><dt>%s</dt><dd>%s <small><bdi>%s</bdi></small></dd></div>",
                      _ ("Least matched"), share, least->field);
    }
  g_string_append (page->html, "</dl>\n");
}

static char *
compute_checksum (const char *path, GCancellable *cancellable)
{
  FILE *file = fopen (path, "rbe");
  if (file == NULL)
    return NULL;
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree guchar *block = g_malloc (BLOCK_BYTES);
  while (!feof (file) && !ferror (file) && !g_cancellable_is_cancelled (cancellable))
    g_checksum_update (checksum, block, (gssize) fread (block, 1, BLOCK_BYTES, file));
  char *text =
      feof (file) ? g_strconcat ("SHA-256 ", g_checksum_get_string (checksum), NULL) : NULL;
  fclose (file);
  return text;
}

/* By the time of the last change to its inode, which no copying program sets back. */
static gboolean
changed_after (const char *path, GDateTime *time)
{
  struct stat info;
  return stat (path, &info) != 0 ||
         info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000 >
             g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time);
}

/* NULL for a database that is being written: closing its file here would drop SQLite's locks too.
 */
static const char *
find_contents (const Page *page, const char *path)
{
  g_autofree char *identity = page->contents != NULL ? cw_file_identify (path, TRUE) : NULL;
  gpointer waiting = NULL;
  return identity != NULL && g_hash_table_lookup_extended (page->contents, identity, NULL, &waiting)
             ? waiting
             : path;
}

static void
put_file (const Page *page, const char *role, const char *file)
{
  const char *path = find_contents (page, file);
  struct stat info;
  gboolean regular = path != NULL && stat (path, &info) == 0 && S_ISREG (info.st_mode);
  g_autofree char *name = g_filename_display_basename (file);

  /* The run has read a table with unsaved edits as no file has it. */
  g_autoptr (GPtrArray) edits = cw_project_list_unsaved_tables (page->project, file);
  g_autofree char *checksum =
      regular && edits->len == 0 ? compute_checksum (path, page->cancellable) : NULL;
  gboolean holds = checksum != NULL && !changed_after (path, page->ended);
  g_autofree char *size = holds ? g_format_size (info.st_size) : g_strdup ("");
  cw_html_append (page->html,
                  "<tr><td class=\"role\">%s<td><bdi>%s</bdi><code>%s</code><td class=\"n\">%s\n",
                  role, name,
                  holds              ? checksum
                  : checksum != NULL ? _ ("Changed since the run")
                                     : _ ("No checksum"),
                  size);
}

/* A server's address may hold more than its reader should see. */
static void
put_place (const Page *page, const char *role, const char *path)
{
  if (!cw_path_is_local (path))
    cw_html_append (page->html, "<tr><td class=\"role\">%s<td><i>%s</i><td class=\"n\">\n", role,
                    cw_path_is_address (path) ? _ ("A database server") : _ ("A pipe"));
  else
    put_file (page, role, path);
}

/* The files that feed the node @id, each once. */
static void
put_sources (const Page *page, const char *id, const char *role, GHashTable *seen)
{
  CwNode *node = cw_project_find_node (page->project, id);
  if (node == NULL || !g_hash_table_add (seen, node))
    return;
  if (cw_node_get_read_path (node) != NULL)
    {
      g_autoptr (GPtrArray) files = cw_project_list_read_files (page->project, CW_READ_NODE (node));
      if (!cw_path_is_local (cw_node_get_read_path (node)))
        put_place (page, role, cw_node_get_read_path (node));
      for (guint i = 0; i < files->len; i++)
        put_file (page, role, files->pdata[i]);
    }
  put_sources (page, cw_node_get_input (node), role, seen);
  for (int i = 0; i < cw_node_count_tables (node); i++)
    put_sources (page, cw_port_get_input (cw_replace_node_get_port (CW_REPLACE_NODE (node), i)),
                 _ ("Table"), seen);
}

static void
put_files (const Page *page)
{
  const GPtrArray *outputs = page->report->outputs;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  cw_html_append (page->html, "<section><h2>%s</h2>\n<table class=\"files\">\n", _ ("Files"));
  for (guint i = 0; i < outputs->len; i++)
    put_sources (page, ((const CwOutputStats *) outputs->pdata[i])->node, _ ("Data"), seen);
  for (guint i = 0; i < outputs->len; i++)
    put_place (page, _ ("Result"), ((const CwOutputStats *) outputs->pdata[i])->path);
  g_string_append (page->html, "</table></section>\n");
}

/* Names the node as the window does, since the page's reader never sees an id. */
static char *
describe_warning (const Page *page, const GError *warning)
{
  g_autoptr (GError) named = g_error_copy (warning);
  CwPlace *place = cw_error_get_place (named);
  CwNode *node = cw_project_find_node (page->project, place->node);
  if (node != NULL)
    {
      g_free (place->node);
      place->node = cw_node_dup_display_name (node);
    }
  return cw_error_describe (named);
}

static void
put_alike (const Page *page, const GPtrArray *alike)
{
  GString *html = page->html;
  guint n_more = alike->len - 1;
  g_autofree char *more =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u more", "%'u more", n_more), n_more);
  for (guint i = 0; i < alike->len; i++)
    {
      g_autofree char *message = describe_warning (page, alike->pdata[i]);
      if (i == 1)
        cw_html_append (html, "<details><summary>%s</summary><ul>\n", more);
      cw_html_append (html, "<li>%s\n", message);
    }
  g_string_append (html, n_more > 0 ? "</ul></details>\n" : "");
}

static void
put_warnings (const Page *page)
{
  const GPtrArray *warnings = page->report->warnings;
  if (warnings->len == 0)
    return;
  cw_html_append (page->html, "<section><h2>%s</h2><ul>\n", _ ("Warnings and notes"));
  g_autoptr (GPtrArray) groups = cw_problems_group (warnings);
  for (guint i = 0; i < groups->len; i++)
    put_alike (page, groups->pdata[i]);
  g_string_append (page->html, "</ul></section>\n");
}

static const char *
find_replace_with (CwNode *node, const char *name)
{
  CwField *field = cw_node_find_field (node, name);
  const CwFieldOptions *options = field != NULL ? cw_field_get_options (field) : NULL;
  return options != NULL && options->match == CW_MATCH_WORDS ? options->replace_with : NULL;
}

/* The nodes' balances come before any field's section. */
static void
put_fields (const Page *page, const CwBaseline *since)
{
  const GPtrArray *fields = page->report->fields;
  const CwFieldStats *const *stats = (const CwFieldStats *const *) fields->pdata;
  g_autoptr (GString) sections = g_string_new (NULL);
  gboolean several_nodes = FALSE;
  for (guint i = 1; i < fields->len; i++)
    several_nodes |= !g_str_equal (stats[i]->node, stats[0]->node);
  for (guint i = 0; i < fields->len; i++)
    {
      CwNode *node = cw_project_find_node (page->project, stats[i]->node);
      g_autofree char *name =
          node != NULL && several_nodes ? cw_node_dup_display_name (node) : NULL;
      cw_summary_append_balance (page->html, stats[i], name);
      cw_summary_append_field (sections, stats[i], name, find_replace_with (node, stats[i]->field),
                               since);
    }
  g_string_append (page->html, sections->str);
}

char *
cw_summary_compose (CwProject *project, const CwReport *report, GDateTime *ended,
                    const CwBaseline *since, GHashTable *contents, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (GString) html = g_string_new (NULL);
  Page page = { html, project, report, ended, contents, cancellable };
  put_heading (&page);
  if (since != NULL)
    cw_summary_append_news (html, report, since, cancellable);
  put_totals (&page);
  put_warnings (&page);
  put_fields (&page, since);
  put_files (&page);
  g_string_append (html, "</html>\n");
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return g_string_free (g_steal_pointer (&html), FALSE);
}

static gboolean
check_path (CwProject *project, const CwReport *report, const char *path, GError **error)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, NULL, CW_PLAN_NO_STDIN, NULL);
  for (guint i = 0; i < report->outputs->len; i++)
    cw_plan_claim_output (plan, ((const CwOutputStats *) report->outputs->pdata[i])->path, NULL);
  return cw_plan_claim_output (plan, path, error) && cw_output_file_check (path, error);
}

gboolean
cw_summary_write (CwProject *project, const CwReport *report, GDateTime *ended,
                  const CwBaseline *since, const char *path, GCancellable *cancellable,
                  GError **error)
{
  if (!check_path (project, report, path, error))
    return FALSE;
  g_autofree char *html =
      cw_summary_compose (project, report, ended, since, NULL, cancellable, error);
  return html != NULL && cw_output_file_save (path, cw_project_find_audience (project, NULL), html,
                                              strlen (html), error);
}
