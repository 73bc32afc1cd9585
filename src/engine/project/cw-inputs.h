#pragma once

#include "io/bytes/cw-audience.h"
#include "io/cw-file-options.h"
#include "project/cw-project.h"

/* All that a project reads, which nothing may write over. These calls list folders. */
typedef struct CwInputs CwInputs;

/* @project must not change while they live. */
CwInputs *cw_inputs_new (CwProject *project);
void cw_inputs_free (CwInputs *inputs);
void cw_inputs_add_file (CwInputs *inputs, const char *path);

/* Whether writing @path would replace one of them, by any of its names. @options are a write
 * node's, or NULL for a plain file. */
gboolean cw_inputs_contain (const CwInputs *inputs, const char *path,
                            const CwWriteOptions *options);

/* Fails where it would, and where it would add to them, by lying in a folder that is read. */
gboolean cw_inputs_check_output (const CwInputs *inputs, const char *path,
                                 const CwWriteOptions *options, GError **error);

/* The same for a plain file. The project's own file counts as an input. */
gboolean cw_project_check_export (CwProject *project, const char *path, GError **error);

/* What a message calls that output, and the key that would give it another name.
 * Returns: (transfer full) */
char *cw_output_describe (const char *path, const CwWriteOptions *options, const char **setting);

/* Who may read all the data and tables that feed @node or, with NULL, any node. */
CwAudience cw_project_find_audience (CwProject *project, CwNode *node);

/* Who may read its manual rules, which name values of the data, and are kept in its file. */
CwAudience cw_project_find_rules_audience (CwProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwInputs, cw_inputs_free)
