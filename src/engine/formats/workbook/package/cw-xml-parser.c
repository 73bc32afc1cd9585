#include "formats/workbook/package/cw-xml-parser.h"

typedef struct
{
  CwXmlParser *owner;
  gsize size;
} Allocation;

/* expat's allocator takes no argument that would say whose memory it is. A handler may run another
 * parser, so each call puts back the one before. */
static _Thread_local CwXmlParser *working;

static void *
realloc_cb (void *memory, size_t size)
{
  Allocation *allocation = memory != NULL ? (Allocation *) memory - 1 : NULL;
  Allocation before = allocation != NULL ? *allocation : (Allocation){ working, 0 };
  if (size > CW_XML_PARSER_BYTES - (before.owner->allocated - before.size))
    return NULL;
  before.owner->allocated += size - before.size;
  allocation = g_realloc (allocation, sizeof *allocation + size);
  *allocation = (Allocation){ before.owner, size };
  return allocation + 1;
}

static void *
malloc_cb (size_t size)
{
  return realloc_cb (NULL, size);
}

static void
free_cb (void *memory)
{
  if (memory == NULL)
    return;
  Allocation *allocation = (Allocation *) memory - 1;
  allocation->owner->allocated -= allocation->size;
  g_free (allocation);
}

void
cw_xml_parser_init (CwXmlParser *parser)
{
  static const XML_Memory_Handling_Suite memory = { malloc_cb, realloc_cb, free_cb };
  CwXmlParser *outer = working;
  working = parser;
  parser->allocated = 0;
  parser->expat = XML_ParserCreate_MM ("UTF-8", &memory, NULL);
  working = outer;
}

enum XML_Status
cw_xml_parser_feed (CwXmlParser *parser, const char *bytes, gsize len, gboolean last)
{
  CwXmlParser *outer = working;
  working = parser;
  enum XML_Status status = bytes != NULL ? XML_Parse (parser->expat, bytes, (int) len, (int) last)
                                         : XML_ResumeParser (parser->expat);
  working = outer;
  return status;
}
