#pragma once

#include <gio/gio.h>

#define CW_RECENT_KEY "recent-projects"

/* Puts the project at the absolute @path first in the list. */
void cw_recent_add (GSettings *settings, const char *path);
void cw_recent_remove (GSettings *settings, const char *path);

/* Makes @menu list the recent projects, each with the action win.open-file. */
void cw_recent_fill_menu (GSettings *settings, GMenu *menu);
