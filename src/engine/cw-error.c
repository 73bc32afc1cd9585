#include "config.h"

#include "cw-error.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-key-labels.h"
#include "cw-problem-groups.h"

typedef struct
{
  CwPlace place;
  guint wording;
} CwErrorPrivate;

static void
cw_error_private_init (CwErrorPrivate *private)
{
  *private = (CwErrorPrivate){ 0 };
}

static void
cw_error_private_copy (const CwErrorPrivate *original, CwErrorPrivate *copy)
{
  const CwPlace *from = &original->place;
  CwPlace *to = &copy->place;
  *copy = *original;
  to->node = g_strdup (from->node);
  to->field = g_strdup (from->field);
  to->fixes = g_memdup2 (from->fixes, from->n_fixes * sizeof *from->fixes);
  for (guint i = 0; i < to->n_fixes; i++)
    {
      CwFix *fix = &to->fixes[i];
      *fix =
          (CwFix){ g_strdup (fix->label), fix->key, g_strdup (fix->column), g_strdup (fix->value),
                   fix->closure != NULL ? g_closure_ref (fix->closure) : NULL };
    }
}

static void
cw_error_private_clear (CwErrorPrivate *private)
{
  CwPlace *place = &private->place;
  g_free (place->node);
  g_free (place->field);
  for (guint i = 0; i < place->n_fixes; i++)
    {
      g_free (place->fixes[i].label);
      g_free (place->fixes[i].column);
      g_free (place->fixes[i].value);
      g_clear_pointer (&place->fixes[i].closure, g_closure_unref);
    }
  g_free (place->fixes);
}

G_DEFINE_EXTENDED_ERROR (CwError, cw_error)

CwPlace *
cw_error_get_place (const GError *error)
{
  return error != NULL && error->domain == CW_ERROR ? &cw_error_get_private (error)->place : NULL;
}

GError *
cw_error_set_topic (const char *topic, GError *problem)
{
  cw_error_get_private (problem)->wording = g_str_hash (topic);
  return problem;
}

guint
cw_error_get_wording (const GError *error)
{
  return cw_error_get_private (error)->wording;
}

G_GNUC_PRINTF (3, 0)
static GError *
problem_new (CwErrorCode code, const char *setting, const char *format, va_list args)
{
  /* Scripts may read what the command line says, so there the locale alone decides on marks. */
  g_autofree char *message = cw_key_labels_are_enabled () ? cw_counts_vprintf (format, args)
                                                          : g_strdup_vprintf (format, args);
  GError *problem = g_error_new_literal (CW_ERROR, code, message);
  cw_error_get_place (problem)->setting = setting;
  cw_error_get_private (problem)->wording = g_str_equal (format, "%s") ? 0 : g_str_hash (format);
  return problem;
}

gboolean
cw_fail (GError **error, CwErrorCode code, const char *setting, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_propagate_error (error, problem_new (code, setting, format, args));
  va_end (args);
  return FALSE;
}

void
cw_error_locate (GError *error, const char *node, const char *field)
{
  CwPlace *place = cw_error_get_place (error);
  if (place == NULL)
    return;
  if (place->node == NULL)
    place->node = g_strdup (node);
  if (place->field == NULL && g_strcmp0 (place->node, node) == 0)
    place->field = g_strdup (field);
}

void
cw_error_add_fix (GError *error, const char *label, const char *key, const char *column,
                  const char *value)
{
  CwPlace *place = cw_error_get_place (error);
  if (place == NULL)
    return;
  place->fixes = g_renew (CwFix, place->fixes, place->n_fixes + 1);
  place->fixes[place->n_fixes++] =
      (CwFix){ g_strdup (label), key, g_strdup (column), g_strdup (value) };
}

void
cw_error_add_fix_closure (GError *error, const char *label, GClosure *closure)
{
  CwPlace *place = cw_error_get_place (error);
  g_return_if_fail (place != NULL);
  cw_error_add_fix (error, label, NULL, NULL, NULL);
  place->fixes[place->n_fixes - 1].closure = g_closure_ref (closure);
  g_closure_sink (closure);
  g_closure_set_marshal (closure, g_cclosure_marshal_VOID__VOID);
}

void
cw_error_append (GError *error, const char *sentence)
{
  g_autofree char *message = error->message;
  error->message = g_strconcat (message, " ", sentence, NULL);
}

char *
cw_error_describe (const GError *error)
{
  const CwPlace *place = cw_error_get_place (error);
  char *line = NULL;
  if (place == NULL || place->node == NULL || place->line > 0)
    line = g_strdup (error->message);
  else if (place->field == NULL)
    line = g_strdup_printf (_ ("node “%s”: %s"), place->node, error->message);
  else
    line = g_strdup_printf (_ ("node “%s”, field “%s”: %s"), place->node, place->field,
                            error->message);

  /* Names come from users' files, and must not steer a terminal. */
  for (char *c = line; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  return line;
}

gboolean
cw_error_stops_run (const GError *error)
{
  return error->domain != CW_ERROR || error->code < CW_ERROR_WARNING;
}

GPtrArray *
cw_problems_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
}

GError *
cw_problems_add (GPtrArray *problems, CwErrorCode code, const char *setting, const char *format,
                 ...)
{
  va_list args;
  va_start (args, format);
  GError *problem = problem_new (code, setting, format, args);
  va_end (args);
  g_ptr_array_add (problems, problem);
  return problem;
}

const GError *
cw_problems_first_error (GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    if (cw_error_stops_run (problems->pdata[i]))
      return problems->pdata[i];
  return NULL;
}
