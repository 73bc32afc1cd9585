#pragma once

#include "table/cw-types.h"

/* Keys of read and write nodes that apply only to some formats. A format lists the groups that it
 * uses, and a key those that it belongs to. */
typedef enum
{
  CW_KEYS_FILE = 1 << 0,     /* a file that is no database */
  CW_KEYS_TEXT = 1 << 1,     /* has an encoding */
  CW_KEYS_CSV = 1 << 2,      /* has delimiters and quotes */
  CW_KEYS_LINES = 1 << 3,    /* may have a header, and lines above and below its records */
  CW_KEYS_SHEETS = 1 << 4,   /* holds several sheets */
  CW_KEYS_DATABASE = 1 << 5, /* holds several tables */
  CW_KEYS_SERVER = 1 << 6,
  CW_KEYS_FOLDER = 1 << 7, /* goes with the groups of the folder's files */
  CW_KEYS_WIDTHS = 1 << 8, /* is cut by widths */
} CwKeyGroups;

typedef enum
{
  CW_BLANK_ROWS_DROP,
  CW_BLANK_ROWS_KEEP,
} CwBlankRows;

typedef enum
{
  CW_SHORT_ROWS_CHECK,
  CW_SHORT_ROWS_PAD,
} CwShortRows;

typedef enum
{
  CW_ESCAPE_QUOTE,
  CW_ESCAPE_BACKSLASH,
} CwEscape;

typedef enum
{
  CW_WRITE_MODE_CREATE,
  CW_WRITE_MODE_REPLACE,
  CW_WRITE_MODE_APPEND,
} CwWriteMode;

typedef enum
{
  CW_BOM_AS_READ,
  CW_BOM_YES,
  CW_BOM_NO,
} CwBom;

/* Which cells get a ' where a spreadsheet would run them. */
typedef enum
{
  CW_PROTECT_WRITTEN, /* those that are not copied from a text file */
  CW_PROTECT_ALL,
  CW_PROTECT_NONE,
} CwProtect;

#define CW_DEFAULT_PATTERN "*.csv"

/* A read node's keys, but for its types. A string that is unset is NULL. */
typedef struct
{
  char *path;
  char *format;    /* a format's name; unset: found from the path */
  char *encoding;  /* unset: UTF-8 */
  char *delimiter; /* unset: found; "": one column */
  char *widths;    /* see cw-widths.h */
  gboolean quotes;
  gboolean header;
  int skip;      /* -1: found */
  char *decimal; /* unset: "." */
  char *thousands;
  CwDateOrder date_order;
  int first_year; /* 0: two-digit years are unreadable */
  gboolean serial_dates;
  char *language;

  int under_header;
  int footer; /* -1: unset, so the last lines are in doubt */
  char *under_header_starts;
  char *footer_starts;
  char *comment;
  CwBlankRows blank_rows;
  CwShortRows short_rows;
  CwEscape escape;

  char *sheet;
  char *pattern; /* unset: CW_DEFAULT_PATTERN */
  char *source_column;
  char *schema;
  char *table;
  char *query;
} CwReadOptions;

#define CW_READ_OPTIONS_DEFAULT                                                                    \
  ((CwReadOptions){ .quotes = TRUE, .header = TRUE, .skip = -1, .footer = -1 })

/* The most records that the footer has. */
static inline guint
cw_read_options_get_footer (const CwReadOptions *options)
{
  return options->footer >= 0 ? options->footer : options->footer_starts != NULL;
}

/* A write node's keys. What is unset is as read. */
typedef struct
{
  char *path;
  char *format; /* a format's name; unset: found from the path */
  char *encoding;
  CwBom bom;
  char *delimiter;
  CwProtect protect_formulas;
  gboolean
      allow_old_values; /* a workbook's comments, formulas and the like may name replaced values */
  char *name;           /* of each output in the folder at path */
  char *schema;
  char *table;
  CwWriteMode mode;
} CwWriteOptions;

/* What a file turned out to be. */
typedef struct
{
  gboolean ccr;   /* CC Records */
  char delimiter; /* 0 for one column */
  gboolean quotes;
  gboolean header;
  gboolean bom;
  guint skip;
  const char *newline; /* static */
  gboolean backslash;  /* escapes a quote */
} CwDialect;
