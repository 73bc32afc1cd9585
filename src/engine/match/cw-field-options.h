#pragma once

#include "table/cw-types.h"

typedef enum
{
  CW_METHOD_NONE,
  CW_METHOD_MANUAL,
  CW_METHOD_TABLE,
} CwMethod;
typedef enum
{
  CW_MATCH_VALUE,
  CW_MATCH_WORDS,
  CW_MATCH_RANGE,
  CW_MATCH_CONTAINS,
  CW_MATCH_CONDITIONS,
} CwMatch;
typedef enum
{
  CW_SEVERAL_FIRST,
  CW_SEVERAL_JOIN,
  CW_SEVERAL_STOP,
  CW_SEVERAL_LARGEST,
  CW_SEVERAL_SPLIT,
} CwSeveral;
typedef enum
{
  CW_SCOPE_ANYWHERE,
  CW_SCOPE_START,
  CW_SCOPE_END,
} CwScope;
typedef enum
{
  CW_OTHER_KEEP,
  CW_OTHER_EMPTY,
  CW_OTHER_VALUE,
  CW_OTHER_REGEX,
  CW_OTHER_STOP,
} CwOther;
typedef enum
{
  CW_UNREADABLE_STOP,
  CW_UNREADABLE_OTHER,
} CwUnreadable;
typedef enum
{
  CW_OUTPUT_REPLACE,
  CW_OUTPUT_ADD,
} CwOutput;

#define CW_DEFAULT_JOIN_WITH ";"
#define CW_DEFAULT_DECIMALS 2
#define CW_DEFAULT_DELIMITERS ",;:()/\""

/* A field's keys in the project file, but for its rules. A string that is unset is NULL. */
typedef struct
{
  char *name;
  CwMethod method;
  guint table;       /* from 1; 0 where none is chosen */
  guint corrections; /* a second port, numbered like table */
  GVariant
      *keys; /* (nullable): a name map from key and tested columns of the table to the data's */
  gboolean rules_first;
  CwMatch match;
  gboolean case_sensitive;
  gboolean trim;
  gboolean ignore_accents;
  gboolean ignore_punctuation;
  gboolean literal;
  char *separator;
  CwSeveral several;
  char *join_with;    /* unset: CW_DEFAULT_JOIN_WITH */
  gboolean normalize; /* shares are weights, with any positive sum */
  int decimals;       /* to which a split works out the parts of a measure */
  char *precision;
  gboolean in_place;
  CwScope scope;
  char *delimiters;
  gboolean whole_words;
  char *replace_with;
  gboolean exclude_high;
  gboolean ignore_units;
  char *date_field;
  char *as_of;
  CwOther other;
  char *other_value;
  gboolean keep_empty;
  CwUnreadable unreadable;
  CwValueType new_type;
  CwOutput output;
  char *output_name;
  gboolean flag;
} CwFieldOptions;
