#include "run/cw-field-coverage.h"
#include "run/workbench/cw-baseline-private.h"

#define DIGEST_DIGITS 12

static void
field_free (gpointer data)
{
  CwBaselineField *field = data;
  g_free (field->node);
  g_free (field->name);
  g_hash_table_unref (field->values);
  g_clear_pointer (&field->digests, g_ref_string_release);
  g_free (field);
}

static GHashTable *
new_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

CwBaseline *
cw_baseline_new_empty (void)
{
  CwBaseline *baseline = g_atomic_rc_box_new (CwBaseline);
  *baseline =
      (CwBaseline){ -1, g_ptr_array_new_with_free_func ((GDestroyNotify) cw_input_stats_free),
                    g_ptr_array_new_with_free_func (field_free),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  return baseline;
}

CwBaselineField *
cw_baseline_add_field (CwBaseline *baseline, const char *name, CwBaselineField like)
{
  CwBaselineField *field = g_memdup2 (&like, sizeof like);
  field->node = g_strdup (like.node);
  field->name = g_strdup (name);
  field->values = like.values != NULL ? g_hash_table_ref (like.values) : new_set ();
  field->digests = like.digests != NULL ? g_ref_string_acquire (like.digests) : NULL;
  g_ptr_array_add (baseline->fields, field);
  return field;
}

static char *
join_keys (const CwValueCount *value, guint n_keys)
{
  GString *joined = g_string_new_len (value->value.data, (gssize) value->value.len);
  for (guint i = 0; i < n_keys; i++)
    g_string_append_len (g_string_append (joined, CW_KEY_MARK_TEXT), value->keys[i].data,
                         (gssize) value->keys[i].len);
  return g_string_free (joined, FALSE);
}

static void
add_unmatched (GHashTable *set, const CwFieldStats *stats)
{
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  for (guint i = 0; i < n; i++)
    g_hash_table_add (set, join_keys (&values[i], cw_recoder_get_n_keys (stats->recoder)));
}

static char *
dup_digest (const char *joined)
{
  char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, joined, -1);
  digest[DIGEST_DIGITS] = '\0';
  return digest;
}

/* Values that were counted with another number of keys cannot be compared. */
static char *
dup_digests_prefix (const CwFieldStats *stats)
{
  return g_strdup_printf ("%u:", cw_recoder_get_n_keys (stats->recoder));
}

char *
cw_field_stats_dup_digests (const CwFieldStats *stats)
{
  if (stats->values == NULL)
    return NULL;
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->values, &n);
  g_autofree char *prefix = dup_digests_prefix (stats);
  GString *digests = g_string_new (prefix);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *joined = join_keys (&values[i], cw_recoder_get_n_keys (stats->recoder));
      g_autofree char *digest = dup_digest (joined);
      g_string_append (digests, digest);
    }
  return g_string_free (digests, FALSE);
}

static CwBaseline *
new_with_inputs (gint64 rows_read, const GPtrArray *inputs)
{
  CwBaseline *baseline = cw_baseline_new_empty ();
  baseline->rows_read = rows_read;
  for (guint i = 0; i < inputs->len; i++)
    {
      const CwInputStats *input = inputs->pdata[i];
      g_ptr_array_add (baseline->inputs,
                       cw_input_stats_new (input->node, g_strdupv (input->columns)));
    }
  return baseline;
}

CwBaseline *
cw_baseline_new (const CwReport *report)
{
  CwBaseline *baseline = new_with_inputs ((gint64) report->rows_read, report->inputs);
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      g_autofree char *digests = cw_field_stats_dup_digests (stats);
      CwBaselineField *field = cw_baseline_add_field (
          baseline, stats->field,
          (CwBaselineField){ stats->node, .partial = cw_value_counts_is_partial (stats->unmatched),
                             .n_keys = cw_recoder_get_n_keys (stats->recoder) });
      field->digests = digests != NULL ? g_ref_string_new (digests) : NULL;
      add_unmatched (field->values, stats);
    }
  return baseline;
}

CwBaseline *
cw_baseline_with_alias (const CwBaseline *baseline, const char *from, const char *to)
{
  CwBaseline *copy = new_with_inputs (baseline->rows_read, baseline->inputs);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, baseline->renames);
  for (gpointer before, after; g_hash_table_iter_next (&iter, &before, &after);)
    g_hash_table_insert (copy->renames, g_strdup (before),
                         g_strdup (g_str_equal (after, from) ? to : after));
  g_hash_table_insert (copy->renames, g_strdup (from), g_strdup (to));
  for (guint i = 0; i < baseline->fields->len; i++)
    {
      const CwBaselineField *field = baseline->fields->pdata[i];
      if (!g_str_equal (field->name, to))
        cw_baseline_add_field (copy, field->name, *field);
      if (g_str_equal (field->name, from))
        cw_baseline_add_field (copy, to, *field);
    }
  return copy;
}

CwBaseline *
cw_baseline_ref (CwBaseline *baseline)
{
  return g_atomic_rc_box_acquire (baseline);
}

static void
baseline_clear (gpointer data)
{
  CwBaseline *baseline = data;
  g_ptr_array_unref (baseline->inputs);
  g_ptr_array_unref (baseline->fields);
  g_hash_table_unref (baseline->renames);
}

void
cw_baseline_unref (CwBaseline *baseline)
{
  g_atomic_rc_box_release_full (baseline, baseline_clear);
}

gint64
cw_baseline_get_rows_read (const CwBaseline *baseline)
{
  return baseline->rows_read;
}

static const CwBaselineField *
find_field (const CwBaseline *baseline, const char *node, const char *name)
{
  for (guint i = 0; baseline != NULL && i < baseline->fields->len; i++)
    {
      const CwBaselineField *field = baseline->fields->pdata[i];
      if (g_str_equal (field->node, node) && g_str_equal (field->name, name))
        return field;
    }
  return NULL;
}

CwNovelty
cw_baseline_judge (const CwBaseline *baseline, const char *node, const char *field,
                   const CwValueCount *value, guint n_keys)
{
  const CwBaselineField *earlier = find_field (baseline, node, field);
  if (earlier == NULL || (earlier->n_keys != n_keys && g_hash_table_size (earlier->values) > 0))
    return CW_NOVELTY_UNKNOWN;
  g_autofree char *joined = join_keys (value, n_keys);
  if (g_hash_table_contains (earlier->values, joined))
    return CW_NOVELTY_KNOWN;
  return earlier->partial ? CW_NOVELTY_UNKNOWN : CW_NOVELTY_NEW;
}

CwNovelty
cw_baseline_judge_unmatched (const CwBaseline *baseline, const CwFieldStats *stats,
                             const CwValueCount *value)
{
  return cw_field_stats_is_empty_value (stats, value->value) || cw_field_stats_only_tidies (stats)
             ? CW_NOVELTY_KNOWN
             : cw_baseline_judge (baseline, stats->node, stats->field, value,
                                  cw_recoder_get_n_keys (stats->recoder));
}

guint
cw_baseline_count_new (const CwBaseline *baseline, const CwFieldStats *stats)
{
  guint n = 0, count = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  for (guint i = 0; i < n; i++)
    count += cw_baseline_judge_unmatched (baseline, stats, &values[i]) == CW_NOVELTY_NEW;
  return count;
}

GArray *
cw_baseline_list_new_matched (const CwBaseline *baseline, const CwFieldStats *stats)
{
  const CwBaselineField *earlier = find_field (baseline, stats->node, stats->field);
  g_autofree char *prefix = dup_digests_prefix (stats);
  if (stats->values == NULL || earlier == NULL || earlier->digests == NULL ||
      !g_str_has_prefix (earlier->digests, prefix))
    return NULL;

  g_autoptr (GHashTable) known = new_set (), unmatched = new_set ();
  for (gsize at = strlen (prefix); at < g_ref_string_length (earlier->digests); at += DIGEST_DIGITS)
    g_hash_table_add (known, g_strndup (earlier->digests + at, DIGEST_DIGITS));
  add_unmatched (unmatched, stats);

  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->values, &n);
  GArray *fresh = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *joined = join_keys (&values[i], cw_recoder_get_n_keys (stats->recoder));
      g_autofree char *digest = dup_digest (joined);
      if (!g_hash_table_contains (known, digest) && !g_hash_table_contains (unmatched, joined) &&
          !cw_field_stats_is_empty_value (stats, values[i].value))
        g_array_append_val (fresh, values[i]);
    }
  return fresh;
}
