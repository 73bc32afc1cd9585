#include "document/running/cw-data-mark.h"

#include "cw-limits.h"
#include "io/bytes/cw-file-stamp.h"

/* A digest is slower than a run, which must not wait for it. */
#define MOST_DIGESTED_BYTES (16 * CW_MIB)

#define BEFORE_DIGEST "#"

gboolean
cw_data_may_be_digested (CwReadNode *node)
{
  const CwReadOptions *options = cw_read_node_get_options (node);
  return options->path != NULL && options->table == NULL && options->query == NULL;
}

static char *
dup_digest (const GPtrArray *paths, const char *how)
{
  gint64 size = 0;
  for (guint i = 0; i < paths->len; i++)
    size += cw_file_stamp_get_for_path (paths->pdata[i]).size;
  if (size > (gint64) MOST_DIGESTED_BYTES)
    return NULL;

  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_checksum_update (sum, (const guchar *) how, -1);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *bytes = NULL;
      gsize len;
      if (!g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR) ||
          !g_file_get_contents (paths->pdata[i], &bytes, &len, NULL))
        return NULL;
      g_checksum_update (sum, (const guchar *) &len, sizeof len);
      g_checksum_update (sum, (const guchar *) bytes, (gssize) len);
    }
  return g_strdup (g_checksum_get_string (sum));
}

char *
cw_data_mark_new (const char *stamp, const GPtrArray *paths, const char *how)
{
  g_autofree char *digest = paths != NULL ? dup_digest (paths, how) : NULL;
  return g_strjoin (BEFORE_DIGEST, stamp, digest, NULL);
}

gboolean
cw_data_marks_agree (const char *a, const char *b)
{
  if (a == NULL || b == NULL)
    return FALSE;
  gsize end_a = strcspn (a, BEFORE_DIGEST), end_b = strcspn (b, BEFORE_DIGEST);
  if (a[end_a] != '\0' && b[end_b] != '\0')
    return g_str_equal (a + end_a, b + end_b);
  return end_a == end_b && memcmp (a, b, end_a) == 0;
}
