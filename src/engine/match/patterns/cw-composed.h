#pragma once

#include "table/cw-text.h"

/* Patterns search a text in NFC, but what they do not replace must stay as it was written. This
 * walks both forms from left to right. Both need CW_TEXT_SLACK. */
typedef struct
{
  CwText written, composed;

  /* The latest letter as written, where the next starts, and its place in the composed text. */
  CwText letter;
  gsize written_at;
  gsize letter_start, letter_end;
} CwComposed;

/* Appends the written text for the bytes of the composed one from @start to @end, which lie past
 * those of earlier calls. Of a letter that a match has cut it appends the composed part. */
void cw_composed_append_written (CwComposed *self, gsize start, gsize end, GString *out);
