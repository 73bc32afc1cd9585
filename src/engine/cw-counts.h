#pragma once

#include <glib.h>

/* As g_strdup_printf(), but a count in the form %'u has thousands marks in any locale. The C
 * library gives it none where the locale has none, as in C.UTF-8. */
char *cw_counts_printf (const char *format, ...) G_GNUC_PRINTF (1, 2);
char *cw_counts_vprintf (const char *format, va_list args) G_GNUC_PRINTF (1, 0);
void cw_counts_append (GString *string, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Ends a @list of names within a sentence by saying that @n are left out, if any are. */
void cw_counts_append_more (GString *list, guint n);

/* Returns: (transfer none): the locale's mark, or else one that is not its decimal mark */
const char *cw_get_thousands_mark (void);
