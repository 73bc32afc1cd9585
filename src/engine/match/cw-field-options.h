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
typedef enum
{
  CW_CASE_KEEP,
  CW_CASE_UPPER,
  CW_CASE_LOWER,
  CW_CASE_TITLE,
} CwLetterCase;

#define CW_DEFAULT_JOIN_WITH ";"
#define CW_DEFAULT_DECIMALS 2
#define CW_DEFAULT_DELIMITERS ",;:()/\""

/* A field's keys in the project file, but for its rules. A string that is unset is NULL. */
typedef struct
{
  char *name;
  GVariant *also; /* (nullable): "as", the further columns of a set */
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
  gboolean tidy_spaces;
  CwLetterCase letter_case;
  int pad_zeros; /* a number of digits; no padding below 1 */
  CwUnreadable unreadable;
  CwValueType new_type;
  CwOutput output;
  char *output_name;
  gboolean flag;
} CwFieldOptions;

/* A field with more than one column is a set. */
static inline guint
cw_field_count_columns (const CwFieldOptions *options)
{
  return 1 + (options->also != NULL ? (guint) g_variant_n_children (options->also) : 0);
}

/* Returns: (transfer none): the field's own name for 0, and then those of "also" */
static inline const char *
cw_field_name_column (const CwFieldOptions *options, guint index)
{
  const char *name = options->name;
  if (index > 0)
    g_variant_get_child (options->also, index - 1, "&s", &name);
  return name;
}

/* The options of one column of a set, as if it were a field by itself. They borrow from @options.
 */
static inline CwFieldOptions
cw_field_for_column (const CwFieldOptions *options, guint index)
{
  CwFieldOptions own = *options;
  own.name = (char *) cw_field_name_column (options, index);
  own.also = NULL;
  return own;
}

static inline gboolean
cw_field_tidies (const CwFieldOptions *options)
{
  return options->tidy_spaces || options->letter_case != CW_CASE_KEEP || options->pad_zeros > 0;
}
