#pragma once

#include <gtk/gtk.h>

#include "project/cw-project.h"

/* Has @label name what a run of @project will write, and the Run @button list it with its place. */
void cw_run_label_show (GtkLabel *label, GtkWidget *button, CwProject *project);
