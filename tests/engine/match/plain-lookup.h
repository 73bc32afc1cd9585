/* Keys, codebooks, corrections, loose comparison, lists and several rules, as plain loops. */

#pragma once

#include "plain-match.h"

typedef struct
{
  PlainRow rule;
  const char *field; /* with the blanks of a codebook filled in */
  const char *keys[2], *same_as, *info;
} LookupRow;

typedef struct
{
  const LookupRow *rows; /* manual rules, the table, corrections: as rules are numbered */
  int n_manual, n_table, n_corrections;
  CwValueType type;
  gboolean has_new_values; /* the table; the others always have */
  const CwFieldOptions *options;
} LookupField;

/* The second key is an integer. */
typedef struct
{
  const char *cell, *keys[2], *day;
} LookupRecord;

typedef struct
{
  char *value, *info;
  gboolean matched, stops, clashes;
  GArray *hits;         /* (element-type int) */
  GPtrArray *unmatched; /* (element-type utf8) */
} LookupResult;

/* For a field called q1. */
void plain_look_up (const LookupField *field, const LookupRecord *record, LookupResult *result);
void lookup_result_clear (LookupResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LookupResult, lookup_result_clear)
