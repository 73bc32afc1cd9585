/* To take a formula for stale is always safe, since it is only worked out again. So the bounds on
 * memory and time here make more of them stale, and refuse nothing. */

#include "config.h"

#include "formats/workbook/formulas/cw-stale.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/formulas/cw-formula.h"
#include "formats/workbook/formulas/cw-precedents.h"

#define MOST_PRECEDENTS 4000000
#define MOST_SHARED_BYTES (64 * CW_MIB)
#define MOST_FORMULA_BYTES 32768
#define MOST_SWEEPS 64

/* A formula, or the definition of a name, that is not known to be stale. */
typedef struct
{
  CwPrecedent target; /* the cells that it fills, or its name */
  guint32 first_precedent;
  guint32 n_precedents; /* 0 once it is stale */
  gboolean is_pivot;
} Dependent;

typedef struct
{
  CwStale stale;
  CwFormulaScope scope;
  guint changed_sheet;
  const CwCellSet *changed;
  GArray *dependents;
  GArray *precedents;
  GByteArray *stale_names; /* by their numbers */
  GHashTable *shared;      /* of the sheet being read: a group → CwSharedFormula */
  gsize shared_bytes;
  guint sheet;

  GPtrArray *definitions; /* (element-type utf8) */
  GArray *defined;        /* (element-type guint32): the name of each */
} Search;

void
cw_stale_free (CwStale *stale)
{
  Search *search = (Search *) stale;
  g_hash_table_unref (search->scope.names);
  g_array_unref (search->dependents);
  g_array_unref (search->precedents);
  g_byte_array_unref (search->stale_names);
  g_hash_table_unref (search->shared);
  g_ptr_array_unref (stale->cells);
  g_free (stale);
}

static void
count (CwFormulaCount *formulas, guint sheet, guint32 row, guint32 column)
{
  if (formulas->n++ == 0)
    *formulas = (CwFormulaCount){ 1, sheet, row, column };
}

gboolean
cw_stale_meets (const CwStale *stale, guint sheet, CwCellRange range)
{
  const Search *search = (const Search *) stale;
  return (sheet == search->changed_sheet && cw_cell_set_meets (search->changed, range)) ||
         cw_cell_set_meets (stale->cells->pdata[sheet], range);
}

static gboolean
has_changed (const Search *search, const CwPrecedent *precedent)
{
  if (precedent->name > 0)
    return search->stale_names->data[precedent->name];
  for (guint sheet = precedent->first_sheet; sheet <= precedent->last_sheet; sheet++)
    if (cw_stale_meets (&search->stale, sheet, precedent->range))
      return TRUE;
  return FALSE;
}

/* Returns whether it has just become stale. */
static gboolean
review (Search *search, Dependent *dependent, gboolean give_up)
{
  gboolean stale = give_up && dependent->n_precedents > 0;
  for (guint i = 0; !stale && i < dependent->n_precedents; i++)
    stale = has_changed (
        search, &g_array_index (search->precedents, CwPrecedent, dependent->first_precedent + i));
  if (!stale)
    return FALSE;

  const CwPrecedent *target = &dependent->target;
  dependent->n_precedents = 0;
  if (target->name > 0)
    return search->stale_names->data[target->name] = TRUE;
  gpointer *set = &search->stale.cells->pdata[target->first_sheet];
  if (*set == NULL)
    *set = cw_cell_set_new ();
  cw_cell_set_add_range (*set, target->range);
  if (!dependent->is_pivot)
    count (&search->stale.stale, target->first_sheet, target->range.top, target->range.left);
  return TRUE;
}

/* A (nullable) @formula that is not known may read anything. */
static void
add_precedents (Search *search, const char *formula, CwFormulaPlace place)
{
  CwPrecedent everything = cw_precedent_everything (search->scope.book);
  if (formula != NULL && strlen (formula) <= MOST_FORMULA_BYTES)
    cw_formula_find_precedents (formula, place, &search->scope, search->precedents);
  else
    g_array_append_val (search->precedents, everything);
}

gboolean
cw_stale_reaches (CwStale *stale, const char *formula)
{
  Search *search = (Search *) stale;
  guint first = search->precedents->len;
  add_precedents (search, formula, (CwFormulaPlace){ (int) search->changed_sheet });
  gboolean reaches = FALSE;
  for (guint i = first; !reaches && i < search->precedents->len; i++)
    reaches = has_changed (search, &g_array_index (search->precedents, CwPrecedent, i));
  g_array_set_size (search->precedents, first);
  return reaches;
}

static void
add_dependent (Search *search, Dependent dependent, const char *formula, CwFormulaPlace place)
{
  guint first = dependent.first_precedent = search->precedents->len;
  add_precedents (search, formula, place);
  dependent.n_precedents = search->precedents->len - first;
  review (search, &dependent, search->precedents->len > MOST_PRECEDENTS);
  if (dependent.n_precedents > 0)
    g_array_append_val (search->dependents, dependent);
  else
    g_array_set_size (search->precedents, first);
}

static void
start_name_cb (CwXml *xml, const char *element, const char **attributes, gpointer data)
{
  Search *search = data;
  const char *name = cw_xml_attribute (attributes, "name");
  if (name == NULL || !g_str_equal (element, "definedName"))
    return;

  /* A sheet's own name and the workbook's count as one. */
  GHashTable *names = search->scope.names;
  char *folded = g_utf8_casefold (name, -1);
  guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (names, folded));
  number = number > 0 ? number : g_hash_table_size (names) + 1;
  g_hash_table_insert (names, folded, GUINT_TO_POINTER (number));
  g_array_append_val (search->defined, number);
}

static void
end_name_cb (CwXml *xml, const char *element, gpointer data)
{
  Search *search = data;
  if (search->definitions->len < search->defined->len)
    g_ptr_array_add (search->definitions, g_strdup (cw_xml_get_text (xml)));
}

static gboolean
read_names (Search *search, const CwXlsx *xlsx, GError **error)
{
  static const CwXmlHandlers handlers = { start_name_cb, end_name_cb, cw_xml_gather_text };
  g_autoptr (GPtrArray) definitions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) defined = g_array_new (FALSE, FALSE, sizeof (guint32));
  search->definitions = definitions;
  search->defined = defined;
  if (!cw_xml_parse (xlsx->book.package, xlsx->part, &handlers, search, error))
    return FALSE;
  g_byte_array_set_size (search->stale_names, defined->len + 1);
  memset (search->stale_names->data, FALSE, search->stale_names->len);
  for (guint i = 0; i < defined->len; i++)
    add_dependent (search, (Dependent){ { .name = g_array_index (defined, guint32, i) } },
                   definitions->pdata[i], (CwFormulaPlace){ -1 });
  return TRUE;
}

static void
keep_shared (Search *search, guint32 row, const CwXlsxCell *cell)
{
  gpointer group = GUINT_TO_POINTER (cell->formula_group);
  search->shared_bytes += sizeof (CwSharedFormula) + cell->formula.len;
  g_hash_table_remove (search->shared, group);
  if (search->shared_bytes <= MOST_SHARED_BYTES)
    g_hash_table_insert (search->shared, group,
                         cw_shared_formula_new (row, cell->column, cell->formula));
}

static gboolean
read_formula (Search *search, guint sheet, guint32 row, const CwXlsxCell *cell, GError **error)
{
  CwCellRange range = { row, cell->column, row, cell->column };
  gboolean fills = cell->formula_kind >= CW_FORMULA_ARRAY && cell->formula_range.top > 0 &&
                   memcmp (&range, &cell->formula_range, sizeof range) != 0;
  range = fills ? cell->formula_range : range;
  if (cell->formula_kind == CW_FORMULA_SHARED && cell->formula.len > 0)
    keep_shared (search, row, cell);
  if (sheet == search->changed_sheet && cw_cell_set_meets (search->changed, range))
    {
      count (&search->stale.overwritten, sheet, row, cell->column);
      return !fills ||
             cw_workbook_fail_at (
                 search->scope.book, sheet, range.top, range.left, error, CW_ERROR_DATA,
                 _ ("%s, %s: this formula fills several cells, and a rule changes some of them. Put the result in a new column, or write CSV."));
    }

  CwPrecedent target = { range, sheet, sheet };
  CwFormulaPlace place = { (int) sheet };
  const CwSharedFormula *shared =
      cell->formula_kind == CW_FORMULA_SHARED
          ? g_hash_table_lookup (search->shared, GUINT_TO_POINTER (cell->formula_group))
          : NULL;
  g_autofree char *own =
      shared == NULL && cell->formula.len > 0 ? cw_text_dup (cell->formula) : NULL;
  if (shared != NULL)
    place = (CwFormulaPlace){ (int) sheet, (int) (row - shared->row),
                              (int) (cell->column - shared->column) };
  add_dependent (search, (Dependent){ target }, shared != NULL ? shared->text : own, place);
  return TRUE;
}

gboolean
cw_stale_add_row (CwStale *stale, guint sheet, const CwXlsxRow *row, GError **error)
{
  Search *search = (Search *) stale;
  if (sheet != search->sheet)
    {
      g_hash_table_remove_all (search->shared);
      search->shared_bytes = 0;
      search->sheet = sheet;
    }
  for (const CwXlsxCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    if (cell->formula_kind != CW_FORMULA_NONE &&
        !read_formula (search, sheet, row->number, cell, error))
      return FALSE;
  return TRUE;
}

void
cw_stale_add_pivot (CwStale *stale, guint sheet, CwCellRange range, const char *source)
{
  add_dependent ((Search *) stale, (Dependent){ { range, sheet, sheet }, .is_pivot = TRUE }, source,
                 (CwFormulaPlace){ (int) sheet });
}

/* Chains of formulas mostly run down a sheet or up it, so sweeps in turn follow them quickly. */
gboolean
cw_stale_spread (CwStale *stale, GCancellable *cancellable, GError **error)
{
  Search *search = (Search *) stale;
  guint n = search->dependents->len;
  gboolean spreading = TRUE;
  for (guint sweep = 1; spreading; sweep++)
    {
      spreading = FALSE;
      for (guint i = 0; i < n; i++)
        {
          spreading |= review (
              search, &g_array_index (search->dependents, Dependent, sweep % 2 ? n - 1 - i : i),
              sweep > MOST_SWEEPS);
          if (i % 1024 == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
            return FALSE;
        }
    }
  return TRUE;
}

CwStale *
cw_stale_new (const CwXlsx *xlsx, GArray *tables, guint sheet, const CwCellSet *changed,
              GError **error)
{
  Search *search = g_new (Search, 1);
  *search = (Search){
    { g_ptr_array_new_with_free_func ((GDestroyNotify) cw_cell_set_free) },
    { &xlsx->book, tables, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) },
    sheet,
    changed,
    g_array_new (FALSE, FALSE, sizeof (Dependent)),
    g_array_new (FALSE, FALSE, sizeof (CwPrecedent)),
    g_byte_array_new (),
    g_hash_table_new_full (NULL, NULL, NULL, g_free),
  };
  g_autoptr (CwStale) stale = &search->stale;
  g_ptr_array_set_size (stale->cells, (int) xlsx->book.sheets->len);
  if (!read_names (search, xlsx, error))
    return NULL;

  /* A table's own formulas have no results, but they name its columns as those in cells do. */
  g_autoptr (GArray) unused = g_array_new (FALSE, FALSE, sizeof (CwPrecedent));
  for (guint i = 0; i < tables->len; i++)
    cw_formula_find_precedents (g_array_index (tables, CwXlsxTable, i).formulas->str,
                                (CwFormulaPlace){ -1 }, &search->scope,
                                g_array_set_size (unused, 0));
  return g_steal_pointer (&stale);
}
