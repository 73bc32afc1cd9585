#include "config.h"

#include "document/running/cw-preflight.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "document/cw-memo.h"
#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "document/running/cw-data-mark.h"
#include "document/running/cw-kept-results.h"
#include "io/bytes/cw-file-stamp.h"
#include "io/cw-servers.h"
#include "plan/cw-project-files.h"
#include "project/cw-inputs.h"
#include "project/cw-paths.h"
#include "run/cw-preview.h"
#include "widgets/cw-task.h"

#define MAX_LISTED 8

/* What may be wrong with writing a file, the gravest first. */
typedef enum
{
  NO_FOLDER,      /* the sandbox may not write in its folder */
  IS_INPUT,       /* the project reads it, under another name */
  FOREIGN,        /* it is not as a run left it */
  OUTSIDE,        /* it came with the project, and is outside the project's folder */
  OTHER_INPUT,    /* it is the result of an input of another name */
  OTHER_CONTENTS, /* or of other data under the same name */
  SAFE,
} Risk;

/* Tells this project's output from any other, whatever the data is called this month. */
static char *
dup_output_key (CwProject *project, CwNode *node)
{
  g_autofree char *path = cw_node_dup_file (node);

  return g_strjoin ("\n", path,
                    cw_project_get_path (project) != NULL ? cw_project_get_path (project) : "",
                    cw_write_node_get_options (CW_WRITE_NODE (node))->name, NULL);
}

static gboolean
has_run_before (CwProject *project, CwNode *node)
{
  g_autofree char *key = dup_output_key (project, node);
  g_autofree char *memo = cw_memo_get (CW_MEMO_HAS_RUN, key);

  return memo != NULL;
}

/* Whether the user has not chosen the node's file since the project was opened. */
static gboolean
came_with_project (CwNode *node, CwProject *as_opened)
{
  CwNode *original = cw_project_find_node (as_opened, cw_node_get_id (node));
  g_autofree char *then = original != NULL ? cw_node_dup_file (original) : NULL;
  g_autofree char *now = cw_node_dup_file (node);

  return cw_project_get_path (as_opened) != NULL && g_strcmp0 (then, now) == 0;
}

static gboolean
have_same_name (const char *then, const char *now)
{
  g_autofree char *then_name = g_path_get_basename (then);
  g_autofree char *now_name = g_path_get_basename (now);

  return g_str_equal (then_name, now_name);
}

/* The same file may come through another grant, or after its folder has moved. */
static gboolean
is_other_file (const char *then, const char *now)
{
  return !g_str_equal (then, now) && g_file_test (then, G_FILE_TEST_EXISTS) &&
         !cw_portal_is_alias (then, now);
}

/* Without paths, which change when a folder moves.
 * Returns: (transfer full) (nullable) */
static char *
dup_data_mark (CwProject *project, const CwWrittenFile *file)
{
  CwReadNode *origin =
      CW_READ_NODE (cw_project_find_origin (project, cw_project_find_node (project, file->node)));
  gboolean is_folder = g_file_test (file->input, G_FILE_TEST_IS_DIR);
  g_autoptr (GPtrArray) paths =
      is_folder ? cw_project_list_read_files (project, origin) : g_ptr_array_new ();
  g_autoptr (GString) stamps = g_string_new (NULL);

  if (!is_folder)
    g_ptr_array_add (paths, file->input);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stamp = cw_file_dup_stamp (paths->pdata[i]);

      if (stamp == NULL)
        return NULL;
      g_string_append_printf (stamps, "%s\n", stamp);
    }
  return cw_data_mark_new (stamps->str, cw_data_may_be_digested (origin) ? paths : NULL, "");
}

static gboolean
has_other_contents (CwProject *project, const CwWrittenFile *file)
{
  g_autofree char *then = cw_memo_get (CW_MEMO_DATA_STAMP, file->path);
  g_autofree char *now = then != NULL ? dup_data_mark (project, file) : NULL;

  return now != NULL && !cw_data_marks_agree (then, now);
}

static gboolean
is_outside (CwProject *project, const CwWrittenFile *file)
{
  return file->outside && cw_project_get_path (project) != NULL;
}

static Risk
find_risk (CwProject *project, CwProject *as_opened, const CwInputs *inputs,
           const CwWrittenFile *file)
{
  CwNode *node = cw_project_find_node (project, file->node);
  g_autofree char *stamp = cw_file_dup_stamp (file->path);
  g_autofree char *written = cw_memo_get (CW_MEMO_WRITTEN, file->path);
  g_autofree char *then = stamp != NULL ? cw_memo_get (CW_MEMO_MADE_FROM, file->path) : NULL;

  /* What becomes of a database's table is up to the node's mode. */
  gboolean whole = cw_write_node_get_options (CW_WRITE_NODE (node))->table == NULL;

  if (cw_portal_would_lose (node))
    return NO_FOLDER;
  if (whole && cw_inputs_contain (inputs, file->path, NULL))
    return IS_INPUT;
  if (whole && stamp != NULL && g_strcmp0 (stamp, written) != 0)
    return FOREIGN;
  if (is_outside (project, file) && written == NULL && came_with_project (node, as_opened) &&
      !has_run_before (project, node))
    return OUTSIDE;
  if (!whole || then == NULL || file->input == NULL)
    return SAFE;
  if (!have_same_name (then, file->input))
    return OTHER_INPUT;
  return is_other_file (then, file->input) || has_other_contents (project, file) ? OTHER_CONTENTS
                                                                                 : SAFE;
}

static gboolean
starts_node (GPtrArray *files, guint i)
{
  return i == 0 || !g_str_equal (((CwWrittenFile *) files->pdata[i])->node,
                                 ((CwWrittenFile *) files->pdata[i - 1])->node);
}

/* A name alone would hide where a project from someone else writes. */
static char *
list_names (CwProject *project, GPtrArray *files)
{
  GString *list = g_string_new (NULL);
  gboolean shortened = FALSE;

  for (guint i = 0; i < files->len; i++)
    {
      const CwWrittenFile *file = files->pdata[i];
      g_autofree char *name = is_outside (project, file) ? g_filename_display_name (file->real_path)
                                                         : g_filename_display_basename (file->path);

      if (i < MAX_LISTED || (is_outside (project, file) && starts_node (files, i)))
        g_string_append_printf (list, i > 0 ? "\n%s" : "%s", name);
      else
        shortened = TRUE;
    }
  return g_string_free (g_string_append (list, shortened ? "\n…" : ""), FALSE);
}

/* @go_on, (nullable), labels the answer that runs the project as it is. */
static void
ask (GError *problem, const char *title, const char *go_on)
{
  cw_error_get_place (problem)->title = title;
  if (go_on != NULL)
    cw_error_add_fix (problem, go_on, NULL, NULL, NULL);
}

static void
name_after_input (CwProject *project, const char *id)
{
  if (cw_project_find_node (project, id) != NULL)
    cw_project_name_output_after_input (project, cw_project_find_node (project, id));
}

static void
free_id (gpointer id, GClosure *closure)
{
  g_free (id);
}

/* Tries naming the results of the nodes that write @files after their data.
 * Returns: (transfer full) (nullable): the first new name, or NULL where a file would still be
 *   replaced, as when two folders hold data of the same names, or where a folder's one result
 *   would become many */
static char *
try_naming (CwProject *project, GPtrArray *files)
{
  g_autoptr (CwProject) copy = cw_project_copy (project);
  g_autoptr (GHashTable) nodes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *first = NULL;

  for (guint i = 0; i < files->len; i++)
    {
      const CwWrittenFile *file = files->pdata[i];

      if (g_file_test (file->input, G_FILE_TEST_IS_DIR))
        return NULL;
      if (g_hash_table_add (nodes, file->node))
        name_after_input (copy, file->node);
    }

  g_autoptr (GPtrArray) renamed = cw_project_list_written_files (copy);
  for (guint i = 0; i < renamed->len; i++)
    {
      const CwWrittenFile *file = renamed->pdata[i];

      if (!g_hash_table_contains (nodes, file->node))
        continue;
      if (g_file_test (file->path, G_FILE_TEST_EXISTS))
        return NULL;
      if (first == NULL)
        first = g_filename_display_basename (file->path);
    }
  return g_steal_pointer (&first);
}

/* Returns FALSE, and asks nothing, where its way of keeping both would not keep them. */
static gboolean
ask_about_earlier_results (CwProject *project, GPtrArray *files, const char *names,
                           GPtrArray *problems)
{
  g_autofree char *renamed = try_naming (project, files);

  if (renamed == NULL)
    return FALSE;

  g_autofree char *then =
      cw_memo_get (CW_MEMO_MADE_FROM, ((CwWrittenFile *) files->pdata[0])->path);
  g_autofree char *input = g_filename_display_basename (then != NULL ? then : "");
  GError *problem = cw_problems_add (
      problems, CW_ERROR_WARNING, NULL,
      _ ("“%s” holds the result of “%s”. To keep both, each result will be named after its data, as in “%s”."),
      names, input, renamed);

  ask (problem, _ ("Replace the Earlier Result?"), _ ("_Replace"));
  for (guint i = 0; i < files->len; i++)
    if (starts_node (files, i))
      cw_error_add_fix_closure (
          problem, i == 0 ? _ ("_Keep Both") : NULL,
          g_cclosure_new (G_CALLBACK (name_after_input),
                          g_strdup (((CwWrittenFile *) files->pdata[i])->node), free_id));
  return TRUE;
}

static void
ask_about_new_contents (GPtrArray *files, const char *names, GPtrArray *problems)
{
  g_autofree char *path = cw_result_dup_kept_path (((CwWrittenFile *) files->pdata[0])->path);
  g_autofree char *kept = g_filename_display_basename (path);
  GError *problem =
      files->len == 1
          ? cw_problems_add (
                problems, CW_ERROR_WARNING, NULL,
                _ ("The data has changed since “%s” was written. To keep both, that result will be renamed “%s”."),
                names, kept)
          : cw_problems_add (
                problems, CW_ERROR_WARNING, NULL,
                _ ("The data has changed since these files were written. To keep both, each will be renamed with its date.\n\n%s"),
                names);

  ask (problem, _ ("Replace the Earlier Result?"), _ ("_Replace"));
  for (guint i = 0; i < files->len; i++)
    cw_error_add_fix (problem, i == 0 ? _ ("_Keep Both") : NULL, NULL, NULL,
                      ((CwWrittenFile *) files->pdata[i])->path);
}

GStrv
cw_preflight_list_kept (const GError *question, guint fix)
{
  const CwPlace *place = cw_error_get_place (question);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (; fix < place->n_fixes && place->fixes[fix].value != NULL; fix++)
    g_strv_builder_add (paths, place->fixes[fix].value);
  return g_strv_builder_end (paths);
}

/* Returns FALSE where the @files are left for the next risk's question. */
static gboolean
ask_about_files (CwProject *project, Risk risk, GPtrArray *files, GPtrArray *problems)
{
  g_autofree char *names = list_names (project, files);
  g_autofree char *first = g_filename_display_basename (((CwWrittenFile *) files->pdata[0])->path);

  if (risk == NO_FOLDER)
    ask (
        cw_problems_add (
            problems, CW_ERROR_MISSING_FILE, NULL,
            _ ("Crosswalk was given a file without its folder, and cannot write beside it. Choose that folder, or another.")),
        _ ("Where Should the Result Go?"), NULL);
  else if (risk == IS_INPUT)
    ask (
        cw_problems_add (
            problems, CW_ERROR_OUTPUT, NULL,
            _ ("The project reads %s, so it cannot write over it. Choose another file for the output."),
            first),
        _ ("Could Not Run"), NULL);
  else if (risk == FOREIGN)
    ask (
        cw_problems_add (
            problems, CW_ERROR_WARNING, NULL,
            files->len == 1
                ? _ ("“%s” already exists, and is not as Crosswalk last wrote it. Its contents will be lost.")
                : _ ("These files already exist, and are not as Crosswalk last wrote them. Their contents will be lost.\n\n%s"),
            names),
        files->len == 1 ? _ ("Overwrite File?") : _ ("Overwrite Files?"), _ ("_Overwrite"));
  else if (risk == OUTSIDE)
    ask (cw_problems_add (problems, CW_ERROR_NOTE, NULL,
                          _ ("Go on only if you expect this project to write here:\n\n%s"), names),
         _ ("Write Outside the Project’s Folder?"), _ ("_Write"));
  else if (risk == OTHER_INPUT)
    return ask_about_earlier_results (project, files, names, problems);
  else
    ask_about_new_contents (files, names, problems);
  return TRUE;
}

/* Nothing tells whether a table is as a run left it, so each run asks. */
static void
ask_about_table (CwNode *node, GPtrArray *problems)
{
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));
  g_autofree char *database = NULL;

  if (options->path == NULL || options->table == NULL || options->mode == CW_WRITE_MODE_CREATE)
    return;
  database = cw_path_is_address (options->path) ? cw_server_describe (options->path)
                                                : cw_node_dup_file (node);
  if (database == NULL)
    database = cw_path_without_password (options->path);
  if (options->mode == CW_WRITE_MODE_REPLACE)
    ask (cw_problems_add (problems, CW_ERROR_WARNING, NULL,
                          _ ("Any rows that the table “%s” in %s has now will be lost."),
                          options->table, database),
         _ ("Replace the Table’s Rows?"), _ ("_Replace"));
  else
    ask (cw_problems_add (
             problems, CW_ERROR_NOTE, NULL,
             _ ("The result will be added to any rows that the table “%s” in %s has now."),
             options->table, database),
         _ ("Add to the Table?"), _ ("_Add"));
}

/* Answers are wasted on a run that will stop, so the error that a preview knows of goes first. It
 * is only a doubt, since a preview sees only the first rows: a rehearsal settles it. */
static void
add_doubt (CwProject *project, CwCache *cache, GPtrArray *questions, GCancellable *cancellable)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autoptr (CwPreview) preview = cw_node_has_output (node)
                                          ? NULL
                                          : cw_preview_new (project, cache, cw_node_get_id (node),
                                                            CW_PREVIEW_ROWS, cancellable, NULL);
      const GError *error = preview != NULL ? cw_problems_first_error (preview->problems) : NULL;

      if (error != NULL)
        {
          g_ptr_array_insert (questions, 0,
                              g_error_new_literal (CW_ERROR, CW_ERROR_DATA, error->message));
          return;
        }
    }
}

gboolean
cw_preflight_take_doubt (GPtrArray *questions)
{
  gboolean has_doubt = cw_error_get_place (questions->pdata[0])->title == NULL;

  if (has_doubt)
    g_ptr_array_remove_index (questions, 0);
  return has_doubt;
}

typedef struct
{
  CwProject *as_opened;
  CwCache *cache;
} Job;

static void
job_clear (gpointer data)
{
  g_object_unref (((Job *) data)->as_opened);
  g_object_unref (((Job *) data)->cache);
}

/* One question covers all the files that run the same risk. */
static void
find_questions (CwTask *task)
{
  const Job *job = task->data;
  CwProject *project = task->project;
  g_autoptr (GPtrArray) files = cw_project_list_written_files (project);
  g_autoptr (CwInputs) inputs = cw_inputs_new (project);
  g_autofree Risk *risks = g_new (Risk, files->len);
  g_autoptr (GPtrArray) at_risk = g_ptr_array_new ();
  GPtrArray *questions = task->result = cw_problems_new ();

  for (guint i = 0; i < files->len; i++)
    risks[i] = find_risk (project, job->as_opened, inputs, files->pdata[i]);
  for (Risk risk = 0; risk < SAFE; risk++)
    {
      for (guint i = 0; i < files->len; i++)
        if (risks[i] == risk)
          g_ptr_array_add (at_risk, files->pdata[i]);
      if (at_risk->len > 0 && ask_about_files (project, risk, at_risk, questions))
        g_ptr_array_set_size (at_risk, 0);

      /* Tables are next in gravity. */
      for (guint i = 0; risk == FOREIGN && i < cw_project_get_n_nodes (project); i++)
        if (!cw_node_has_output (cw_project_get_node (project, i)))
          ask_about_table (cw_project_get_node (project, i), questions);
    }
  if (questions->len > 0 && cw_problems_first_error (questions) == NULL)
    add_doubt (project, job->cache, questions, task->monitor.cancellable);
}

void
cw_preflight_async (CwDocument *document, GCancellable *cancellable, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  static const CwTaskType type = { find_questions, .clear_data = job_clear,
                                   .data_size = sizeof (Job),
                                   .free_result = (GDestroyNotify) g_ptr_array_unref };

  cw_task_run_async (&type, NULL, cw_document_get_project (document),
                     &(Job){ g_object_ref (cw_document_get_project_as_opened (document)),
                             g_object_ref (cw_document_get_cache (document)) },
                     cancellable, callback, user_data);
}

GPtrArray *
cw_preflight_finish (GAsyncResult *result)
{
  return cw_task_steal_result (result, NULL);
}

void
cw_preflight_remember (CwProject *project, const CwReport *report)
{
  g_autoptr (GPtrArray) files = cw_project_list_written_files (project);
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < report->outputs->len; i++)
    g_hash_table_add (written, ((CwOutputStats *) report->outputs->pdata[i])->path);
  for (guint i = 0; i < files->len; i++)
    {
      const CwWrittenFile *file = files->pdata[i];
      g_autofree char *stamp = cw_file_dup_stamp (file->path);
      g_autofree char *key = dup_output_key (project, cw_project_find_node (project, file->node));

      if (stamp == NULL || !g_hash_table_contains (written, file->path))
        continue;
      cw_memo_set (CW_MEMO_WRITTEN, file->path, stamp);
      g_autofree char *data = file->input != NULL ? dup_data_mark (project, file) : NULL;
      if (file->input != NULL)
        cw_memo_set (CW_MEMO_MADE_FROM, file->path, file->input);
      if (data != NULL)
        cw_memo_set (CW_MEMO_DATA_STAMP, file->path, data);
      if (file->outside)
        cw_memo_set (CW_MEMO_HAS_RUN, key, "");
    }
}
