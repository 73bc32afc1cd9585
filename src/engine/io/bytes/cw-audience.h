#pragma once

#include <glib.h>
#include <sys/types.h>

typedef enum
{
  CW_REACH_ANYONE,
  CW_REACH_GROUP,
  CW_REACH_OWNER,
} CwReach;

/* The people who may read all of some inputs, and who therefore may read what is made from them.
 * Zeroed memory stands for no input yet. */
typedef struct
{
  CwReach reach;
  gid_t group;     /* with CW_REACH_GROUP */
  guint list_hash; /* likewise, of the access list that goes with it */
} CwAudience;

#define CW_AUDIENCE_ANYONE ((CwAudience){ CW_REACH_ANYONE })
#define CW_AUDIENCE_OWNER ((CwAudience){ CW_REACH_OWNER })

/* Removes those who may not read the file or folder at @path. "-" is standard input. A pipe removes
 * nobody. A server's address removes everybody but the user. */
void cw_audience_narrow (CwAudience *audience, const char *path);

/* As open(), with @flags that make a new file, and mkdir(). The umask applies too. */
int cw_audience_create_file (CwAudience audience, const char *path, int flags);
int cw_audience_create_folder (CwAudience audience, const char *path);
