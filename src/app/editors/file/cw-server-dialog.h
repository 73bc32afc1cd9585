#pragma once

#include <adwaita.h>

#include "document/cw-document.h"

/* Asks for a server and its password, points @node at it, and allows it. */
void cw_server_dialog_present (GtkWidget *parent, CwDocument *document, CwNode *node);

/* The user has agreed to the server at @address: allows it, with any password in the keyring. */
void cw_agree_to_server (CwDocument *document, const char *address);

/* Whether the (nullable) @path is an address that names anything. */
gboolean cw_path_names_server (const char *path);
