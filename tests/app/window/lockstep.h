/* Takes timing out of a test, so that the same input does the same on any machine. The clock moves
 * only when told to, workers run one at a time and only when told to, and no file is watched.
 * The program must be linked with --wrap for the functions that lockstep.c names. */

#pragma once

#include <gtk/gtk.h>

/* Until this call, and again after lockstep_end(), time passes and workers start by themselves. */
void lockstep_begin (void);
void lockstep_end (void);

/* Moves the clock, and returns when the main loop and the X server have nothing left to do. */
void lockstep_pass (guint milliseconds);

/* Runs the waiting workers in order, and those that their results start. */
void lockstep_work (void);
