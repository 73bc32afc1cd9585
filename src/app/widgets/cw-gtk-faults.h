#pragma once

/* Works around the faults of GTK that could strike in any window. Call once, before the first. */
void cw_gtk_faults_mend (void);
