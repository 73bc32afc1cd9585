#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A library that few runs need is loaded when one does. Linking libpq and ICU would add 8 ms to
 * every start, which is 3% of a run on two million rows.
 *
 * List its functions in a macro that takes a macro. CW_LATE_POINTER makes the members of a struct
 * of that list, and CW_LATE_NAME the names to fill it with. */
#define CW_LATE_POINTER(function) __typeof__ (function) *(function);
#define CW_LATE_NAME(function) G_STRINGIFY (function),

/* Fills the struct @functions, unless that is done. Any thread may call it.
 * @names: (array zero-terminated=1) */
gboolean cw_late_library_load (const char *file, const char *const *names, gpointer functions,
                               GError **error);

G_END_DECLS
