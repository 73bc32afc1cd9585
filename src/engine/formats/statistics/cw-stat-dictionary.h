#pragma once

#include "formats/statistics/cw-stat-file.h"
#include "table/cw-types.h"

typedef struct
{
  const char *text; /* (nullable): the code, unless it is a number */
  double number;
  const char *label;
} CwStatLabel;

typedef struct
{
  const char *name;
  CwValueType type;
  CwStatMeaning meaning;
  GArray *labels; /* (element-type CwStatLabel): may be shared with other columns */

  /* What SPSS is told to take for missing, among dates or times. A single code is a range too. */
  guint n_missing;
  struct
  {
    double low, high;
  } missing[3];
} CwStatColumn;

/* What a statistics file says about its columns. */
typedef struct
{
  GArray *columns; /* (element-type CwStatColumn) */
  CwStatFile *file;

  /*< private >*/
  GHashTable *label_sets;
  GHashTable *sets_with_tags;
  GStringChunk *strings;
} CwStatDictionary;

CwStatDictionary *cw_stat_dictionary_read (CwStatFile *file, GError **error);
void cw_stat_dictionary_free (CwStatDictionary *self);

/* No number has a tagged missing value such as .a, so this makes text of the columns that have one
 * in their first rows. It looks at the same rows for a preview as for a run. */
void cw_stat_dictionary_find_tags (CwStatDictionary *self);

static inline CwStatColumn *
cw_stat_dictionary_get (const CwStatDictionary *self, guint column)
{
  return &g_array_index (self->columns, CwStatColumn, column);
}

/* As cw_stat_spell(), but a code for a missing date or time stays a number. */
CwText cw_stat_dictionary_spell (const CwStatDictionary *self, guint column, double number,
                                 char decimal, CwArena *arena);

/* Returns: (nullable): the text of @value, which may be in @tag; NULL for a number */
const char *cw_stat_value_get_text (readstat_value_t value, char tag[3]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwStatDictionary, cw_stat_dictionary_free)
