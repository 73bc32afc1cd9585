#pragma once

#include "table/cw-text.h"

G_BEGIN_DECLS

/* The start of the first cell that showed something; empty until one does. */
typedef struct
{
  char text[64];
} CwWitness;

/* What cells have shown that may deserve a warning once all are seen. Zeroed memory has none. */
typedef struct
{
  gunichar currencies[2];
  CwWitness with_currency[2];
  CwWitness without_percent; /* above 1, against rules with a percent sign */

  /* In a text field whose bounds are all numbers, or all dates. */
  gboolean some_are_text;
  CwWitness misplaced;    /* it would fall under another rule, or none, if read like the bounds */
  CwWitness not_prefixed; /* the rules are uneven prefixes of digits, and it is no longer number */
} CwCellNotes;

static inline gboolean
cw_witness_is_set (const CwWitness *witness)
{
  return witness->text[0] != '\0';
}

/* Does nothing once it is set. */
void cw_witness_set (CwWitness *witness, CwText cell);

void cw_cell_notes_add_currency (CwCellNotes *notes, gunichar sign, CwText cell);
void cw_cell_notes_merge (CwCellNotes *notes, const CwCellNotes *later);

/* Returns: (transfer full): the warnings, which do not name the field */
GStrv cw_cell_notes_describe (const CwCellNotes *notes);

G_END_DECLS
