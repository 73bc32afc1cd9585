/* For formats that are only read: runs a file through to result.csv. */

#pragma once

#include "sandbox.h"

/* @keys are more keys of the read node, each after a comma.
 * Returns: (nullable): the result */
static inline const char *
convert (Sandbox *box, const char *name, const char *keys, const char *fields, GError **error)
{
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'data', 'type': 'read', 'path': '%s'%s},"
                       "{'id': 'recode', 'type': 'replace', 'input': 'data', 'fields': [%s]},"
                       "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
                       name, keys, fields);
  g_autoptr (CwReport) report = sandbox_run (box, nodes, error);
  return *error == NULL ? sandbox_read (box, "result.csv", NULL) : NULL;
}

static inline void
assert_reads (Sandbox *box, const char *name, const char *keys, const char *expected)
{
  g_autoptr (GError) error = NULL;
  const char *result = convert (box, name, keys, "", &error);
  g_assert_no_error (error);
  g_assert_cmpstr (result, ==, expected);
}

static inline void
assert_refused (Sandbox *box, const char *name, const char *keys, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (convert (box, name, keys, "", &error));
  assert_mentions (error->message, words);
}

static inline void
write_gzip (Sandbox *box, const char *name, const char *bytes, gsize len)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autofree char *packed = g_malloc (len + 1024);
  gsize n_read, n_written;
  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), bytes, len, packed, len + 1024,
                                        G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  sandbox_write (box, name, packed, (gssize) n_written);
}

/* Reads @bytes, which fit in a pipe, from one. */
static inline void
assert_reads_pipe (Sandbox *box, const char *bytes, gsize len, const char *keys,
                   const char *expected)
{
  int ends[2];
  g_assert_no_errno (pipe (ends));
  g_assert_cmpint (write (ends[1], bytes, len), ==, len);
  close (ends[1]);
  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  assert_reads (box, path, keys, expected);
  close (ends[0]);
}
