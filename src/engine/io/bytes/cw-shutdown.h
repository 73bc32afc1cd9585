#pragma once

#include <gio/gio.h>

/* How a program ends at Ctrl+C, SIGTERM, SIGHUP or a broken pipe. It cancels its work and gives
 * that a moment to clear up, removes the leftovers of work that is stuck, and dies of the signal.
 */

/* For main(). Without it the other calls have no effect. A signal that is ignored stays so. */
void cw_shutdown_watch (void);

/* Call these before and after work that a signal should cancel. After a signal, the second never
 * returns. */
void cw_shutdown_begin_work (GCancellable *cancellable);
void cw_shutdown_end_work (GCancellable *cancellable);

/* A hold delays the effect of signals until it is released. Holds nest. */
typedef void CwShutdownHold;
CwShutdownHold *cw_shutdown_hold (void);
void cw_shutdown_release (CwShutdownHold *hold);

/* A file or empty folder to remove if a signal ends the program. Create and add it under one hold,
 * so that no signal comes in between. */
void cw_shutdown_add_leftover (const char *path);
void cw_shutdown_forget_leftover (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwShutdownHold, cw_shutdown_release)
