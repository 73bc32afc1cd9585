#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-app-folders.h"
#include "document/cw-file-names.h"
#include "window/cw-examples.h"

const CwExample cw_examples[CW_N_EXAMPLES] = {
  { "codes", N_ ("Codes and Grades"), N_ ("Clean up status codes and grade amounts") },
  { "words", N_ ("Words and Phrases"), N_ ("Standardize names with a dictionary") },
  { "survey", N_ ("Survey and Codebook"), N_ ("Label every question from one table") },
  { "bank", N_ ("Bank Transactions"), N_ ("Sort payments into categories by keyword") },
  { "hosts", N_ ("Hosts and Accounts"), N_ ("Assign usage records with a dated table") },
  { "costs", N_ ("Cloud Costs"), N_ ("Assign costs to cost centres, and split a shared one") },
  { "shares", N_ ("Old Codes to New Ones"), N_ ("Split payroll among new codes by shares") },
};

static char *
dup_copy_folder (const char *id)
{
  const char *documents = g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);

  if (documents == NULL)
    return g_build_filename (g_get_user_data_dir (), GETTEXT_PACKAGE, "my-examples", id, NULL);

  /* Translators: the name of a folder */
  return g_build_filename (documents, _ ("Crosswalk Examples"), id, NULL);
}

char *
cw_example_copy (const char *id, GCancellable *cancellable, GError **error)
{
  g_autofree char *examples = cw_data_path ("examples");
  g_autofree char *from = g_build_filename (examples, id, NULL);
  g_autofree char *to = dup_copy_folder (id);
  g_autoptr (GDir) dir = g_dir_open (from, 0, error);
  const char *name;

  if (dir == NULL)
    return NULL;
  g_mkdir_with_parents (to, 0777);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autoptr (GFile) source = g_file_new_build_filename (from, name, NULL);
      g_autoptr (GFile) copy = g_file_new_build_filename (to, name, NULL);

      if (!g_file_query_exists (copy, cancellable) &&
          !g_file_copy (source, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, cancellable, NULL, NULL,
                        error))
        return NULL;
    }
  return g_strconcat (to, "/", id, CW_PROJECT_SUFFIX, NULL);
}
