#pragma once

#include <gio/gio.h>

/* Every problem that the engine reports is a GError of this domain, warnings and notes too, so
 * that each carries its place. The one exception is G_IO_ERROR_CANCELLED. */
#define CW_ERROR (cw_error_quark ())

typedef enum
{
  CW_ERROR_PROJECT,    /* the project file or a setting is wrong */
  CW_ERROR_UNFINISHED, /* a wire, a path or a usage type is still to be chosen */
  CW_ERROR_MISSING_FILE,
  CW_ERROR_FILE, /* a file cannot be read as its settings say */
  CW_ERROR_RULE,
  CW_ERROR_DATA, /* a cell stopped the run */
  CW_ERROR_LIMIT,
  CW_ERROR_OUTPUT,
  CW_ERROR_WARNING,
  CW_ERROR_NOTE,
} CwErrorCode;

/* One change to the project that settles a problem. Most set a key. One with neither a key nor a
 * closure leaves the project as it is, as the answer "no" does. */
typedef struct
{
  char *label;       /* (nullable): of its button; NULL where it is part of the fix before it */
  const char *key;   /* (nullable): a static string */
  char *column;      /* (nullable): for "types", unless it is the problem's field, and "usage" */
  char *value;       /* as the project file spells it, without quotes; "+1" adds to a count */
  GClosure *closure; /* (nullable): for a change that keys cannot express; takes the project */
} CwFix;

/* Where a problem can be mended. Members that do not apply are NULL or 0. */
typedef struct
{
  char *node; /* the node's id */
  char *field;
  const char *setting;  /* a key of the project file; a static string */
  guint rule;           /* row of the rule table, from 1 */
  gboolean manual;      /* whether that table is the field's own */
  gboolean corrections; /* or its table of corrections */
  guint64 row;          /* row of the data, from 1 */
  guint64 line;         /* line of the file, from 1 */
  const char *title;    /* for a problem that a dialog puts as a question; a static string */
  guint n_fixes;
  CwFix *fixes;
} CwPlace;

GQuark cw_error_quark (void);

/* Returns: (transfer none) (nullable): NULL for an error of another domain */
CwPlace *cw_error_get_place (const GError *error);

/* Like g_set_error(), naming the (nullable) @setting that mends it. Returns FALSE. */
gboolean cw_fail (GError **error, CwErrorCode code, const char *setting, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Fills in the (nullable) node and field, where the error names none yet. */
void cw_error_locate (GError *error, const char *node, const char *field);

/* Offers one click in the window that sets @key to @value: see CwFix. The key is that of the
 * error's field or node if it has one of that name, and else of the read node behind the rule or
 * the cell at fault. "usage" is that of the field's table; with no @column it clears them all.
 * "types" with no @value drops that entry of the error's node. @error is (nullable). */
void cw_error_add_fix (GError *error, const char *label, const char *key, const char *column,
                       const char *value);

/* The same for any other change. Sinks @closure. */
void cw_error_add_fix_closure (GError *error, const char *label, GClosure *closure);

/* Adds @sentence to its message. */
void cw_error_append (GError *error, const char *sentence);

/* The message on one line, after its node and field unless it names a line of a file.
 * Returns: (transfer full) */
char *cw_error_describe (const GError *error);

/* FALSE for warnings and notes. */
gboolean cw_error_stops_run (const GError *error);

/* Returns: (transfer full) (element-type GError): an empty list that owns its items */
GPtrArray *cw_problems_new (void);

/* Returns: (transfer none): the problem just added */
GError *cw_problems_add (GPtrArray *problems, CwErrorCode code, const char *setting,
                         const char *format, ...) G_GNUC_PRINTF (4, 5);

/* Returns: (transfer none) (nullable): the first problem that stops a run */
const GError *cw_problems_first_error (GPtrArray *problems);
