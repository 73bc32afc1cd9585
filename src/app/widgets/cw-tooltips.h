#pragma once

/* Call once. GTK 4.8 lets a tooltip's delay run out on a popover that has lost its surface, and
 * then logs a critical. This stops such a delay. */
void cw_tooltips_follow_popovers (void);
