#pragma once

#include "setup/standard/cw-standard-table.h"

typedef enum
{
  CW_COMMAND_RUN,
  CW_COMMAND_CHECK,
  CW_COMMAND_SUGGEST,
  CW_COMMAND_GROUP,
  CW_COMMAND_COLUMNS,
  CW_COMMAND_TABLE,
  CW_COMMAND_VERSION,
  CW_COMMAND_COMMON_KEYS,
} CwCommand;

typedef struct
{
  CwCommand command;
  char *project;
  GStrv settings; /* (nullable): each is NODE=PATH */
  char *report;
  gboolean full_report;
  char *changes;
  char *totals;
  char *summary;
  char *since;
  char *field;
  char *node;
  CwStandard standard;
  char *language;
  char *country;
  int threads;
  gboolean quiet;
} CwArguments;

/* Prints the help, and exits, where that is asked for. */
gboolean cw_arguments_parse (CwArguments *arguments, int argc, char **argv, GError **error);
void cw_arguments_clear (CwArguments *arguments);

/* Whether somebody is there to see progress. */
gboolean cw_arguments_are_watched (const CwArguments *arguments);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwArguments, cw_arguments_clear)
