#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#include "io/bytes/cw-shutdown.h"
#include "project/cw-project.h"
#include "window/cw-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (CwApplication) application = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name ("Crosswalk");
  cw_project_use_labels ();
  cw_shutdown_watch ();

  application = cw_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
