#include "config.h"

#include "editors/file/cw-file-choices.h"

#include <glib/gi18n-lib.h>

#include "io/cw-formats.h"
#include "widgets/cw-widget-util.h"

static const CwChoice encodings[] = {
  { "UTF-8", "UTF-8" },
  { "UTF-16", "UTF-16" },
  { "UTF-16LE", "UTF-16LE" },
  { "UTF-16BE", "UTF-16BE" },
  { "windows-1252", N_ ("Western (Windows-1252)") },
  { "ISO-8859-1", N_ ("Western (ISO-8859-1)") },
  { "ISO-8859-15", N_ ("Western (ISO-8859-15)") },
  { "MACINTOSH", N_ ("Western (Mac)") },
  { "IBM850", N_ ("Western (DOS)") },
  { "windows-1250", N_ ("Central European (Windows-1250)") },
  { "ISO-8859-2", N_ ("Central European (ISO-8859-2)") },
  { "windows-1251", N_ ("Cyrillic (Windows-1251)") },
  { "KOI8-R", N_ ("Cyrillic (KOI8-R)") },
  { "IBM866", N_ ("Cyrillic (DOS)") },
  { "windows-1253", N_ ("Greek (Windows-1253)") },
  { "windows-1254", N_ ("Turkish (Windows-1254)") },
  { "windows-1255", N_ ("Hebrew (Windows-1255)") },
  { "windows-1256", N_ ("Arabic (Windows-1256)") },
  { "windows-1257", N_ ("Baltic (Windows-1257)") },
  { "CP932", N_ ("Japanese (Shift JIS)") },
  { "GB18030", N_ ("Chinese (GB18030)") },
  { "BIG5", N_ ("Chinese (Big5)") },
  { "CP949", N_ ("Korean (Windows-949)") },
};

static const CwChoice delimiters[] = {
  { ",", N_ ("Comma") },
  { ";", N_ ("Semicolon") },
  /* Translators: the tab character */
  { "\t", N_ ("Tab") },
  { "|", N_ ("Vertical bar") },
  { " ", N_ ("Space") },
  { "", N_ ("None (one column)") },
};

static const CwChoice decimals[] = {
  /* Translators: the mark in 1.5 */
  { ".", N_ ("Point") },
  { ",", N_ ("Comma") },
};

static const CwChoice thousands[] = {
  { ",", N_ ("Comma") },
  { ".", N_ ("Point") },
  { " ", N_ ("Space") },
  { "\u00a0", N_ ("No-break space") },
  { "\u202f", N_ ("Narrow space") },
  { "'", N_ ("Apostrophe (')") },
  { "’", N_ ("Apostrophe (’)") },
};

/* Each in its own words, as lists of languages have them. */
static const CwChoice languages[] = {
  { "cs", "Čeština" },  { "da", "Dansk" },      { "de", "Deutsch" },   { "es", "Español" },
  { "fr", "Français" }, { "it", "Italiano" },   { "hu", "Magyar" },    { "nl", "Nederlands" },
  { "nb", "Norsk" },    { "pl", "Polski" },     { "pt", "Português" }, { "ro", "Română" },
  { "fi", "Suomi" },    { "sv", "Svenska" },    { "tr", "Türkçe" },    { "el", "Ελληνικά" },
  { "ru", "Русский" },  { "uk", "Українська" },
};

/* @unset, (nullable), is the label for leaving the key out. */
static void
offer (CwSettings *settings, const char *key, const char *unset, const CwChoice *choices, guint n)
{
  g_autoptr (GArray) translated = g_array_new (FALSE, FALSE, sizeof (CwChoice));

  if (unset != NULL)
    g_array_append_vals (translated, &(CwChoice){ NULL, unset }, 1);
  for (guint i = 0; i < n; i++)
    g_array_append_vals (translated, &(CwChoice){ choices[i].value, _ (choices[i].label) }, 1);
  cw_settings_set_choices (settings, key, (CwChoice *) translated->data, translated->len);
}

static void
offer_formats (CwSettings *settings, gboolean writing)
{
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (CwChoice));
  const CwFormatClass *format;

  for (guint i = 0; (format = cw_formats_get (i)) != NULL; i++)
    if (format->name != NULL && (!writing || format->new_sink != NULL))
      g_array_append_vals (choices, &(CwChoice){ format->name, format->label }, 1);
  offer (settings, "format", _ ("Automatic"), (CwChoice *) choices->data, choices->len);
}

void
cw_offer_file_choices (CwSettings *settings, gboolean writing)
{
  offer_formats (settings, writing);
  offer (settings, "encoding", writing ? _ ("As read") : NULL, encodings, G_N_ELEMENTS (encodings));
  offer (settings, "delimiter", writing ? _ ("As read") : _ ("Automatic"), delimiters,
         G_N_ELEMENTS (delimiters));
  if (writing)
    return;
  offer (settings, "decimal", NULL, decimals, G_N_ELEMENTS (decimals));
  offer (settings, "thousands", C_ ("thousands mark", "None"), thousands, G_N_ELEMENTS (thousands));
  offer (settings, "language", _ ("English only"), languages, G_N_ELEMENTS (languages));
}

void
cw_offer_names (CwSettings *settings, const char *key, const char *unset, GStrv names)
{
  guint n = names != NULL ? g_strv_length (names) : 0;
  g_autofree CwChoice *choices = g_new (CwChoice, n + 1);

  choices[0] = (CwChoice){ NULL, unset };
  for (guint i = 0; i < n; i++)
    choices[i + 1] = (CwChoice){ names[i], names[i] };
  cw_settings_set_choices (settings, key, choices, n + 1);
}

const char *
cw_encoding_get_label (const char *encoding)
{
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    if (g_str_equal (encodings[i].value, encoding))
      return _ (encodings[i].label);
  return encoding;
}

char *
cw_delimiter_dup_label (char delimiter)
{
  for (guint i = 0; i < G_N_ELEMENTS (delimiters); i++)
    if (delimiters[i].value[0] == delimiter)
      return g_strdup (_ (delimiters[i].label));
  return g_strndup (&delimiter, 1);
}

static void
other_entered_cb (GtkWidget *entry, GObject *node)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  GtkWidget *row = gtk_widget_get_ancestor (entry, ADW_TYPE_COMBO_ROW);

  if (text[0] != '\0')
    g_object_set (node, gtk_widget_get_name (row), text, NULL);
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (entry, GTK_TYPE_POPOVER)));
}

void
cw_offer_other_choice (AdwComboRow *row, gpointer node, const char *title)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", title, NULL);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", entry, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "document-edit-symbolic",
                                    "tooltip-text", title, "has-frame", FALSE, "valign",
                                    GTK_ALIGN_CENTER, "popover", popover, NULL);

  cw_widget_set_label (entry, "%s", title);
  cw_widget_set_label (button, "%s", title);
  g_signal_connect_object (entry, "activate", G_CALLBACK (other_entered_cb), node, 0);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
}
