#pragma once

#include "table/cw-arena.h"

/* What a number format means for a cell's text. */
typedef enum
{
  CW_SHOWN_AS_NUMBER,
  CW_SHOWN_AS_TEXT, /* "@": a number that is typed there becomes text */
  CW_SHOWN_AS_DATE,
  CW_SHOWN_AS_TIME,
  CW_SHOWN_AS_DURATION, /* hours go past 24 */
} CwShownAs;

/* A currency's sign or code, as a number's format shows it; empty for none. */
typedef struct
{
  char sign[8];
} CwCurrency;

/* Leaves @currency as it is for a @sign that is too long, or that a format's code cannot hold. */
void cw_currency_set (CwCurrency *currency, CwText sign);

typedef struct
{
  guint8 shown_as;
  guint8 n_zeros;      /* of a format such as 00000 */
  guint8 milliseconds; /* whether it shows parts of a second */
  CwCurrency currency;
} CwNumberFormat;

CwNumberFormat cw_number_format_parse (const char *code);
CwNumberFormat cw_number_format_get_built_in (guint32 id);

/* The format of each cell style, from its guint32 in @ids. @own_formats maps ids to formats.
 * Returns: (transfer full) (element-type CwNumberFormat) */
GArray *cw_number_formats_find (const GArray *ids, GHashTable *own_formats);

static inline CwNumberFormat
cw_number_formats_get (const GArray *styles, guint32 style)
{
  return style < styles->len ? g_array_index (styles, CwNumberFormat, style)
                             : (CwNumberFormat){ 0 };
}

static inline gboolean
cw_number_format_is_temporal (CwNumberFormat format)
{
  return format.shown_as >= CW_SHOWN_AS_DATE;
}

/* The Julian day, as GDate counts them, of a spreadsheet's day 0. Before March 1900 the usual
 * system is a day out, since it has a 29 February 1900. */
static inline guint32
cw_day_zero (gboolean from_1904)
{
  return from_1904 ? 695056 : 693594;
}

/* Each gives the text of a stored value: @stored itself, or text in @arena. FALSE where @stored is
 * not what it should be. */
gboolean cw_number_to_text (CwText stored, CwNumberFormat format, gboolean from_1904,
                            CwArena *arena, CwText *text);
gboolean cw_iso_date_to_text (CwText stored, CwArena *arena, CwText *text);
gboolean cw_iso_duration_to_text (CwText stored, CwArena *arena, CwText *text);

/* The text that cw_number_to_text() gives for the digits of @number. */
CwText cw_double_to_text (double number, CwNumberFormat format, gboolean from_1904, CwArena *arena);
