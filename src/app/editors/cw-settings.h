#pragma once

#include <adwaita.h>

/* Keeps a form's rows and the properties of one object of the project in step, both ways.
 *
 * A row's id in its template is the key that it controls, and becomes its name:
 *
 *   <object class="AdwActionRow" id="case_sensitive"/>
 *
 *   boolean           AdwActionRow; it is given a switch
 *   integer           AdwActionRow; it is given a spin button that counts up from the default
 *   enumeration       AdwComboRow whose items are in the order of the values
 *   string            AdwEntryRow, where no text is unset; or AdwComboRow, with
 *                     cw_settings_set_choices()
 *
 * A row without a title takes the key's label, and an enumeration's row without items the labels of
 * its values, both from the key table. Any other key's row is left for its owner to bind, and only
 * shows the key's problems.
 *
 * The signal "stored" (const char *property) follows each edit that a row makes. */
#define CW_TYPE_SETTINGS (cw_settings_get_type ())
G_DECLARE_FINAL_TYPE (CwSettings, cw_settings, CW, SETTINGS, GObject)

/* Takes every row in @form whose id is a property of @owner. */
CwSettings *cw_settings_new (GtkWidget *form, GType owner);

/* @target is (nullable). */
void cw_settings_set_target (CwSettings *self, gpointer target);

/* Returns: (transfer none): the row of @key, or the switch or spin button that it was given */
gpointer cw_settings_get_control (CwSettings *self, const char *key);

typedef struct
{
  const char *value; /* NULL for unset */
  const char *label; /* translated */
} CwChoice;

/* Fills the combo row of the string @key. A value that is not among @choices is shown as itself. */
void cw_settings_set_choices (CwSettings *self, const char *key, const CwChoice *choices, guint n);

/* What the entry row of @key shows while it is unset. No text is then the empty string. */
void cw_settings_set_fallback (CwSettings *self, const char *key, const char *text);

/* In the entry row of @key, no text is the empty string. */
void cw_settings_keep_empty (CwSettings *self, const char *key);

/* Whether the (nullable) @key has a row on show. */
gboolean cw_settings_shows (CwSettings *self, const char *key);

/* Puts @problem under the row of the setting that its place names.
 * Returns: FALSE where no such row is on show, and the caller must show it */
gboolean cw_settings_show_problem (CwSettings *self, const GError *problem);
void cw_settings_clear_problems (CwSettings *self);

/* Scrolls to, marks and focuses the row of (nullable) @key, opening an expander row round it. */
gboolean cw_settings_reveal (CwSettings *self, const char *key);
