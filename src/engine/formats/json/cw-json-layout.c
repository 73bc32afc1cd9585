#include "config.h"

#include "formats/json/cw-json-layout.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"

/* Even a preview searches this far, so that it finds what a run will in any small file. */
#define ALWAYS_SEARCHED_BYTES ((guint64) 256 * 1024)

/* A search through the top object for arrays of objects. Those nearest to the top count. */
typedef struct
{
  CwJsonScanner *scanner;
  guint64 enough_rows;
  gboolean has_enough;
  CwJsonPlace nested; /* of the first member that is no scalar; at line 0 for none */
  guint depth;        /* of the arrays found */
  guint n_arrays;
  CwJsonPlace start; /* of the first */
  char *names[2];    /* of the first two */
} Search;

static void
add_array (Search *search, guint depth, const GString *name, CwJsonPlace start)
{
  if (search->n_arrays == 0 || depth < search->depth)
    {
      search->n_arrays = 0;
      search->depth = depth;
      search->start = start;
    }
  if (depth > search->depth || search->n_arrays == G_N_ELEMENTS (search->names))
    return;
  g_free (search->names[search->n_arrays]);
  search->names[search->n_arrays++] = cw_text_excerpt ((CwText){ name->str, name->len });
}

static void
search_array (Search *search, guint depth, const GString *name)
{
  CwJsonScanner *scanner = search->scanner;
  CwJsonPlace start = scanner->place;
  gboolean has_objects = FALSE;
  for (guint64 n = 0; !search->has_enough && cw_json_next_item (scanner, n == 0); n++)
    {
      if (scanner->token == '{' && !has_objects)
        add_array (search, depth, name, start);
      has_objects |= scanner->token == '{';

      /* A deeper array may yet lose to a later one. */
      search->has_enough = has_objects && depth == 0 && search->enough_rows > 0 &&
                           n > search->enough_rows && scanner->place.offset > ALWAYS_SEARCHED_BYTES;
      cw_json_skip (scanner);
    }
}

static void
search_object (Search *search, guint depth)
{
  CwJsonScanner *scanner = search->scanner;
  g_autoptr (GString) name = g_string_new (NULL);
  for (gboolean first = TRUE;
       !search->has_enough && cw_json_next_member (scanner, first, g_string_truncate (name, 0));
       first = FALSE)
    {
      if (search->nested.line == 0 && (scanner->token == '{' || scanner->token == '['))
        search->nested = scanner->place;
      if (scanner->token == '{')
        search_object (search, depth + 1);
      else if (scanner->token == '[')
        search_array (search, depth, name);
      else
        cw_json_skip (scanner);
    }
}

gboolean
cw_json_refuse_shape (CwJsonScanner *scanner)
{
  return cw_json_fail (
      scanner, CW_ERROR_FILE,
      _ ("%s, line %lu: this JSON is no table. Crosswalk reads an array of objects, an object on each line, or one object of plain values."));
}

static void
judge (const Search *search, CwJsonLayout *layout)
{
  CwJsonScanner *scanner = search->scanner;
  if (!search->has_enough && scanner->token == '{')
    layout->shape = CW_JSON_LINES;
  else if (!search->has_enough && scanner->token != CW_JSON_END)
    cw_json_refuse_token (scanner);
  else if (search->n_arrays > 1)
    cw_fail (
        &scanner->error, CW_ERROR_FILE, "path",
        _ ("%s has more than one array of objects, such as “%s” and “%s”. Save the one that is the table in a file of its own."),
        scanner->input->name, search->names[0], search->names[1]);
  else if (search->n_arrays == 1)
    *layout = (CwJsonLayout){ CW_JSON_INNER_ARRAY, search->start };
  else if (search->nested.line == 0)
    layout->shape = CW_JSON_PAIRS;
  else
    {
      scanner->place.line = search->nested.line;
      cw_json_refuse_shape (scanner);
    }
}

gboolean
cw_json_find_layout (CwJsonScanner *scanner, gboolean lines, guint64 enough_rows,
                     CwJsonLayout *layout)
{
  cw_json_go_to (scanner, CW_JSON_START);
  *layout = (CwJsonLayout){ scanner->token == '[' ? CW_JSON_ARRAY : CW_JSON_LINES, CW_JSON_START };
  if (scanner->token != '{' || lines)
    return scanner->error == NULL;

  Search search = { scanner, enough_rows };
  search_object (&search, 0);
  if (scanner->error == NULL)
    judge (&search, layout);
  g_free (search.names[0]);
  g_free (search.names[1]);
  return scanner->error == NULL;
}
