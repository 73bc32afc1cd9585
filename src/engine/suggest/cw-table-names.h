#pragma once

#include "match/cw-recoder.h"
#include "suggest/cw-name-columns.h"
#include "suggest/similar/cw-alphabets.h"
#include "suggest/similar/cw-name-index.h"
#include "suggest/similar/cw-number-map.h"

/* The distinct texts by which the rows of a field's table are known, numbered: first those that are
 * searched by their spelling, then Latin spellings of some of those, then the codes. Immutable. */
typedef struct
{
  CwRecoder *recoder;
  CwRuleTable *rules;
  CwColumnRole *roles; /* by column */
  CwNames *names;
  guint n_spelt;   /* where the Latin spellings start */
  guint n_indexed; /* where the codes start */
  CwAlphabets alphabets;

  /*< private >*/
  GArray *columns; /* (element-type guint): those that have names, in the order of their roles */
  guint32 *cell_names; /* by row, then by place in @columns */
  guint n_names;
  CwNumberMap latin_names;     /* by the name in another alphabet */
  CwNumberMap by_text;         /* by cw_text_hash() */
  CwNumberMap by_letters;      /* by cw_name_hash(): the values and the codes */
  CwNumberMap *rows_by_result; /* (nullable): made when it is first asked */
} CwTableNames;

/* They will be compared with texts in the @other_alphabets. Fails only when cancelled. */
CwTableNames *cw_table_names_new (CwRecoder *recoder, CwAlphabets other_alphabets,
                                  CwMonitor *monitor, GError **error);
void cw_table_names_free (CwTableNames *table);

/* Returns: the name that is @text, or else a value or a code with the letters of @name; or
 *   CW_NO_NUMBER. Either may be missing: an empty text, or NULL. @text needs CW_TEXT_SLACK. */
guint32 cw_table_names_find (const CwTableNames *table, CwText text, const CwName *name);

/* Returns: the name of the value in the first row whose new value is @result; or CW_NO_NUMBER */
guint32 cw_table_names_find_by_result (const CwTableNames *table, CwText result);

/* Whether two rows give the same new value and info. */
gboolean cw_table_names_rows_agree (const CwTableNames *table, guint a, guint b);

/* Where a name stands in the table. */
typedef struct
{
  guint32 name; /* as the cell spells it */
  guint32 row;
  guint16 column;
  guint16 value_column; /* its cell is what a same_as rule says to mean the row */
  gboolean shared;      /* another row has the name too */
} CwNamePlace;

/* The names in those rows that fit some keys. For one thread, unless it is for any keys. */
typedef struct _CwFittingNames CwFittingNames;

CwFittingNames *cw_fitting_names_new (const CwTableNames *table);
void cw_fitting_names_free (CwFittingNames *fitting);

/* @keys is (nullable) for any keys, and must last until the next call. It is quick where they are
 * the same as before. */
void cw_fitting_names_set_keys (CwFittingNames *fitting, const CwText *keys);

/* Returns: (nullable): the names to search among, or NULL for all */
const CwNameSubset *cw_fitting_names_get_subset (const CwFittingNames *fitting);

/* Returns FALSE where no fitting row has @name, which may be CW_NO_NUMBER. */
gboolean cw_fitting_names_locate (const CwFittingNames *fitting, guint32 name, CwNamePlace *place);

/* Moves @place on to a second row with its name. Returns FALSE where there is none that a rule
 * could lead to. */
gboolean cw_fitting_names_locate_second (const CwFittingNames *fitting, CwNamePlace *place);

/* Any order in which equal sets of @n keys stand together. */
int cw_compare_keys (const CwText *a, const CwText *b, guint n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTableNames, cw_table_names_free)
