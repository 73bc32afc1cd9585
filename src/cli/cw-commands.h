#pragma once

#include "cw-arguments.h"
#include "cw-messages.h"
#include "project/cw-project.h"

CwExit cw_run_command (CwProject *project, const CwArguments *arguments);

/* "suggest" or "group". */
CwExit cw_field_command (CwProject *project, const CwArguments *arguments);
