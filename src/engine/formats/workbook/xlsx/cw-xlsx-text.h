#pragma once

#include "formats/workbook/package/cw-xml.h"
#include "table/cw-arena.h"

/* Gathers the text of a shared or an inline string from expat's events. */
typedef struct
{
  GString *text;
  gsize run;         /* where the run that is being gathered starts */
  gboolean in_run;   /* characters are gathered */
  gboolean in_guide; /* a reading guide, which is left out */
} CwRichText;

void cw_rich_text_start (CwRichText *rich, const char *name);
void cw_rich_text_end (CwRichText *rich, const char *name);
void cw_rich_text_add (CwRichText *rich, CwXml *xml, CwText text);

/* Returns: (transfer full): the attribute, with every _xHHHH_ decoded; empty where there is none */
char *cw_xlsx_text_read_attribute (const char **attributes, const char *name);

/* Appends @text with _xHHHH_ for what XML cannot hold, and for what would read as such. */
void cw_xlsx_text_encode (GString *out, CwText text);

/* Appends @text as the content of an element. With @encode it is a cell's text, and encoded too. */
void cw_xlsx_text_append (GString *out, CwText text, gboolean encode);

/* Returns: (transfer full): @text encoded, and escaped for an attribute's value */
char *cw_xlsx_text_spell_attribute (const char *text);

/* For scanners: reads characters up to a "<", as expat would give them and, with @decode, with
 * every _xHHHH_ decoded. @text is the bytes themselves, or in @arena.
 * Returns: (nullable): the "<"; NULL where the text is not plain enough, or does not end */
const char *cw_xlsx_text_scan (const char *at, gboolean decode, CwArena *arena, CwText *text);

/* Passes over @literal, if that is what stands at *@at. */
#define CW_SCAN(at, literal)                                                                       \
  (memcmp (at, literal, sizeof (literal) - 1) == 0 && ((at) += sizeof (literal) - 1, TRUE))

/* The same for a whole <t>. Returns: (nullable): its end */
static inline const char *
cw_xlsx_text_scan_element (const char *at, CwArena *arena, CwText *text)
{
  if (!CW_SCAN (at, "<t>") && !CW_SCAN (at, "<t xml:space=\"preserve\">"))
    return NULL;
  at = cw_xlsx_text_scan (at, TRUE, arena, text);
  return at != NULL && CW_SCAN (at, "</t>") ? at : NULL;
}
