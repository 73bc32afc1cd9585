#pragma once

#include "document/cw-app-folders.h"
#include "document/cw-file-names.h"
