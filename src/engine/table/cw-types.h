#pragma once

#include <glib.h>

typedef enum
{
  CW_VALUE_UNSET = -1, /* only as a field's new_type */
  CW_VALUE_TEXT,
  CW_VALUE_INTEGER,
  CW_VALUE_REAL,
  CW_VALUE_DATE,
  CW_VALUE_BOOLEAN,
  CW_VALUE_TIME,
} CwValueType;

typedef enum
{
  CW_DATE_ORDER_NONE,
  CW_DATE_ORDER_DMY,
  CW_DATE_ORDER_MDY,
  CW_DATE_ORDER_YMD,
} CwDateOrder;

typedef struct _CwLanguage CwLanguage;

/* How a file spells its numbers and dates. */
typedef struct
{
  char decimal;
  gunichar thousands; /* 0 for none */
  CwDateOrder date_order;
  int first_year; /* what two-digit years count from; 0 for none */
  gboolean serial_dates;
  const CwLanguage *language; /* (nullable): of month names besides English; never freed */
  gboolean from_1904;         /* day numbers count from 1904, as in some workbooks */
  gboolean omits_midnight;    /* from a date with a time, as a workbook's cells do */
} CwNotation;

/* The notation of the project file, and so of manual rules. */
#define CW_NOTATION_PLAIN ((CwNotation){ '.', 0, CW_DATE_ORDER_NONE })
