#include "config.h"

#include <glib/gi18n-lib.h>

#include "window/cw-shortcuts.h"

typedef struct
{
  const char *title;
  const char *keys;   /* alternatives, with spaces between them */
  const char *action; /* NULL where a widget handles the keys itself */
} Shortcut;

typedef struct
{
  const char *title;
  const Shortcut *shortcuts;
} Group;

static const Shortcut projects[] = {
  { N_ ("New Project"), "<Control>n", "win.new" },
  { N_ ("Open Project or Data"), "<Control>o", "win.open" },
  { N_ ("Open Data"), "<Control><Shift>o", "win.open-data" },
  { N_ ("Save"), "<Control>s", "win.save" },
  { N_ ("Save As"), "<Control><Shift>s", "win.save-as" },
  { N_ ("Run"), "<Control>r", "win.run" },
  { N_ ("Undo"), "<Control>z", "win.undo" },
  { N_ ("Redo"), "<Control><Shift>z <Control>y", "win.redo" },
  { NULL },
};

static const Shortcut general[] = {
  { N_ ("Go Back"), "<Alt>Left", "win.back" },
  { N_ ("Main Menu"), "F10" },
  { N_ ("Help"), "F1", "win.help" },
  { N_ ("Keyboard Shortcuts"), "<Control>question", "win.shortcuts" },
  { N_ ("Close Window"), "<Control>w", "window.close" },
  { N_ ("Quit"), "<Control>q", "app.quit" },
  { NULL },
};

static const Shortcut nodes[] = {
  { N_ ("Next Node or Port"), "Tab" },
  { N_ ("Edit Node, or Wire Port"), "Return" },
  { N_ ("Rename"), "F2" },
  { N_ ("Duplicate"), "<Control>d" },
  { N_ ("Delete Node, Wire or Port"), "Delete" },
  { N_ ("Move Node"), "<Shift>Left <Shift>Right" },
  { N_ ("Context Menu"), "<Shift>F10" },
  { NULL },
};

static const Shortcut canvas[] = {
  { N_ ("Zoom In"), "<Control>plus" },
  { N_ ("Zoom Out"), "<Control>minus" },
  { N_ ("Reset Zoom"), "<Control>0" },
  { N_ ("Zoom to Fit"), "<Control>9" },
  { N_ ("Pan"), "<Control>Left <Control>Right" },
  { NULL },
};

static const Shortcut rules[] = {
  { N_ ("Fill Down"), "<Control>d <Control>Return" },
  { N_ ("Copy"), "<Control>c" },
  { N_ ("Paste"), "<Control>v" },
  { NULL },
};

static const Shortcut values[] = {
  { N_ ("Search"), "<Control>f" },
  { N_ ("Accept"), "Return" },
  { N_ ("Next or Previous Candidate"), "Right Left" },
  { N_ ("Skip"), "Delete" },
  { N_ ("Not the Same"), "<Shift>Delete" },
  { N_ ("Keep as It Is"), "equal" },
  { N_ ("Type a New Value, or Rename a Group"), "F2" },
  { N_ ("Tick a Spelling"), "space" },
  { NULL },
};

static const struct
{
  const char *name;
  const char *title;
  Group groups[2];
} sections[] = {
  { "shortcuts", N_ ("General"), { { N_ ("Projects"), projects }, { N_ ("General"), general } } },
  { "canvas", N_ ("Canvas"), { { N_ ("Nodes"), nodes }, { N_ ("Canvas"), canvas } } },
  { "editor", N_ ("Rules and Values"), { { N_ ("Rules"), rules }, { N_ ("Values"), values } } },
};

void
cw_shortcuts_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (sections[0].groups); i++)
    for (const Shortcut *s = sections[0].groups[i].shortcuts; s->title != NULL; s++)
      {
        g_auto (GStrv) keys = g_strsplit (s->keys, " ", -1);

        if (s->action != NULL)
          gtk_application_set_accels_for_action (application, s->action, (const char **) keys);
      }
}

/* Before GTK 4.14, these widgets take children only through GtkBuildable. */
static void
add_child (gpointer parent, gpointer child)
{
  GTK_BUILDABLE_GET_IFACE (parent)->add_child (parent, NULL, child, NULL);
}

static gpointer
new_group (const Group *group)
{
  gpointer widget = g_object_new (GTK_TYPE_SHORTCUTS_GROUP, "title", _ (group->title), NULL);

  for (const Shortcut *s = group->shortcuts; s->title != NULL; s++)
    {
      /* An action shows only its first key: a second pushes all titles away from their keys. */
      g_auto (GStrv) keys = g_strsplit (s->keys, " ", s->action != NULL ? 2 : 1);

      add_child (widget, g_object_new (GTK_TYPE_SHORTCUTS_SHORTCUT, "title", _ (s->title),
                                       "accelerator", keys[0], NULL));
    }
  return widget;
}

void
cw_shortcuts_show (GtkWindow *parent)
{
  GtkWindow *window = g_object_new (GTK_TYPE_SHORTCUTS_WINDOW, "transient-for", parent, "modal",
                                    TRUE, "destroy-with-parent", TRUE, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    {
      gpointer section = g_object_new (GTK_TYPE_SHORTCUTS_SECTION, "section-name", sections[i].name,
                                       "title", _ (sections[i].title), "max-height", 9, NULL);

      for (guint k = 0; k < G_N_ELEMENTS (sections[i].groups); k++)
        add_child (section, new_group (&sections[i].groups[k]));
      add_child (window, section);
    }
  gtk_window_present (window);
}
