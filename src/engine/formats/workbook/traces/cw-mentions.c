#include "config.h"

#include "formats/workbook/traces/cw-mentions.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"

typedef enum
{
  WORDS,
  RUN,  /* of words, which goes on in the next */
  NAME, /* one word of it does not count, since programs fill in names of their own */
  FORMULA,
  PAGE_HEADER,
} Syntax;

/* A place in a workbook's XML for people's own words. */
typedef struct
{
  const char *element;   /* NULL for any */
  const char *attribute; /* NULL for its text */
  Syntax syntax;
  const char *what;
} Place;

/* Translators: this and the next few stand in “… would stay in %s”. */
static const char in_formula[] = N_ ("a formula");
static const char in_text[] = N_ ("a comment, a title or a text box");
static const char in_validation[] = N_ ("a validation rule");
static const char in_format[] = N_ ("a conditional format");
static const char in_filter[] = N_ ("a filter or a sort order");
static const char in_link[] = N_ ("a link");
static const char in_cache[] = N_ ("the data kept with a chart, a pivot table or another workbook");
static const char in_header[] = N_ ("a page header or footer");
static const char in_name[] = N_ ("the name of a sheet, a range or an author");
static const char in_properties[] = N_ ("the document’s properties");

static const Place places[] = {
  { "f", NULL, FORMULA, in_formula },
  { "definedName", NULL, FORMULA, in_formula },
  { "calculatedColumnFormula", NULL, FORMULA, in_formula },
  { "totalsRowFormula", NULL, FORMULA, in_formula },
  { "calculatedItem", "formula", WORDS, in_formula },
  { "t", NULL, RUN, in_text },
  { "text", NULL, WORDS, in_text },
  { "cNvPr", "descr", WORDS, in_text },
  { "cNvPr", "title", WORDS, in_text },
  { "table", "altText", WORDS, in_text },
  { "table", "altTextSummary", WORDS, in_text },
  { "formula1", NULL, FORMULA, in_validation },
  { "formula2", NULL, FORMULA, in_validation },
  { "dataValidation", "prompt", WORDS, in_validation },
  { "dataValidation", "promptTitle", WORDS, in_validation },
  { "dataValidation", "error", WORDS, in_validation },
  { "dataValidation", "errorTitle", WORDS, in_validation },
  { "formula", NULL, FORMULA, in_format },
  { "cfRule", "text", WORDS, in_format },
  { "filter", "val", WORDS, in_filter },
  { "filter", "stringValue1", WORDS, in_filter },
  { "customFilter", "val", WORDS, in_filter },
  { "sortCondition", "customList", WORDS, in_filter },
  { "hyperlink", "display", WORDS, in_link },
  { NULL, "tooltip", WORDS, in_link },
  { "v", NULL, WORDS, in_cache },
  { "pt", NULL, WORDS, in_cache },
  { "s", "v", WORDS, in_cache },
  { "n", "v", NAME, in_cache },
  { "item", "n", WORDS, in_cache },
  { "i", "c", WORDS, in_cache },
  { "inputCells", "val", WORDS, in_cache },
  { "oddHeader", NULL, PAGE_HEADER, in_header },
  { "oddFooter", NULL, PAGE_HEADER, in_header },
  { "evenHeader", NULL, PAGE_HEADER, in_header },
  { "evenFooter", NULL, PAGE_HEADER, in_header },
  { "firstHeader", NULL, PAGE_HEADER, in_header },
  { "firstFooter", NULL, PAGE_HEADER, in_header },
  { "sheet", "name", NAME, in_name },
  { "definedName", "name", NAME, in_name },
  { "author", NULL, NAME, in_name },
  { "person", "displayName", NAME, in_name },
  { "creator", NULL, NAME, in_properties },
  { "lastModifiedBy", NULL, NAME, in_properties },
  { "Company", NULL, NAME, in_properties },
  { "Manager", NULL, NAME, in_properties },
  { "title", NULL, WORDS, in_properties },
  { "subject", NULL, WORDS, in_properties },
  { "description", NULL, WORDS, in_properties },
  { "keywords", NULL, WORDS, in_properties },
  { "lpwstr", NULL, WORDS, in_properties },
};

typedef struct
{
  guint number; /* in the order of finding */
  char *value;
  const char *what;
  char *where;
  gboolean is_telling;
} Mention;

struct _CwMentions
{
  const CwOldValues *old_values;
  GHashTable *found; /* a value's key → its first Mention */

  /* What is being searched. */
  const char *name;
  const char *part; /* (nullable): where that is a sheet, one that belongs to it */
  GString *cells;
  const char *what;
  gboolean in_label;
  const Place *place; /* (nullable): of the text that is being gathered */
  gboolean gathering;
  GString *text;
};

static void
free_mention_cb (gpointer data)
{
  Mention *mention = data;
  g_free (mention->value);
  g_free (mention->where);
  g_free (mention);
}

CwMentions *
cw_mentions_new (const CwOldValues *old_values)
{
  CwMentions *self = g_new (CwMentions, 1);
  *self = (CwMentions){ old_values, g_hash_table_new_full (NULL, NULL, NULL, free_mention_cb),
                        .cells = g_string_new (NULL), .text = g_string_new (NULL) };
  return self;
}

void
cw_mentions_free (CwMentions *self)
{
  g_hash_table_unref (self->found);
  g_string_free (self->cells, TRUE);
  g_string_free (self->text, TRUE);
  g_free (self);
}

void
cw_mentions_enter (CwMentions *self, const char *name)
{
  self->name = name;
  self->part = NULL;
  self->place = NULL;
  self->gathering = self->in_label = FALSE;
  g_string_truncate (self->cells, 0);
  g_string_truncate (self->text, 0);
}

static void
add_cb (gpointer key, CwText words, gpointer data)
{
  CwMentions *self = data;
  if (key == NULL || g_hash_table_contains (self->found, key))
    return;
  GString *where = g_string_new (self->name);
  if (self->cells->len > 0)
    g_string_append_printf (where, "!%s", self->cells->str);
  if (self->part != NULL)
    g_string_append_printf (where, ", %s", self->part);
  Mention mention = { g_hash_table_size (self->found), cw_text_excerpt (words), self->what,
                      g_string_free (where, FALSE), cw_old_value_is_telling (words) };
  g_hash_table_insert (self->found, key, g_memdup2 (&mention, sizeof mention));
}

static void
add_phrase_cb (gpointer key, CwText words, gpointer data)
{
  if (memchr (words.data, ' ', words.len) != NULL || memchr (words.data, '_', words.len) != NULL)
    add_cb (key, words, data);
}

/* A short or common value, such as “yes”, matters only where it is all that a formula compares
 * with, or a whole item of a validation's list. */
static void
search_quoted (CwMentions *self, CwText quoted)
{
  cw_old_values_search (self->old_values, quoted, 0, add_cb, self);
  for (const char *at = quoted.data, *end = at + quoted.len, *comma; at < end; at = comma + 1)
    {
      comma = memchr (at, ',', end - at);
      comma = comma != NULL ? comma : end;
      CwText item = { at, comma - at };
      cw_old_values_search (self->old_values, item, CW_SEARCH_WHOLE | CW_SEARCH_ANY, add_cb, self);
    }
}

static void
search (CwMentions *self, CwText text, Syntax syntax, const char *what)
{
  self->what = what;
  if (syntax == NAME)
    cw_old_values_search (self->old_values, text, CW_SEARCH_WHOLE, add_cb, self);
  if (syntax != FORMULA)
    {
      cw_old_values_search (self->old_values, text, 0, syntax == NAME ? add_phrase_cb : add_cb,
                            self);
      return;
    }
  const char *end = text.data + text.len, *open, *close;
  for (const char *at = text.data; (open = memchr (at, '"', end - at)) != NULL &&
                                   (close = memchr (open + 1, '"', end - open - 1)) != NULL;
       at = close + 1)
    search_quoted (self, (CwText){ open + 1, close - open - 1 });
}

void
cw_mentions_add_formula (CwMentions *self, guint32 row, guint32 column, CwText formula)
{
  if (memchr (formula.data, '"', formula.len) == NULL)
    return;
  cw_append_cell_name (g_string_truncate (self->cells, 0), row, column);
  search (self, formula, FORMULA, in_formula);
  g_string_truncate (self->cells, 0);
}

char *
cw_address_get_words (const char *address)
{
  const char *colon = strchr (address, ':');
  const char *rest = colon != NULL ? colon + 1 : address;
  g_autofree char *plain = g_uri_unescape_string (rest, NULL);
  return g_utf8_make_valid (plain != NULL ? plain : rest, -1);
}

/* Blanks out such codes as &C, &12, &KFF0000 and &"Arial,Bold", which words follow directly. */
static void
blank_codes (char *header)
{
  for (char *at = header; (at = strchr (at, '&')) != NULL;)
    {
      gsize len = at[1] == '"'              ? 2 + strcspn (at + 2, "\"")
                  : at[1] == 'K'            ? 2 + MIN (strspn (at + 2, "0123456789ABCDEF+-"), 6)
                  : g_ascii_isdigit (at[1]) ? 1 + strspn (at + 1, "0123456789")
                                            : 1 + g_ascii_isalpha (at[1]);
      memset (at, ' ', len);
    }
}

static void
search_gathered (CwMentions *self)
{
  if (self->place != NULL && self->place->syntax == PAGE_HEADER)
    blank_codes (self->text->str);

  /* That is Excel's own text for older versions, beside the comment itself. */
  if (self->place != NULL && !g_str_has_prefix (self->text->str, "[Threaded comment]"))
    search (self, (CwText){ self->text->str, self->text->len }, self->place->syntax,
            self->place->what);
  g_string_truncate (self->text, 0);
  self->place = NULL;
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  CwMentions *self = data;
  const char *cells = cw_xml_attribute (attributes, "sqref");
  cells = cells != NULL ? cells : cw_xml_attribute (attributes, "ref");
  if (cells != NULL || cw_xml_get_depth (xml) == 2)
    g_string_printf (self->cells, "%.30s", cells != NULL && g_str_is_ascii (cells) ? cells : "");

  /* Office keeps a sensitivity label as properties, with such words as “Standard” and “Internal”.
   */
  const char *property =
      g_str_equal (name, "property") ? cw_xml_attribute (attributes, "name") : NULL;
  if (cw_xml_get_depth (xml) <= 2)
    self->in_label = property != NULL && g_str_has_prefix (property, "MSIP_Label_");

  self->gathering = FALSE;
  for (const Place *place = places; place < places + G_N_ELEMENTS (places); place++)
    {
      if (place->element != NULL && !g_str_equal (place->element, name))
        continue;
      if (place->attribute != NULL)
        search (self, cw_text (cw_xml_attribute (attributes, place->attribute)), place->syntax,
                place->what);
      else
        {
          if (place != self->place)
            search_gathered (self);
          self->place = place;
          self->gathering = TRUE;
        }
    }

  const char *type =
      g_str_equal (name, "Relationship") ? cw_xml_attribute (attributes, "Type") : NULL;
  const char *target = cw_xml_attribute (attributes, "Target");
  if (type != NULL && target != NULL && g_str_has_suffix (type, "/hyperlink"))
    {
      g_autofree char *words = cw_address_get_words (target);
      search (self, cw_text (words), WORDS, in_link);
    }
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  static const char *const after_runs[] = { "p", "br", "text", "is", NULL };
  CwMentions *self = data;
  self->gathering = FALSE;
  if (self->place != NULL && (self->place->syntax != RUN || cw_xml_get_depth (xml) <= 2 ||
                              g_strv_contains (after_runs, name)))
    search_gathered (self);
}

static void
text_cb (CwXml *xml, CwText text, gpointer data)
{
  CwMentions *self = data;
  if (self->gathering && !self->in_label && self->text->len < CW_MAX_CELL_BYTES)
    g_string_append_len (self->text, text.data, (gssize) text.len);
}

const CwXmlHandlers cw_mentions_handlers = { start_cb, end_cb, text_cb };

/* Returns: (transfer full): the names, in lower case, of the parts that need no search here */
static GHashTable *
list_passed_over (const CwXlsx *xlsx)
{
  static const char *const types[] = { "sharedStrings", "styles", "theme", "calcChain", NULL };
  GHashTable *parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < xlsx->relations->len; i++)
    {
      const CwRelation *relation = &g_array_index (xlsx->relations, CwRelation, i);
      if (g_strv_contains (types, relation->type) || g_str_equal (relation->type, "worksheet") ||
          cw_xlsx_is_program_sheet (relation))
        g_hash_table_add (parts, g_ascii_strdown (relation->target, -1));
    }
  return parts;
}

/* Gives @sheet the parts that @part leads to: its comments, links and drawings, and their charts.
 * @owners: a part's name → its sheet's */
static void
add_belongings (GHashTable *owners, CwPackage *package, const char *part, char *sheet, guint depth)
{
  g_autoptr (GArray) relations = cw_relations_read (package, part, NULL, NULL);
  g_hash_table_insert (owners, cw_relations_get_part (part), sheet);
  for (guint i = 0; relations != NULL && i < relations->len; i++)
    {
      const CwRelation *relation = &g_array_index (relations, CwRelation, i);
      if (g_hash_table_insert (owners, g_strdup (relation->target), sheet) && depth == 0 &&
          g_str_equal (relation->type, "drawing"))
        add_belongings (owners, package, relation->target, sheet, depth + 1);
    }
}

/* Programs keep parts of their own in other forms. One that cannot be parsed is passed over, as
 * pictures are. */
static void
search_parts (CwMentions *self, const CwXlsx *xlsx, CwPackage *copy, GCancellable *cancellable)
{
  g_autoptr (GHashTable) passed_over = list_passed_over (xlsx);
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < xlsx->book.sheets->len; i++)
    {
      const CwSheet *sheet = cw_workbook_get_sheet (&xlsx->book, i);
      add_belongings (owners, copy, sheet->part, sheet->name, 0);
    }

  g_autoptr (GPtrArray) parts = cw_package_list_parts (copy);
  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *name = g_ascii_strdown (parts->pdata[i], -1);
      if (g_hash_table_contains (passed_over, name) ||
          !(g_str_has_suffix (name, ".xml") || g_str_has_suffix (name, ".rels")))
        continue;
      const char *sheet = g_hash_table_lookup (owners, parts->pdata[i]);
      cw_mentions_enter (self, sheet != NULL ? sheet : parts->pdata[i]);
      self->part = sheet != NULL ? parts->pdata[i] : NULL;
      g_autoptr (CwXml) xml = cw_xml_open (copy, parts->pdata[i], CW_MAX_STREAMED_PART_BYTES,
                                           &cw_mentions_handlers, self, NULL);
      if (xml != NULL)
        cw_xml_finish (xml, cancellable, NULL);
    }
}

static void
forget_cb (gpointer key, CwText words, gpointer data)
{
  g_hash_table_remove (data, key);
}

static void
forget_what_cells_hold (CwMentions *self, CwWorkbook *book, GCancellable *cancellable)
{
  for (guint sheet = 0; sheet < book->sheets->len && g_hash_table_size (self->found) > 0; sheet++)
    {
      g_autoptr (CwSheetReader) reader = book->class->open_sheet (book, sheet, NULL);
      while (reader != NULL && g_hash_table_size (self->found) > 0 &&
             reader->class->next (reader, cancellable, NULL))
        for (guint i = 0; i < reader->row.n_cells; i++)
          cw_old_values_search (self->old_values, reader->row.cells[i].text, CW_SEARCH_ANY,
                                forget_cb, self->found);
    }
}

static const Mention *
get_first (const CwMentions *self, gboolean is_telling)
{
  const Mention *first = NULL;
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->found);
  for (gpointer mention; g_hash_table_iter_next (&iter, NULL, &mention);)
    if (((Mention *) mention)->is_telling == is_telling &&
        (first == NULL || ((Mention *) mention)->number < first->number))
      first = mention;
  return first;
}

gboolean
cw_mentions_check (CwMentions *self, const CwXlsx *xlsx, CwPackage *copy, GCancellable *cancellable,
                   GError **error)
{
  search_parts (self, xlsx, copy, cancellable);
  if (g_hash_table_size (self->found) == 0)
    cw_package_free (copy);
  else
    {
      g_autoptr (CwWorkbook) book = cw_xlsx_open (copy, cancellable, error);
      if (book == NULL)
        return FALSE;
      forget_what_cells_hold (self, book, cancellable);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  const char *file = xlsx->book.package->name, *key = "allow_old_values";
  const char *model = cw_xlsx_find_part (xlsx, "powerPivotData");
  const Mention *first = get_first (self, TRUE);
  if (first != NULL)
    cw_fail (
        error, CW_ERROR_DATA, key,
        _ ("%s: “%s” is replaced in all of its cells, but would stay in %s (%s). Change it there, or turn on “%s”."),
        file, first->value, _ (first->what), first->where, cw_key_label (key));
  else if (model != NULL)
    cw_fail (
        error, CW_ERROR_DATA, key,
        _ ("%s: the replaced values may stay in its data model (%s), which cannot be searched. Remove the model, or turn on “%s”."),
        file, model, cw_key_label (key));
  else
    return TRUE;
  if (error != NULL)
    cw_error_add_fix (*error, _ ("Allow Old Values"), key, NULL, "true");
  return FALSE;
}

void
cw_mentions_remark (const CwMentions *self, const char *file, GPtrArray *problems)
{
  const Mention *first = get_first (self, FALSE);
  if (first != NULL)
    cw_problems_add (
        problems, CW_ERROR_WARNING, NULL,
        _ ("%s: “%s” is replaced in all of its cells, but %s (%s) still names it. Change it there too."),
        file, first->value, _ (first->what), first->where);
}
