#pragma once

#include "document/cw-document.h"
#include "widgets/cw-task.h"

/* What the file editors find out in a worker. */

/* What there is to choose from in a file or on a server. Each member is (nullable). */
typedef struct
{
  char *path; /* absolute, or an address */
  char *schema;
  GStrv tables; /* or sheets */
  GStrv schemas;
} CwContents;

/* Fills in the lists of the CwContents that is the data of @task. */
void cw_contents_list (CwTask *task);
void cw_contents_clear (gpointer data);

/* The "header" of @node has just been switched. Makes its types, and the usages and fields that
 * name its columns, follow by position, in the same undo step. */
void cw_follow_header (CwDocument *document, CwReadNode *node);

/* The work of a task that has a project, and a read node's id as its data. The (nullable) result is
 * cw_list_encoding_samples() of the first of the node's files that is not UTF-8. */
void cw_sample_encodings (CwTask *task);
