#include "config.h"

#include "editors/file/cw-server-dialog.h"

#include <glib/gi18n-lib.h>
#include <libsecret/secret.h>

#include "io/bytes/cw-address.h"
#include "io/cw-servers.h"
#include "project/cw-node-format.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-style.h"
#include "widgets/cw-widget-util.h"

#define SCHEME "postgresql://"

static const SecretSchema keyring_schema = {
  APP_ID ".Server",
  SECRET_SCHEMA_NONE,
  { { "address", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

/* The rows have these ids, which are libpq's names for the parts of an address. */
static const char *const parts[] = { "host", "port", "dbname", "user" };

typedef struct
{
  CwDocument *document;
  CwNode *node;
  char *address;       /* (nullable) */
  GtkBuilder *builder; /* (nullable) */
} Request;

static Request *
request_new (CwDocument *document, const char *address)
{
  Request request = { g_object_ref (document), .address = cw_path_names_server (address)
                                                              ? cw_path_without_password (address)
                                                              : NULL };
  return g_memdup2 (&request, sizeof request);
}

static void
request_free (Request *request)
{
  g_object_unref (request->document);
  g_clear_object (&request->node);
  g_clear_object (&request->builder);
  g_free (request->address);
  g_free (request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, request_free)

gboolean
cw_path_names_server (const char *path)
{
  return cw_path_is_address (path) && !g_str_equal (path, SCHEME);
}

/* Without a keyring, the server will ask. */
static void
looked_up_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Request) request = data;
  char *password = secret_password_lookup_finish (result, NULL);
  cw_server_allow (request->address, password);
  secret_password_free (password);
  cw_document_outdate (request->document);
}

void
cw_agree_to_server (CwDocument *document, const char *address)
{
  Request *request = request_new (document, address);
  secret_password_lookup (&keyring_schema, NULL, looked_up_cb, request, "address", request->address,
                          NULL);
}

static const char *
get_text (const Request *request, const char *id)
{
  return gtk_editable_get_text (GTK_EDITABLE (gtk_builder_get_object (request->builder, id)));
}

/* An address that is left as it was keeps its parameters, for which there are no rows. */
static char *
compose_address (const Request *request)
{
  gboolean edited = request->address == NULL;
  for (guint i = 0; i < G_N_ELEMENTS (parts) && !edited; i++)
    {
      g_autofree char *was = cw_address_dup_part (request->address, parts[i]);
      edited = !g_str_equal (get_text (request, parts[i]), was != NULL ? was : "");
    }
  if (!edited)
    return g_strdup (request->address);
  if (cw_path_is_address (get_text (request, "host")))
    return cw_path_without_password (get_text (request, "host"));

  GString *address = g_string_new (SCHEME);
  g_string_append_uri_escaped (address, get_text (request, "user"), NULL, FALSE);
  g_string_append (address, *get_text (request, "user") != '\0' ? "@" : "");
  g_string_append_uri_escaped (address, get_text (request, "host"), NULL, FALSE);
  g_string_append (address, *get_text (request, "port") != '\0' ? ":" : "");
  g_string_append_uri_escaped (address, get_text (request, "port"), NULL, FALSE);
  g_string_append_c (address, '/');
  g_string_append_uri_escaped (address, get_text (request, "dbname"), NULL, FALSE);
  return g_string_free (address, FALSE);
}

static void
stored_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  GApplication *application = g_application_get_default ();
  if (secret_password_store_finish (result, &error) || application == NULL)
    return;
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));
  if (window != NULL)
    cw_alert_error (window, _ ("Password Not Remembered"), error);
}

static void
connect_as_entered (const Request *request)
{
  g_autofree char *address = compose_address (request);
  const char *password = get_text (request, "password");
  if (g_strcmp0 (address, request->address) != 0)
    cw_node_point_at (cw_document_get_project (request->document), request->node, address,
                      CW_KEYS_DATABASE | CW_KEYS_SERVER);
  if (*password == '\0')
    {
      cw_agree_to_server (request->document, address);
      return;
    }

  cw_server_allow (address, password);
  cw_document_outdate (request->document);
  g_autofree char *label = cw_server_describe (address);
  if (gtk_switch_get_active (GTK_SWITCH (gtk_builder_get_object (request->builder, "remember"))))
    secret_password_store (&keyring_schema, SECRET_COLLECTION_DEFAULT, label, password, NULL,
                           stored_cb, NULL, "address", address, NULL);
}

static void
response_cb (AdwMessageDialog *dialog, const char *response, Request *request)
{
  if (g_str_equal (response, "connect") && cw_part_get_owner (CW_PART (request->node)) != NULL)
    connect_as_entered (request);
}

static void
entry_activated_cb (AdwMessageDialog *dialog)
{
  adw_message_dialog_response (dialog, "connect");
  gtk_window_destroy (GTK_WINDOW (dialog));
}

void
cw_server_dialog_present (GtkWidget *parent, CwDocument *document, CwNode *node)
{
  Request *request = request_new (document, cw_node_get_path (node));
  request->node = g_object_ref (node);
  request->builder =
      gtk_builder_new_from_resource (CW_RESOURCE_PATH "/editors/file/server-form.ui");

  AdwMessageDialog *dialog = cw_alert_new (parent, _ ("Connect to PostgreSQL"), "", _ ("_Cancel"));
  cw_alert_add (dialog, "connect", _ ("C_onnect"), ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_extra_child (
      dialog, GTK_WIDGET (gtk_builder_get_object (request->builder, "form")));
  g_object_set_data_full (G_OBJECT (dialog), "request", request, (GDestroyNotify) request_free);
  g_signal_connect (dialog, "response", G_CALLBACK (response_cb), request);

  for (guint i = 0; i <= G_N_ELEMENTS (parts); i++)
    {
      gboolean is_part = i < G_N_ELEMENTS (parts);
      GObject *row = gtk_builder_get_object (request->builder, is_part ? parts[i] : "password");
      g_autofree char *text = is_part && request->address != NULL
                                  ? cw_address_dup_part (request->address, parts[i])
                                  : NULL;
      gtk_editable_set_text (GTK_EDITABLE (row), text != NULL ? text : "");
      g_signal_connect_object (row, "entry-activated", G_CALLBACK (entry_activated_cb), dialog,
                               G_CONNECT_SWAPPED);
    }

  /* libadwaita 1.2 gives the button that shows the password only a tooltip, which changes. */
  gpointer password = gtk_builder_get_object (request->builder, "password");
  cw_widget_name_buttons (password);
  g_signal_connect_object (gtk_editable_get_delegate (password), "notify::visibility",
                           G_CALLBACK (cw_widget_name_buttons), password, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));

  gboolean asked = request->address != NULL &&
                   cw_server_get_state (request->address) == CW_SERVER_NEEDS_PASSWORD;
  gtk_widget_grab_focus (
      GTK_WIDGET (gtk_builder_get_object (request->builder, asked ? "password" : "host")));
}
