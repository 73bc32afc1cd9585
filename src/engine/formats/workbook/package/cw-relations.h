#pragma once

#include "formats/workbook/package/cw-package.h"

/* A link from one part of an Office package to another. */
typedef struct
{
  char *id;
  char *type;   /* the last word of its address, such as "worksheet" */
  char *target; /* a part's name, or the address of a hyperlink */
} CwRelation;

/* Returns: (transfer full): the part that holds the relations of @part; "" is the package */
char *cw_relations_get_part (const char *part);

/* Returns: (transfer full) (element-type CwRelation) (nullable): those of @type, or all for NULL */
GArray *cw_relations_read (CwPackage *package, const char *part, const char *type, GError **error);

/* Returns: (transfer container): an id → its CwRelation */
GHashTable *cw_relations_index (GArray *relations);

/* Returns: (transfer none) (nullable): the target of the first relation of @type */
const char *cw_relations_find (GArray *relations, const char *type);
