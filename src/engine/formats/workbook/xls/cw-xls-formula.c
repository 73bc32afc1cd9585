/* A formula is stored as tokens in postfix order. */

#include "formats/workbook/xls/cw-xls-formula-private.h"

#include "cw-limits.h"

#define MOST_DEPTH 100

#define NAMES_FUNCTION 2
#define HINT_HAS_JUMPS 4
#define HINT_IS_SUM 0x10
#define COLUMN_IS_RELATIVE 0x4000
#define ROW_IS_RELATIVE 0x8000

enum
{
  TOKEN_SHARED = 0x01,
  TOKEN_INTERSECTION = 0x0f,
  TOKEN_UNION = 0x10,
  TOKEN_SPAN = 0x11,
  TOKEN_PLUS = 0x12,
  TOKEN_MINUS = 0x13,
  TOKEN_PERCENT = 0x14,
  TOKEN_BRACKETS = 0x15,
  TOKEN_LEFT_OUT = 0x16,
  TOKEN_TEXT = 0x17,
  TOKEN_HINT = 0x19,
  TOKEN_TRUTH = 0x1d,
  TOKEN_INTEGER = 0x1e,
  TOKEN_NUMBER = 0x1f,
  TOKEN_FUNCTION = 0x21,
  TOKEN_FUNCTION_WITH_COUNT = 0x22,
  TOKEN_NAME = 0x23,
  TOKEN_CELL = 0x24,
  TOKEN_RANGE = 0x25,
  TOKEN_FIRST_CACHE = 0x26, /* these stand before the tokens of a reference, and change nothing */
  TOKEN_LAST_CACHE = 0x29,
  TOKEN_CELL_BY_DISTANCE = 0x2c,
  TOKEN_RANGE_BY_DISTANCE = 0x2d,
  TOKEN_CELL_ON_SHEET = 0x3a,
  TOKEN_RANGE_ON_SHEET = 0x3b,
};

/* The bytes after each token that is not looked into, such as an error or an array. */
static const guint8 sizes[0x40] = {
  [0x1c] = 1, [0x20] = 7, [0x26] = 6, [0x27] = 6, [0x28] = 6,  [0x29] = 2,
  [0x2a] = 4, [0x2b] = 8, [0x39] = 6, [0x3c] = 6, [0x3d] = 10,
};

/* One cell's formula, as it is followed. */
typedef struct
{
  CwXlsFormulas *formulas;
  guint sheet;
  CwXlsPlace place;
  CwBiff tokens;
  GArray *stack; /* (element-type CwXlsValue) */
} Walk;

static CwXlsValue evaluate (Walk walk, gsize len);

CwXlsFormulas *
cw_xls_formulas_new (CwXls *xls)
{
  CwXlsFormulas *self = g_new0 (CwXlsFormulas, 1);
  self->xls = xls;
  self->sheets = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cw_xls_cells_free);
  self->values = g_hash_table_new (NULL, NULL);
  self->columns = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->texts.room = 256 * CW_MIB;
  return self;
}

void
cw_xls_formulas_free (CwXlsFormulas *self)
{
  g_hash_table_unref (self->sheets);
  g_hash_table_unref (self->values);
  g_hash_table_unref (self->columns);
  cw_arena_clear (&self->texts.arena);
  g_free (self);
}

const CwXlsCells *
cw_xls_formulas_list_sheet (CwXlsFormulas *self, guint sheet, GCancellable *cancellable,
                            GError **error)
{
  CwXlsCells *cells = cw_xls_cells_list (self->xls, sheet, cancellable, error);
  g_hash_table_insert (self->sheets, GUINT_TO_POINTER (sheet), cells);
  return cells;
}

const CwXlsCells *
cw_xls_formulas_get_sheet (CwXlsFormulas *self, guint sheet)
{
  gpointer cells;
  return g_hash_table_lookup_extended (self->sheets, GUINT_TO_POINTER (sheet), NULL, &cells)
             ? cells
             : cw_xls_formulas_list_sheet (self, sheet, NULL, NULL);
}

/* In a name, or a formula that cells share, a reference may hold its distance from the cell. */
static CwXlsPlace
resolve (const Walk *walk, guint token, guint row, guint column)
{
  if (token >= TOKEN_CELL_ON_SHEET
          ? walk->tokens.type == CW_BIFF_SHRFMLA || walk->tokens.type == CW_BIFF_NAME
          : token >= TOKEN_CELL_BY_DISTANCE)
    {
      row += column & ROW_IS_RELATIVE ? walk->place.row : 0;
      column += column & COLUMN_IS_RELATIVE ? walk->place.column : 0;
    }
  return (CwXlsPlace){ (guint16) row, column % CW_XLS_COLUMNS };
}

CwXlsValue
cw_xls_formulas_get_at (CwXlsFormulas *self, guint sheet, guint row, guint column)
{
  const CwXlsPlace *place =
      cw_xls_cells_find (cw_xls_formulas_get_sheet (self, sheet), row, column);
  return place != NULL ? cw_xls_formulas_get (self, sheet, *place) : CW_XLS_EMPTY_VALUE;
}

/* A name within a name is not followed, so that no circle of them needs to be looked for. */
static CwXlsValue
read_name (Walk *walk)
{
  const GArray *names = walk->formulas->xls->names;
  guint index = cw_biff_read (&walk->tokens, 4) - 1;
  CwXlsValue value = CW_XLS_VALUE (UNKNOWN);
  if (index >= names->len)
    return value;
  CwBiff name = g_array_index (names, CwBiff, index);
  guint flags = cw_biff_read (&name, 3), n_units = cw_biff_read (&name, 1);
  gsize len = cw_biff_read (&name, 2);
  cw_biff_skip (&name, 8);
  n_units <<= cw_biff_read (&name, 1) & 1;
  if (n_units > (gsize) (name.end - name.at))
    return value;
  value.function = (CwText){ (const char *) name.at, n_units };
  name.at += n_units;
  return flags & NAMES_FUNCTION || walk->tokens.type == CW_BIFF_NAME
             ? value
             : evaluate ((Walk){ walk->formulas, walk->sheet, walk->place, name }, len);
}

static CwXlsValue
read_reference (Walk *walk, guint token, gboolean is_range)
{
  CwBiff *tokens = &walk->tokens;
  const GArray *links = walk->formulas->xls->links;
  int sheet = (int) walk->sheet;
  if (token >= TOKEN_CELL_ON_SHEET)
    {
      guint link = cw_biff_read (tokens, 2);
      sheet = link < links->len ? g_array_index (links, int, link) : -1;
    }
  guint top = cw_biff_read (tokens, 2), bottom = cw_biff_read (tokens, is_range ? 2 : 0);
  guint left = cw_biff_read (tokens, 2), right = cw_biff_read (tokens, is_range ? 2 : 0);
  CwXlsPlace first = resolve (walk, token, top, left);
  CwXlsPlace last = is_range ? resolve (walk, token, bottom, right) : first;
  if (sheet < 0 || cw_xls_formulas_get_sheet (walk->formulas, sheet) == NULL ||
      first.row > last.row || first.column > last.column)
    return CW_XLS_VALUE (UNKNOWN);
  return is_range
             ? (CwXlsValue){ CW_XLS_GIVES_UNKNOWN, NAN, .is_range = TRUE,
                             .range = { sheet, first.row, last.row, first.column, last.column } }
             : cw_xls_formulas_get_at (walk->formulas, sheet, first.row, first.column);
}

static CwXlsValue
read_operand (Walk *walk, guint token)
{
  CwBiff *tokens = &walk->tokens;
  switch (token)
    {
    case TOKEN_LEFT_OUT:
      return CW_XLS_EMPTY_VALUE;
    case TOKEN_TEXT:
      return (CwXlsValue){ CW_XLS_GIVES_TEXT, NAN,
                           cw_biff_read_text (tokens, 1, &walk->formulas->texts.arena) };
    case TOKEN_TRUTH:
      return (CwXlsValue){ CW_XLS_GIVES_TRUTH, cw_biff_read (tokens, 1) != 0 };
    case TOKEN_INTEGER:
      return (CwXlsValue){ CW_XLS_GIVES_NUMBER, (double) cw_biff_read (tokens, 2) };
    case TOKEN_NUMBER:
      return (CwXlsValue){ CW_XLS_GIVES_NUMBER, cw_biff_to_double (cw_biff_read (tokens, 8)) };
    case TOKEN_NAME:
      return read_name (walk);
    case TOKEN_CELL:
    case TOKEN_CELL_BY_DISTANCE:
    case TOKEN_CELL_ON_SHEET:
      return read_reference (walk, token, FALSE);
    case TOKEN_RANGE:
    case TOKEN_RANGE_BY_DISTANCE:
    case TOKEN_RANGE_ON_SHEET:
      return read_reference (walk, token, TRUE);
    default:
      cw_biff_skip (tokens, sizes[token]);
      tokens->overrun |= sizes[token] == 0;
      return CW_XLS_VALUE (UNKNOWN);
    }
}

/* Puts @value in place of the top @n. */
static gboolean
replace (Walk *walk, guint n, CwXlsValue value)
{
  if (n > walk->stack->len)
    return FALSE;
  g_array_set_size (walk->stack, walk->stack->len - n);
  g_array_append_val (walk->stack, value);
  return TRUE;
}

static const CwXlsValue *
get_top (const Walk *walk, guint n)
{
  return n > 0 ? &g_array_index (walk->stack, CwXlsValue, walk->stack->len - n) : NULL;
}

static gboolean
call (Walk *walk, guint token)
{
  guint n = cw_biff_read (&walk->tokens, token == TOKEN_FUNCTION_WITH_COUNT);
  guint function = cw_biff_read (&walk->tokens, 2);
  n = token == TOKEN_FUNCTION ? cw_xls_function_count_arguments (function) : n;
  if (n > walk->stack->len)
    return FALSE;
  const CwXlsValue *arguments = get_top (walk, n);
  return replace (walk, n,
                  n >= 2 && cw_xls_function_looks_up (function)
                      ? cw_xls_formulas_look_up (walk->formulas, function, arguments, n)
                      : cw_xls_value_call (function, arguments, n, &walk->formulas->texts));
}

static gboolean
operate (Walk *walk, CwXlsOperator sign)
{
  return walk->stack->len >= 2 &&
         replace (walk, 2, cw_xls_value_operate (sign, get_top (walk, 2), &walk->formulas->texts));
}

/* Returns FALSE at a token that is not known, or lacks its operands. */
static gboolean
step (Walk *walk)
{
  CwBiff *tokens = &walk->tokens;
  guint token = cw_biff_read (tokens, 1);
  token = token < 0x20 ? token : 0x20 | (token & 0x1f);
  if (token >= CW_XLS_ADD && token <= CW_XLS_UNEQUAL)
    return operate (walk, token);
  if (token >= TOKEN_INTERSECTION && token <= TOKEN_SPAN)
    return replace (walk, 2, CW_XLS_VALUE (UNKNOWN));
  if (token == TOKEN_MINUS || token == TOKEN_PERCENT)
    return replace (walk, 0,
                    (CwXlsValue){ CW_XLS_GIVES_NUMBER, token == TOKEN_MINUS ? -1 : 100 }) &&
           operate (walk, CW_XLS_DIVIDE);
  if (token == TOKEN_FUNCTION || token == TOKEN_FUNCTION_WITH_COUNT)
    return call (walk, token);
  if (token == TOKEN_HINT)
    {
      guint flags = cw_biff_read (tokens, 1);
      gsize n_jumps = cw_biff_read (tokens, 2) + 1;
      cw_biff_skip (tokens, flags & HINT_HAS_JUMPS ? 2 * n_jumps : 0);
      return !(flags & HINT_IS_SUM) || replace (walk, 1, CW_XLS_VALUE (NUMBER));
    }
  if (token != TOKEN_PLUS && token != TOKEN_BRACKETS &&
      (token < TOKEN_FIRST_CACHE || token > TOKEN_LAST_CACHE))
    return replace (walk, 0, read_operand (walk, token));
  cw_biff_skip (tokens, sizes[token]);
  return TRUE;
}

/* Of the next @len bytes of tokens. */
static CwXlsValue
evaluate (Walk walk, gsize len)
{
  CwXlsTexts *texts = &walk.formulas->texts;
  if (len > (gsize) (walk.tokens.end - walk.tokens.at) || len > texts->room)
    return CW_XLS_VALUE (UNKNOWN);
  walk.tokens.limit = walk.tokens.end = walk.tokens.at + len;
  texts->room -= len; /* they may be texts */

  g_autoptr (GArray) stack = walk.stack = g_array_new (FALSE, FALSE, sizeof (CwXlsValue));
  gboolean sound = TRUE;
  while (sound && walk.tokens.at < walk.tokens.end)
    sound = step (&walk) && !walk.tokens.overrun;
  return sound && stack->len == 1 ? *get_top (&walk, 1) : CW_XLS_VALUE (UNKNOWN);
}

/* @tokens stands at their length. */
static CwXlsValue
follow (CwXlsFormulas *self, guint sheet, CwXlsPlace place, CwBiff tokens)
{
  CwBiff peek = tokens;
  gboolean points_on = cw_biff_read (&peek, 3) >> 16 == TOKEN_SHARED;
  const CwBiff *shared =
      points_on ? g_hash_table_lookup (cw_xls_formulas_get_sheet (self, sheet)->shared_formulas,
                                       GUINT_TO_POINTER (cw_biff_read (&peek, 4)))
                : NULL;
  tokens = shared != NULL ? *shared : tokens;
  gsize len = cw_biff_read (&tokens, 2);
  CwXlsValue value = evaluate ((Walk){ self, sheet, place, tokens }, len);

  /* Whether a formula that gives an empty cell is itself empty differs between programs. */
  return value.gives != CW_XLS_GIVES_TEXT && value.text.data != NULL ? CW_XLS_VALUE (NUMBER)
                                                                     : value;
}

CwXlsValue
cw_xls_formulas_get (CwXlsFormulas *self, guint sheet, CwXlsPlace place)
{
  const CwXlsCells *cells = cw_xls_formulas_get_sheet (self, sheet);
  gpointer record = (gpointer) (cells->start.at + place.record);
  CwXlsValue *value = g_hash_table_lookup (self->values, record);
  if (value != NULL)
    return *value;
  CwXlsCell cell = cw_xls_cells_read (cells, place, &self->texts.arena);
  if (cell.formula.at == NULL && cell.kind != CW_XLS_TEXT)
    return cell.kind == CW_XLS_NUMBER  ? (CwXlsValue){ CW_XLS_GIVES_NUMBER, cell.number }
           : cell.kind == CW_XLS_TRUTH ? (CwXlsValue){ CW_XLS_GIVES_TRUTH, cell.number }
           : cell.kind == CW_XLS_ERROR ? CW_XLS_VALUE (NUMBER)
                                       : CW_XLS_VALUE (UNKNOWN);
  if (cell.formula.at != NULL && self->depth == MOST_DEPTH)
    return CW_XLS_VALUE (UNKNOWN);

  /* Noted first, so that a circle of references ends. */
  value = cw_arena_alloc (&self->texts.arena, sizeof *value);
  *value = CW_XLS_VALUE (UNKNOWN);
  g_hash_table_insert (self->values, record, value);
  self->depth++;
  *value = cell.formula.at != NULL ? follow (self, sheet, place, cell.formula)
                                   : (CwXlsValue){ CW_XLS_GIVES_TEXT, NAN, cell.text };
  self->depth--;
  return *value;
}
