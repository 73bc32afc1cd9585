#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* How a program ends at Ctrl+C, SIGTERM, SIGHUP or a broken pipe. It cancels its work and gives
 * that a moment to clear up, removes the leftovers of work that is stuck, and dies of the signal.
 */

/* For main(). Without it the other calls have no effect. A signal that is ignored stays so. */
void cw_shutdown_watch (void);

/* Around work that a signal is to cancel. Once one has come, the second call never returns. */
void cw_shutdown_begin_work (GCancellable *cancellable);
void cw_shutdown_end_work (GCancellable *cancellable);

/* While one of these lives, a signal neither cancels nor ends anything. They nest. */
typedef void CwShutdownHold;
CwShutdownHold *cw_shutdown_hold (void);
void cw_shutdown_release (CwShutdownHold *hold);

/* A file or an empty folder that is not to outlast the program. Make and add it in one hold. */
void cw_shutdown_add_leftover (const char *path);
void cw_shutdown_forget_leftover (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwShutdownHold, cw_shutdown_release)

G_END_DECLS
