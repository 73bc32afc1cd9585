#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "widgets/cw-banner.h"
#include "window/cw-remark-bar.h"

struct _CwRemarkBar
{
  AdwBin parent_instance;
  CwDocument *document;
  GPtrArray *remarks;
  guint n_shown; /* the first ones: statements about one node, and perhaps a question */
  GCancellable *cancellable;
  CwBanner *banner;
};

G_DEFINE_FINAL_TYPE (CwRemarkBar, cw_remark_bar, ADW_TYPE_BIN)

static CwNode *
find_node (CwRemarkBar *self, const CwRemark *remark)
{
  return cw_project_find_node (cw_document_get_project (self->document), remark->node);
}

/* Its node has gone, or it is a question and the user has set its key in the node's editor. */
static gboolean
is_moot (CwRemarkBar *self, const CwRemark *remark)
{
  GObject *node = G_OBJECT (find_node (self, remark));
  g_auto (GValue) value = G_VALUE_INIT;

  if (node == NULL || remark->n_answers == 0)
    return node == NULL;
  g_object_get_property (node, remark->setting, &value);
  return !g_param_value_defaults (
      g_object_class_find_property (G_OBJECT_GET_CLASS (node), remark->setting), &value);
}

static const CwRemark *
get_last_shown (CwRemarkBar *self)
{
  return self->remarks->pdata[self->n_shown - 1];
}

static void
update (CwRemarkBar *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const CwRemark *first;
  const CwRemark *last = NULL;

  for (guint i = self->remarks->len; i-- > 0;)
    if (is_moot (self, self->remarks->pdata[i]))
      g_ptr_array_remove_index (self->remarks, i);
  gtk_widget_set_visible (GTK_WIDGET (self), self->remarks->len > 0);
  self->n_shown = 0;
  if (self->remarks->len == 0)
    return;
  first = self->remarks->pdata[0];
  do
    {
      last = self->remarks->pdata[self->n_shown++];
      g_string_append_printf (text, text->len > 0 ? " %s" : "%s", last->text);
    }
  while (last->n_answers == 0 && self->n_shown < self->remarks->len &&
         g_str_equal (((CwRemark *) self->remarks->pdata[self->n_shown])->node, first->node));
  cw_banner_set_text (self->banner, text->str);
  for (guint i = 0; i < last->n_answers; i++)
    cw_banner_add_button (self->banner, last->answers[i].label, "remarks.answer",
                          g_variant_new_uint32 (i));
  cw_banner_add_button (
      self->banner, _ ("Review"), "win.show-setting",
      g_variant_new ("(ss)", first->node, (last->n_answers > 0 ? last : first)->setting));
}

static void
dismissed_cb (CwRemarkBar *self)
{
  g_ptr_array_remove_range (self->remarks, 0, self->n_shown);
  update (self);
}

static void
retyped_cb (GObject *node, GAsyncResult *result, gpointer self)
{
  GPtrArray *remarks = cw_retype_finish (result);

  if (remarks != NULL)
    cw_remark_bar_add (self, remarks);
}

static gboolean
is_about_types (const CwRemark *remark)
{
  return g_strv_contains (
      (const char *const[]){ "types", "decimal", "date_order", "first_year", NULL },
      remark->setting);
}

static void
answer_action (GtkWidget *widget, const char *action, GVariant *index)
{
  CwRemarkBar *self = CW_REMARK_BAR (widget);
  const CwRemark *remark = get_last_shown (self);
  CwNode *node = find_node (self, remark);
  g_autoptr (GVariant) settings =
      g_variant_ref (remark->answers[g_variant_get_uint32 (index)].settings);
  g_autoptr (GPtrArray) data = cw_project_list_data (cw_document_get_project (self->document));

  g_ptr_array_remove_range (self->remarks, 0, self->n_shown);
  self->n_shown = 0;
  if (node != NULL)
    cw_answer_apply (&(CwAnswer){ NULL, settings }, node);

  /* The answer may settle the other doubts about types: those that stay are asked afresh. */
  if (g_ptr_array_find (data, node, NULL))
    {
      for (guint i = self->remarks->len; i-- > 0;)
        if (find_node (self, self->remarks->pdata[i]) == node &&
            is_about_types (self->remarks->pdata[i]))
          g_ptr_array_remove_index (self->remarks, i);
      g_clear_object (&self->cancellable);
      self->cancellable = g_cancellable_new ();
      cw_retype_async (node, self->cancellable, retyped_cb, self);
    }
  update (self);
}

static void
project_changed_cb (CwRemarkBar *self)
{
  g_cancellable_cancel (self->cancellable);
  if (self->n_shown > 0 && is_moot (self, get_last_shown (self)))
    update (self);
}

void
cw_remark_bar_drop_statements (CwRemarkBar *self)
{
  for (guint i = self->remarks->len; i-- > 0;)
    if (((CwRemark *) self->remarks->pdata[i])->n_answers == 0)
      g_ptr_array_remove_index (self->remarks, i);
  update (self);
}

void
cw_remark_bar_add (CwRemarkBar *self, GPtrArray *remarks)
{
  g_ptr_array_extend_and_steal (self->remarks, remarks);
  update (self);
}

void
cw_remark_bar_set_document (CwRemarkBar *self, CwDocument *document)
{
  g_cancellable_cancel (self->cancellable);
  g_set_object (&self->document, document);
  g_signal_connect_object (cw_document_get_project (document), "changed",
                           G_CALLBACK (project_changed_cb), self, G_CONNECT_SWAPPED);
  g_ptr_array_set_size (self->remarks, 0);
  update (self);
}

static void
cw_remark_bar_dispose (GObject *object)
{
  g_cancellable_cancel (CW_REMARK_BAR (object)->cancellable);
  G_OBJECT_CLASS (cw_remark_bar_parent_class)->dispose (object);
}

static void
cw_remark_bar_finalize (GObject *object)
{
  CwRemarkBar *self = CW_REMARK_BAR (object);

  g_clear_object (&self->cancellable);
  g_clear_object (&self->document);
  g_ptr_array_unref (self->remarks);
  G_OBJECT_CLASS (cw_remark_bar_parent_class)->finalize (object);
}

static void
cw_remark_bar_class_init (CwRemarkBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_remark_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_remark_bar_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "remarks.answer", "u", answer_action);
}

static void
cw_remark_bar_init (CwRemarkBar *self)
{
  self->remarks = cw_remarks_new ();
  self->banner = g_object_new (CW_TYPE_BANNER, NULL);
  g_signal_connect_object (self->banner, "dismissed", G_CALLBACK (dismissed_cb), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->banner));
}
