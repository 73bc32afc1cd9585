#include "config.h"

#include "preview/cw-rules-in-force.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-widget-util.h"

void
cw_field_put_rules_in_force (CwField *field, GtkWidget *widget)
{
  const CwFieldOptions *options = cw_field_get_options (field);

  if (options->method == CW_METHOD_MANUAL ||
      (options->method == CW_METHOD_TABLE && options->rules_first))
    return;
  if (cw_field_get_rules (field)->n_rows > 0)
    cw_widget_toast (widget, "%s", _ ("The field’s earlier manual rules now apply too"));
  if (options->method == CW_METHOD_NONE)
    g_object_set (field, "method", CW_METHOD_MANUAL, NULL);
  else
    g_object_set (field, "rules-first", TRUE, NULL);
}

void
cw_field_take_decisions (CwField *field, const CwDecisions *decisions, CwTable *rules,
                         CwDocument *document, GtkWidget *widget)
{
  cw_history_end_step (cw_document_get_history (document));
  cw_field_put_rules_in_force (field, widget);
  if (cw_decisions_keep_empty (decisions))
    g_object_set (field, "keep-empty", TRUE, NULL);
  cw_field_set_rules (field, rules);
  cw_history_end_step (cw_document_get_history (document));
}
