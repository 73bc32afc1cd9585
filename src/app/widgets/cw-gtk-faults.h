#pragma once

/* Works around the faults of GTK that could strike in any window. Call before the first opens. */
void cw_gtk_faults_mend (void);
