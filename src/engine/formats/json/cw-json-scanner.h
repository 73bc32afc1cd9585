#pragma once

#include "io/bytes/cw-input.h"
#include "table/cw-text.h"

/* Reads JSON of any size, one token at a time. json-glib would hold it all, and respell numbers. */

/* A token is one of these, or else its own character: { } [ ] : or a comma. */
enum
{
  CW_JSON_END = 256,
  CW_JSON_STRING,
  CW_JSON_LITERAL, /* a number, true or false */
  CW_JSON_NULL,
  CW_JSON_FAULT, /* the scanner has an error, and stays here */
};

typedef struct
{
  guint64 offset; /* in the decoded text */
  guint64 line;
} CwJsonPlace;

#define CW_JSON_START ((CwJsonPlace){ 0, 1 })

typedef struct
{
  CwInput *input;
  const char *encoding;      /* for messages */
  GCancellable *cancellable; /* (nullable) */
  GError *error;

  int token;
  CwJsonPlace place; /* where the token starts */

  /*< private >*/
  GString *buffer;
  guint64 buffer_offset;
  gsize at;
  gboolean drained;
  guint depth;
  CwText text;
  gboolean is_text; /* no escape in it stands for a NUL or for half a character */
  GString *unescaped;
  GString *copy; /* of the array or object that is being passed, while @copies */
  gboolean copies;
} CwJsonScanner;

/* Takes over @input, which must be rewindable. */
void cw_json_scanner_init (CwJsonScanner *self, CwInput *input, const char *encoding);
void cw_json_scanner_clear (CwJsonScanner *self);

/* Forgets any error, and goes to the token at @place. */
void cw_json_go_to (CwJsonScanner *self, CwJsonPlace place);
void cw_json_advance (CwJsonScanner *self);

/* Keeps the first error. @format takes the file's name and the token's line. Returns FALSE. */
gboolean cw_json_fail (CwJsonScanner *self, int code, const char *format);

/* Fails because the token does not belong here. */
gboolean cw_json_refuse_token (CwJsonScanner *self);

/* Loops over an array or an object: call with @first on its opening bracket, and then after each
 * value. Returns TRUE on the next value, and FALSE past the closing bracket or with an error.
 * The member's name is added to the (nullable) @name. */
gboolean cw_json_next_item (CwJsonScanner *self, gboolean first);
gboolean cw_json_next_member (CwJsonScanner *self, gboolean first, GString *name);

/* Passes one value. */
void cw_json_skip (CwJsonScanner *self);

/* The same, and gives it as a cell: a string's text, nothing for null, and the rest as written.
 * Returns: text that lasts until the next such call */
CwText cw_json_take_cell (CwJsonScanner *self);
