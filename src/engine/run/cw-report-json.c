/* Written as text, not as a tree: a report may list millions of rules. */

#include <json-glib/json-glib.h>

#include "cw-error.h"
#include "run/workbench/cw-baseline.h"

static void
put_string (GString *json, const char *before, const char *text)
{
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_NULL);
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  if (valid != NULL)
    json_node_init_string (node, valid);
  g_autofree char *quoted = json_to_string (node, FALSE);
  g_string_append (json, before);

  /* json-glib leaves this control character as it is, which JSON forbids. */
  for (const char *c = quoted; *c != '\0'; c++)
    if (*c == '\x1f')
      g_string_append (json, "\\u001f");
    else
      g_string_append_c (json, *c);
}

static void
put_count (GString *json, const char *before, guint64 count)
{
  g_string_append_printf (json, "%s%" G_GUINT64_FORMAT, before, count);
}

static void
start_item (GString *json, guint index, int depth)
{
  g_string_append_printf (json, "%s\n%*s", index > 0 ? "," : "", 2 * depth, "");
}

static void
put_hits (GString *json, const char *before, const CwFieldStats *stats, const CwMatcher *matcher)
{
  const CwRuleTable *rules = matcher != NULL ? cw_matcher_get_rules (matcher) : NULL;
  const guint64 *hits = stats->hits + cw_recoder_get_first_rule (stats->recoder, matcher);
  g_string_append (json, before);
  for (guint row = 0; rules != NULL && row < rules->table->n_rows; row++)
    {
      start_item (json, row, 4);
      put_count (json,
                 "{\"rule\": ", rules->manual ? row + 1 : cw_table_get_line (rules->table, row));
      put_count (json, ", \"hits\": ", hits[row]);
      g_string_append_c (json, '}');
    }
  g_string_append_c (json, ']');
}

static void
put_keys (GString *json, const CwRecoder *recoder, const CwText *keys)
{
  for (guint k = 0; k < cw_recoder_get_n_keys (recoder); k++)
    {
      g_autofree char *key = cw_text_dup (keys[k]);
      put_string (json, k == 0 ? ", \"keys\": {" : ", ", cw_recoder_get_key_name (recoder, k));
      put_string (json, ": ", key);
    }
  g_string_append_c (json, '}');
}

static void
put_unmatched (GString *json, const CwFieldStats *stats)
{
  const CwValueCounts *unmatched = stats->unmatched;
  g_string_append_printf (json, ",\n     \"unmatched_partial\": %s,\n     \"unmatched\": [",
                          cw_value_counts_is_partial (unmatched) ? "true" : "false");
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (unmatched, &n);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *value = cw_text_dup (values[i].value);
      start_item (json, i, 4);
      put_string (json, "{\"value\": ", value);
      if (values[i].keys != NULL)
        put_keys (json, stats->recoder, values[i].keys);
      put_count (json, ", \"count\": ", values[i].count);
      g_string_append_c (json, '}');
    }
  g_string_append_c (json, ']');
}

static void
put_amount (GString *json, const char *before, CwAmount amount)
{
  g_autofree char *digits = cw_amount_dup_plain (amount.sum);
  put_string (json, before, digits);
}

static void
put_measures (GString *json, const CwFieldStats *stats)
{
  g_string_append (json, ",\n     \"measures\": {");
  for (guint i = 0; i < stats->n_measures; i++)
    {
      start_item (json, i, 4);
      put_string (json, "", stats->measures[i].name);
      put_amount (json, ": {\"total\": ", stats->measures[i].total);
      put_amount (json, ", \"matched\": ", stats->measures[i].matched);
      put_amount (json, ", \"other\": ", stats->measures[i].other);
      g_string_append_c (json, '}');
    }
  g_string_append_c (json, '}');
}

static void
put_field (GString *json, gconstpointer item)
{
  const CwFieldStats *stats = item;
  const CwMatcher *external = cw_recoder_get_external (stats->recoder);
  const CwMatcher *corrections = cw_recoder_get_corrections (stats->recoder);
  put_string (json, "\"node\": ", stats->node);
  put_string (json, ", \"field\": ", stats->field);
  put_count (json, ", \"matched\": ", stats->matched);
  put_count (json, ", \"changed\": ", stats->changed);
  put_count (json, ", \"other\": ", stats->other);
  put_count (json, ", \"empty\": ", stats->empty);
  put_count (json, ", \"emptied\": ", stats->emptied);
  if (stats->n_measures > 0)
    put_measures (json, stats);
  put_hits (json, ",\n     \"manual_rules\": [", stats, cw_recoder_get_manual (stats->recoder));
  if (corrections != NULL)
    {
      put_string (json, ",\n     \"corrections\": ",
                  cw_matcher_get_rules (corrections)->table->schema->origin);
      put_hits (json, ",\n     \"correction_rules\": [", stats, corrections);
    }
  put_string (json, ",\n     \"table\": ",
              external != NULL ? cw_matcher_get_rules (external)->table->schema->origin : NULL);
  put_hits (json, ",\n     \"table_rules\": [", stats, external);
  put_unmatched (json, stats);
}

static void
put_full_field (GString *json, gconstpointer stats)
{
  put_field (json, stats);
  g_autofree char *digests = cw_field_stats_dup_digests (stats);
  if (digests != NULL)
    put_string (json, ",\n     \"value_digests\": ", digests);
}

static void
put_input (GString *json, gconstpointer item)
{
  const CwInputStats *stats = item;
  put_string (json, "\"node\": ", stats->node);
  g_string_append (json, ", \"columns\": [");
  for (guint i = 0; stats->columns[i] != NULL; i++)
    put_string (json, i > 0 ? ", " : "", stats->columns[i]);
  g_string_append_c (json, ']');
}

static void
put_output (GString *json, gconstpointer item)
{
  const CwOutputStats *stats = item;
  put_string (json, "\"node\": ", stats->node);
  put_string (json, ", \"path\": ", stats->path);
  put_count (json, ", \"rows\": ", stats->rows);
}

static void
put_warning (GString *json, gconstpointer item)
{
  const GError *warning = item;
  const CwPlace *place = cw_error_get_place (warning);
  put_string (json, "\"level\": ", warning->code == CW_ERROR_NOTE ? "note" : "warning");
  put_string (json, ", \"node\": ", place->node);
  put_string (json, ", \"field\": ", place->field);
  put_string (json, ", \"message\": ", warning->message);
}

static void
put_objects (GString *json, const char *key, const GPtrArray *items,
             void (*put_members) (GString *json, gconstpointer item))
{
  g_string_append_printf (json, ",\n  \"%s\": [", key);
  for (guint i = 0; i < items->len; i++)
    {
      start_item (json, i, 2);
      g_string_append_c (json, '{');
      put_members (json, items->pdata[i]);
      g_string_append_c (json, '}');
    }
  g_string_append_c (json, ']');
}

char *
cw_report_to_json (const CwReport *report)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  GString *json = g_string_new (NULL);
  put_count (json, "{\n  \"rows_read\": ", report->rows_read);
  put_count (json, ",\n  \"rows_written\": ", report->rows_written);
  put_count (json, ",\n  \"cells_changed\": ", report->cells_changed);
  g_string_append_printf (json, ",\n  \"seconds\": %s",
                          g_ascii_formatd (seconds, sizeof seconds, "%.3f", report->seconds));
  if (report->is_full)
    put_objects (json, "inputs", report->inputs, put_input);
  put_objects (json, "outputs", report->outputs, put_output);
  put_objects (json, "warnings", report->warnings, put_warning);
  put_objects (json, "fields", report->fields, report->is_full ? put_full_field : put_field);
  g_string_append (json, "\n}\n");
  return g_string_free (json, FALSE);
}
