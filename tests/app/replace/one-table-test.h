/* A Replace editor whose node has one table. */

#pragma once

#include "replace-test.h"

/* @rest follows the node's input and its first port, whose usages are @usage. */
static inline void
open_with_table (Fixture *f, const char *data, const char *table, const char *usage,
                 const char *rest)
{
  g_autofree char *nodes = g_strdup_printf ("{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                                            "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"
                                            "{'id': 'r', 'type': 'replace', 'input': 'in',"
                                            " 'tables': [{'input': 'table', 'usage': {%s}}], %s}",
                                            usage, rest);

  g_free (write_test_file ("in.csv", data));
  g_free (write_test_file ("table.csv", table));
  open_editor (f, nodes);
}

#define BY_TABLE(name, more)                                                                       \
  "'fields': [{'name': '" name "', 'method': 'table', 'table': 1" more "}]"
