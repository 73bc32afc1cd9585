#pragma once

#include <expat.h>
#include <glib.h>

/* What expat may allocate for one part: it keeps a whole tag, and every name that it has met. */
#define CW_XML_PARSER_BYTES ((gsize) 16 * 1024 * 1024)

/* An expat parser for UTF-8 that runs out of memory at CW_XML_PARSER_BYTES. It must not move. */
typedef struct
{
  XML_Parser expat;
  gsize allocated;
} CwXmlParser;

void cw_xml_parser_init (CwXmlParser *parser);

/* With NULL for @bytes, goes on after a pause. */
enum XML_Status cw_xml_parser_feed (CwXmlParser *parser, const char *bytes, gsize len,
                                    gboolean last);
