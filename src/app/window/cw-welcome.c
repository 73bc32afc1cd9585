#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-recent.h"
#include "widgets/cw-style.h"
#include "window/cw-examples.h"
#include "window/cw-welcome.h"

/* The main menu has the rest. */
#define MAX_RECENT_ROWS 5
#define MAX_NARROW_CHARS 6

struct _CwWelcome
{
  AdwBin parent_instance;
  GSettings *settings;

  GtkImage *logo;
  AdwClamp *clamp;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
  GtkListBox *example_list;
};

G_DEFINE_FINAL_TYPE (CwWelcome, cw_welcome, ADW_TYPE_BIN)

/* GTK warns of a shortened label whose text is narrower than the ellipsis. */
static int
limit_lines (const char *text, int most)
{
  return g_utf8_strlen (text, -1) > MAX_NARROW_CHARS ? most : 0;
}

static void
add_row (GtkListBox *list, const char *title, const char *subtitle, const char *action,
         GVariant *target)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                    subtitle_markup, "title-lines", limit_lines (title, 1),
                                    "subtitle-lines", limit_lines (subtitle, 2), "activatable",
                                    TRUE, "action-target", target, "action-name", action, NULL);

  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                                NULL));
  gtk_list_box_append (list, GTK_WIDGET (row));
}

static void
fill_recent_cb (CwWelcome *self)
{
  g_auto (GStrv) paths = g_settings_get_strv (self->settings, CW_RECENT_KEY);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));
  for (guint i = 0; paths[i] != NULL && i < MAX_RECENT_ROWS; i++)
    {
      g_autofree char *name = cw_path_dup_stem (paths[i]);
      g_autofree char *folder = cw_path_dup_folder (paths[i]);

      add_row (self->recent_list, name, folder, "win.open-file",
               g_variant_new_bytestring (paths[i]));
    }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
  adw_clamp_set_maximum_size (self->clamp, paths[0] != NULL ? 820 : 440);
}

static void
cw_welcome_finalize (GObject *object)
{
  g_object_unref (CW_WELCOME (object)->settings);
  G_OBJECT_CLASS (cw_welcome_parent_class)->finalize (object);
}

static void
cw_welcome_class_init (CwWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_welcome_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/window/cw-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, CwWelcome, logo);
  gtk_widget_class_bind_template_child (widget_class, CwWelcome, clamp);
  gtk_widget_class_bind_template_child (widget_class, CwWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, CwWelcome, recent_list);
  gtk_widget_class_bind_template_child (widget_class, CwWelcome, example_list);
}

static void
cw_welcome_init (CwWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_image_set_from_icon_name (self->logo, APP_ID);
  for (guint i = 0; i < CW_N_EXAMPLES; i++)
    add_row (self->example_list, _ (cw_examples[i].title), _ (cw_examples[i].description),
             "win.open-example", g_variant_new_string (cw_examples[i].id));
  self->settings = g_settings_new (APP_ID);
  g_signal_connect_object (self->settings, "changed::" CW_RECENT_KEY, G_CALLBACK (fill_recent_cb),
                           self, G_CONNECT_SWAPPED);
  fill_recent_cb (self);
}
