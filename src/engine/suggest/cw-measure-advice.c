#include "suggest/cw-measure-advice.h"

#include "plan/cw-measures.h"
#include "table/cw-value.h"

/* Each is a whole word of a column's name, in English, German, French, Spanish, Portuguese, Italian
 * or Dutch. */
static const char *const money_words[] = {
  "amount", "amt",    "cost",    "costs",    "spend", "spending", "revenue", "payroll",
  "salary", "wages",  "expense", "expenses", "debit", "usd",      "eur",     "gbp",
  "betrag", "kosten", "umsatz",  "montant",  "coût",  "importe",  "monto",   "coste",
  "custo",  "costo",  "importo", "bedrag",   NULL,
};

/* Other things that add up. */
static const char *const quantity_words[] = {
  "total",     "sum",        "count",    "quantity", "qty",    "units",      "volume",
  "hours",     "sales",      "receipts", "turnover", "income", "budget",     "value",
  "employees", "employment", "emp",      "jobs",     "staff",  "workers",    "headcount",
  "fte",       "population", "pop",      "persons",  "people", "households", "establishments",
  "firms",     "payann",     "exports",  "imports",  "tonnes", "tons",       "kg",
  "kwh",       "usage",      "anzahl",   "menge",    "nombre", "cantidad",   NULL,
};

/* "Cost center" and "unit cost" do not add up. */
static const char *const other_words[] = {
  "id",     "code",  "center",  "centre", "type",    "category", "class", "band", "unit", "price",
  "rate",   "per",   "percent", "pct",    "average", "avg",      "mean",  "year", "date", "balance",
  "median", "share", "ratio",   "index",  "min",     "max",      "low",   "high", NULL,
};

/* Returns: (transfer full): the words of "BilledCost" or "billed_cost", in lower case */
static GStrv
split_name (const char *name)
{
  g_autoptr (GString) words = g_string_new (NULL);
  gunichar last = 0;
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      if (g_unichar_isupper (c) && g_unichar_islower (last))
        g_string_append_c (words, ' ');
      g_string_append_unichar (words, g_unichar_isalpha (c) ? g_unichar_tolower (c) : ' ');
      last = c;
    }
  return g_strsplit (words->str, " ", -1);
}

static gboolean
has_any (GStrv words, const char *const *sought)
{
  for (; *words != NULL; words++)
    if (g_strv_contains (sought, *words))
      return TRUE;
  return FALSE;
}

gboolean
cw_column_holds_numbers (const CwTable *rows, guint column)
{
  if (rows->schema->columns[column].type != CW_VALUE_TEXT)
    return cw_value_type_is_number (rows->schema->columns[column].type);
  guint n = 0;
  for (guint row = 0; row < rows->n_rows; row++)
    {
      CwText cell = cw_text_trim (cw_table_get (rows, row, column));
      if (cw_measure_is_empty (cell))
        continue;
      if (!cw_value_parse (cell, CW_VALUE_REAL, &rows->schema->notation, &(CwValue){ 0 }))
        return FALSE;
      n++;
    }
  return n > 0;
}

static gboolean
starts_with_currency (const CwTable *rows, guint column)
{
  CwSpelling spelling;
  return rows->n_rows > 0 &&
         cw_value_parse_spelled (cw_table_get (rows, 0, column), CW_VALUE_REAL,
                                 &rows->schema->notation, &(CwValue){ 0 }, &spelling) &&
         spelling.currency != 0;
}

static gboolean
is_amount (const CwTable *rows, guint column, gboolean any_quantity)
{
  static const char *const counting_words[] = { "count", "number", "no", NULL };
  g_auto (GStrv) words = split_name (rows->schema->columns[column].name);
  gboolean is_money = !has_any (words, counting_words) &&
                      (has_any (words, money_words) || starts_with_currency (rows, column));
  /* "Number of employees" counts them, and "usage number" does not. */
  gboolean is_quantity = g_strv_contains ((const char **) words, "number") ||
                                 g_strv_contains ((const char **) words, "no")
                             ? g_strv_contains ((const char **) words, "of")
                             : has_any (words, quantity_words);
  return !has_any (words, other_words) && (is_money || (any_quantity && is_quantity)) &&
         cw_column_holds_numbers (rows, column);
}

int
cw_suggest_measure (const CwTable *rows)
{
  for (guint column = 0; column < rows->schema->n_columns; column++)
    if (is_amount (rows, column, FALSE))
      return (int) column;
  return -1;
}

GArray *
cw_suggest_amounts_to_divide (const CwTable *rows)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint column = 0; column < rows->schema->n_columns; column++)
    if (is_amount (rows, column, TRUE))
      g_array_append_val (columns, column);
  return columns;
}
