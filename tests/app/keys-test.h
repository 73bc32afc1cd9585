/* What the two halves of the test that every key has a control share. */

#pragma once

#include "canvas/cw-node-states.h"
#include "widget-test.h"

typedef struct
{
  CwDocument *document;
  CwRunController *controller;
  CwNodeStates *states;
  GtkWindow *window;
  gpointer node;
  gpointer part;
  const char *key;
} Fixture;

/* The widget on show that is a @type and is named for the fixture's key. */
gpointer find_control (Fixture *f, GType type);

/* Returns: (nullable): the row on show that is named @key, after opening expander rows */
GtkWidget *find_row (GtkWidget *root, const char *key);
void change_row (GtkWidget *row);

/* Messages name a key by the label in the key table, so its row must have that title. */
void assert_titled (Fixture *f, GtkWidget *row);

/* For a key of a read or write node. The first sets whatever else its control needs to be on show;
 * the second opens the node's editor and changes the key. */
void prepare_file_node (Fixture *f);
void use_file_control (Fixture *f);
