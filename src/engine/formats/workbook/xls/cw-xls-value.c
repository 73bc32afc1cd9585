/* The operators and functions of formulas, as far as they decide on a text. */

#include "formats/workbook/xls/cw-xls-value.h"

#include "formats/workbook/sheet/cw-cell-text.h"

#define MOST_JOINED_BYTES ((gsize) 3 * 32767) /* as a cell holds */

enum
{
  FUNCTION_IF = 1,
  FUNCTION_TRUE = 34,
  FUNCTION_FALSE = 35,
  FUNCTION_AND = 36,
  FUNCTION_OR = 37,
  FUNCTION_NOT = 38,
  FUNCTION_OFFSET = 78,
  FUNCTION_TRANSPOSE = 83,
  FUNCTION_CHOOSE = 100,
  FUNCTION_CELL = 125,
  FUNCTION_ISNUMBER = 128,
  FUNCTION_ISBLANK = 129,
  FUNCTION_INDIRECT = 148,
  FUNCTION_DGET = 235,
  FUNCTION_INFO = 244,
  FUNCTION_NEWER = 255, /* than the format, as IFERROR and CONCAT are; its name comes first */
  FUNCTION_CONCATENATE = 336,
  FUNCTION_HYPERLINK = 359,
};

guint
cw_xls_function_count_arguments (guint function)
{
  /* One digit for each function, 50 to a line. */
  static const char counts[] = "--11------0---21111011111112--231100--12333333-32-"
                               "-----------3-0-3311111110111-----1--1-----4----211"
                               "-33--1-----1111--214-1----111111--------1134------"
                               "------------1112------------------1----31----33113"
                               "-------4--312211----20-------1111113--------1-----"
                               "--2--------1---------1-422233133311243243334131312"
                               "33422222232222224--------2222--22----2----11--21--"
                               "4312----2-1-------11111111111";
  return function < sizeof counts ? (guint) g_ascii_digit_value (counts[function]) : G_MAXUINT;
}

static gboolean
is_text_function (guint number)
{
  /* DOLLAR, FIXED, REPT, MID, TEXT, CHAR, LOWER, UPPER, PROPER, LEFT, RIGHT, TRIM, REPLACE,
   * SUBSTITUTE, T, CLEAN, ADDRESS, ROMAN, and those for East Asian and Thai text. */
  static const guint16 numbers[] = { 13,  14,  30,  31,  48,  111, 112, 113, 114,
                                     115, 116, 118, 119, 120, 130, 162, 219, 354,
                                     204, 207, 208, 209, 210, 214, 215, 360, 368 };
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (numbers[i] == number)
      return TRUE;
  return FALSE;
}

static CwXlsValue
number_value (double number)
{
  return (CwXlsValue){ CW_XLS_GIVES_NUMBER, isfinite (number) ? number : NAN };
}

/* Unknown if what it was judged @from is. */
static CwXlsValue
truth_value (gboolean truth, double from)
{
  return (CwXlsValue){ CW_XLS_GIVES_TRUTH, isnan (from) ? NAN : truth != FALSE };
}

/* Programs take nearly equal numbers for equal, each by its own measure. */
static double
subtract (double a, double b)
{
  return a == b || fabs (a - b) > 1e-12 * fabs (a) ? a - b : NAN;
}

/* 0 for equal, and 1 for unequal, as a number is to any text. Whether case counts is a setting, so
 * texts that differ in nothing else are not judged. */
static double
compare_texts (CwXlsValue a, CwXlsValue b)
{
  if (a.text.data == NULL || b.text.data == NULL)
    return (a.text.data == NULL && !isnan (a.number)) || (b.text.data == NULL && !isnan (b.number))
               ? 1
               : NAN;
  if (cw_text_equal (a.text, b.text))
    return 0;
  g_autofree char *first = g_utf8_casefold (a.text.data, (gssize) a.text.len);
  g_autofree char *second = g_utf8_casefold (b.text.data, (gssize) b.text.len);
  return g_str_equal (first, second) ? NAN : 1;
}

static CwXlsValue
compare (CwXlsOperator sign, CwXlsValue a, CwXlsValue b)
{
  double excess = a.gives == b.gives ? subtract (a.number, b.number) : NAN;
  if ((sign == CW_XLS_EQUAL || sign == CW_XLS_UNEQUAL) &&
      MAX (a.gives, b.gives) == CW_XLS_GIVES_TEXT)
    excess = compare_texts (a, b);
  gboolean less = excess < 0, equal = excess == 0;
  const gboolean truths[] = { less, less || equal, equal, !less, !less && !equal, !equal };
  return truth_value (truths[sign - CW_XLS_LESS], excess);
}

/* Programs differ in how they spell a truth, and in when they turn to an exponent. */
static CwText
spell (CwXlsValue value, CwArena *arena)
{
  double size = fabs (value.number);
  if (value.text.data != NULL || value.gives != CW_XLS_GIVES_NUMBER ||
      !(size == 0 || (size >= 1e-4 && size < 1e15)))
    return value.text;
  return cw_double_to_text (value.number, (CwNumberFormat){ 0 }, FALSE, arena);
}

static CwXlsValue
join (const CwXlsValue *parts, guint n, CwXlsTexts *texts)
{
  g_autoptr (GString) joined = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    {
      CwText part = spell (parts[i], &texts->arena);
      if (part.data == NULL || part.len > texts->room || joined->len + part.len > MOST_JOINED_BYTES)
        return CW_XLS_VALUE (TEXT);
      texts->room -= part.len;
      g_string_append_len (joined, part.data, (gssize) part.len);
    }
  return (CwXlsValue){ CW_XLS_GIVES_TEXT, NAN,
                       cw_arena_copy (&texts->arena, (CwText){ joined->str, joined->len }) };
}

CwXlsValue
cw_xls_value_operate (CwXlsOperator sign, const CwXlsValue operands[2], CwXlsTexts *texts)
{
  double a = operands[0].number, b = operands[1].number;
  switch (sign)
    {
    case CW_XLS_ADD:
    case CW_XLS_SUBTRACT:
      return number_value (subtract (a, sign == CW_XLS_ADD ? -b : b));
    case CW_XLS_MULTIPLY:
      return number_value (a * b);
    case CW_XLS_DIVIDE:
      return number_value (b != 0 ? a / b : NAN);
    case CW_XLS_RAISE:
      return CW_XLS_VALUE (NUMBER);
    case CW_XLS_JOIN:
      return join (operands, 2, texts);
    default:
      return compare (sign, operands[0], operands[1]);
    }
}

/* The choice at @index, or what all may give where that is unknown. */
static CwXlsValue
choose (double index, const CwXlsValue *choices, guint n)
{
  if (index >= 0 && index < n)
    return choices[(guint) index];
  CwXlsGives least = CW_XLS_GIVES_TEXT, most = CW_XLS_GIVES_NUMBER;
  for (guint i = 0; i < n; i++)
    {
      least = MIN (least, choices[i].gives);
      most = MAX (most, choices[i].gives);
    }
  return (CwXlsValue){ MAX (least, MIN (most, CW_XLS_GIVES_UNKNOWN)), NAN };
}

/* A function that the file gives by its @name. */
static CwXlsValue
call_newer (CwText name, const CwXlsValue *arguments, guint n)
{
  g_autofree char *copy = cw_text_dup (name);
  const char *word =
      copy != NULL && g_str_has_prefix (copy, "_xlfn.") ? strchr (copy, '.') + 1 : "";
  if (g_strv_contains ((const char *[]){ "CONCAT", "TEXTJOIN", "UNICHAR", "BASE", NULL }, word))
    return CW_XLS_VALUE (TEXT);
  if (g_strv_contains (
          (const char *[]){ "SUMIFS", "COUNTIFS", "AVERAGEIFS", "MINIFS", "MAXIFS", NULL }, word))
    return CW_XLS_VALUE (NUMBER);
  if (n == 2 && g_strv_contains ((const char *[]){ "IFERROR", "IFNA", NULL }, word))
    return choose (arguments->text.data != NULL || !isnan (arguments->number) ? 0 : NAN, arguments,
                   n);
  if (n > 0 && g_strv_contains ((const char *[]){ "IFS", "SWITCH", NULL }, word))
    return choose (NAN, arguments, n);
  return CW_XLS_VALUE (UNKNOWN);
}

/* AND and OR pass over empty cells. */
static CwXlsValue
combine_truths (gboolean needs_all, const CwXlsValue *truths, guint n)
{
  double n_true = 0;
  for (guint i = 0; i < n; i++)
    n_true += truths[i].gives == CW_XLS_GIVES_TRUTH ? truths[i].number : NAN;
  return truth_value (needs_all ? n_true == n : n_true > 0, n_true);
}

CwXlsValue
cw_xls_value_call (guint function, const CwXlsValue *arguments, guint n, CwXlsTexts *texts)
{
  if (function == FUNCTION_CONCATENATE)
    return join (arguments, n, texts);
  if (n == 0)
    return function == FUNCTION_TRUE || function == FUNCTION_FALSE
               ? truth_value (function == FUNCTION_TRUE, 0)
               : CW_XLS_VALUE (NUMBER);
  CwXlsValue first = arguments[0];
  switch (function)
    {
    case FUNCTION_IF:
      return choose (
          truth_value (first.number == 0, first.number).number,
          (CwXlsValue[]){ arguments[n > 1], n > 2 ? arguments[2] : truth_value (FALSE, 0) }, 2);
    case FUNCTION_CHOOSE:
      return choose (first.number - 1, arguments + 1, n - 1);
    case FUNCTION_AND:
    case FUNCTION_OR:
      return combine_truths (function == FUNCTION_AND, arguments, n);
    case FUNCTION_NOT:
      return truth_value (first.number == 0, first.number);
    case FUNCTION_ISNUMBER:
      return truth_value (first.text.data == NULL, first.text.data != NULL ? 0
                                                   : first.gives == CW_XLS_GIVES_NUMBER
                                                       ? first.number
                                                       : NAN);
    case FUNCTION_ISBLANK:
      return truth_value (first.gives == CW_XLS_GIVES_NUMBER && first.text.data != NULL,
                          first.text.data != NULL ? 0 : first.number);
    case FUNCTION_NEWER:
      return call_newer (first.function, arguments + 1, n - 1);
    case FUNCTION_HYPERLINK:
      return arguments[n - 1];
    case FUNCTION_OFFSET:
    case FUNCTION_TRANSPOSE:
    case FUNCTION_CELL:
    case FUNCTION_INDIRECT:
    case FUNCTION_DGET:
    case FUNCTION_INFO:
      return CW_XLS_VALUE (UNKNOWN);
    default:
      return is_text_function (function) ? CW_XLS_VALUE (TEXT) : CW_XLS_VALUE (NUMBER);
    }
}
