#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Messages name the way out by a key of the project file, or a key's value, in quotes. A program
 * that shows controls instead of keys gives their labels here, once, before it starts a thread.
 * @labels: (transfer full) (element-type utf8 utf8): by “key”, or by “key.value” */
void cw_key_labels_set (GHashTable *labels);

/* Returns: (transfer none): the label for @key, or else @key */
const char *cw_key_label (const char *key);

/* Returns: (transfer none): the label for @value of @key, or else @value */
const char *cw_key_value_label (const char *key, const char *value);

/* Works on the format and not on the message, so that users' text is never taken for a key.
 * Returns: (transfer none): @format with labels for its quoted keys */
const char *cw_with_labels (const char *format) G_GNUC_FORMAT (1);

G_END_DECLS
