#include "document/opening/cw-remark.h"

static void
remark_free (gpointer data)
{
  CwRemark *remark = data;

  for (guint i = 0; i < remark->n_answers; i++)
    {
      g_free (remark->answers[i].label);
      g_variant_unref (remark->answers[i].settings);
    }
  g_free (remark->node);
  g_free (remark->text);
  g_free (remark);
}

GPtrArray *
cw_remarks_new (void)
{
  return g_ptr_array_new_with_free_func (remark_free);
}

CwRemark *
cw_remarks_add (GPtrArray *remarks, CwNode *node, const char *setting, char *text)
{
  CwRemark *remark = g_new0 (CwRemark, 1);

  remark->node = g_strdup (cw_node_get_id (node));
  remark->setting = setting;
  remark->text = text;
  g_ptr_array_add (remarks, remark);
  return remark;
}

void
cw_remark_add_answer (CwRemark *remark, const char *label, const char *settings, ...)
{
  va_list args;

  g_return_if_fail (remark->n_answers < CW_MAX_ANSWERS);

  va_start (args, settings);
  remark->answers[remark->n_answers++] =
      (CwAnswer){ g_strdup (label),
                  g_variant_ref_sink (g_variant_new_parsed_va (settings, &args)) };
  va_end (args);
}

void
cw_answer_apply (const CwAnswer *answer, CwNode *node)
{
  GVariantIter iter;
  const char *name;
  GVariant *setting;

  g_variant_iter_init (&iter, answer->settings);
  while (g_variant_iter_loop (&iter, "{&sv}", &name, &setting))
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_dbus_gvariant_to_gvalue (setting, &value);
      g_object_set_property (G_OBJECT (node), name, &value);
    }
}
