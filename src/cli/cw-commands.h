#pragma once

#include "cw-arguments.h"
#include "cw-messages.h"
#include "project/cw-project.h"

CwExit cw_run_command (CwProject *project, const CwArguments *arguments);
CwExit cw_suggest_command (CwProject *project, const CwArguments *arguments);
CwExit cw_group_command (CwProject *project, const CwArguments *arguments);
