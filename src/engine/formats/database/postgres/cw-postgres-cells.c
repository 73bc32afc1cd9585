#include "formats/database/postgres/cw-postgres-cells.h"

#include "formats/database/postgres/cw-postgres-source.h"
#include "table/cw-value-number.h"

/* How a modifier holds its limits. */
#define MODIFIER_BASE 4
#define INTERVAL_HAS_SECONDS (1 << 28)
#define MOST_TIME_DECIMALS 6

/* One value for a column, or for a part of one. A part is in the server's own notation. */
typedef struct
{
  const CwPostgresColumn *column;
  const CwDatabaseCell *cell;
  gboolean is_part;
  CwText text;
} Fitting;

static gboolean fit (Fitting *self, GError **error);

static gboolean
refuse (const Fitting *self, CwLoss loss, GError **error)
{
  return cw_database_cell_refuse (self->cell, self->text, loss, error);
}

/* NaN, infinity and the like. */
static gboolean
is_special (CwText text)
{
  static const char *const words[] = { "nan", "inf", "infinity" };
  gsize sign = text.data[0] == '-' || text.data[0] == '+';
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (text.len - sign == strlen (words[i]) &&
        g_ascii_strncasecmp (text.data + sign, words[i], text.len - sign) == 0)
      return TRUE;
  return FALSE;
}

static CwCellReading
read_value (const Fitting *self, CwValueType type, CwDatabaseValue *value, GError **error)
{
  if (!self->is_part)
    return cw_database_cell_read (self->cell, self->text, type, value, error);
  return cw_database_spell (self->text, type, &CW_NOTATION_PLAIN, self->cell->out->arena, value)
             ? CW_CELL_READ
             : CW_CELL_UNREADABLE;
}

static gboolean
keeps_digits (const CwPostgresColumn *column, const CwDigits *digits)
{
  if (column->type == CW_POSTGRES_FLOAT4 || column->type == CW_POSTGRES_FLOAT8)
    return cw_digits_fit_binary (digits, column->type == CW_POSTGRES_FLOAT4);
  if (column->type != CW_POSTGRES_NUMERIC)
    return digits->n_decimals <= column->n_decimals;
  /* The scale is a signed number of 11 bits. */
  return column->modifier < MODIFIER_BASE ||
         digits->n_decimals <= (((column->modifier - MODIFIER_BASE) & 0x7ff) ^ 0x400) - 0x400;
}

/* The server shows money as $1,234.50, which with both of its marks can mean nothing else. */
static gboolean
read_as_shown (const Fitting *self, CwDatabaseValue *value)
{
  char decimal = self->column->decimal, thousands = decimal == '.' ? ',' : '.';
  CwText text = self->text;
  if (decimal == '\0' || memchr (text.data, decimal, text.len) == NULL ||
      memchr (text.data, thousands, text.len) == NULL ||
      !cw_database_spell (text, CW_VALUE_REAL, &(CwNotation){ decimal, thousands },
                          self->cell->out->arena, value))
    return FALSE;
  if (value->currency != 0)
    cw_database_cell_tally (self->cell, value->currency, FALSE);
  return TRUE;
}

static gboolean
fit_number (Fitting *self, GError **error)
{
  /* Neither whole numbers nor money may have an exponent. */
  const CwPostgresColumn *column = self->column;
  CwValueType type =
      cw_postgres_type_of (column->type) == CW_VALUE_REAL ? CW_VALUE_REAL : CW_VALUE_INTEGER;
  CwDatabaseValue value;
  CwCellReading reading = read_value (self, type, &value, error);
  if (reading == CW_CELL_REFUSED)
    return FALSE;
  if (reading == CW_CELL_UNREADABLE && !read_as_shown (self, &value))
    return is_special (self->text) ||
           cw_database_cell_refuse_unreadable (self->cell, self->text, CW_VALUE_REAL, error);
  if (!keeps_digits (column, &value.digits))
    return refuse (self, CW_LOSS_DIGITS, error);

  self->text = value.text;
  if (column->decimal != '\0')
    {
      self->text = cw_arena_copy (self->cell->out->arena, value.text);
      cw_swap_decimal_mark ((char *) self->text.data, self->text.len, '.', column->decimal);
    }
  return TRUE;
}

/* @n_decimals is that of a modifier, which may stand for no limit. */
static gboolean
keeps_seconds (const CwMoment *moment, int n_decimals)
{
  guint n_dropped = 9 - MIN ((guint) n_decimals, MOST_TIME_DECIMALS);
  return !moment->too_fine && moment->nanoseconds % cw_powers_of_ten[n_dropped] == 0;
}

/* A date that ends in BC or in a zone's name, which only the server knows. */
static gboolean
read_before_last_word (CwText text, CwMoment *moment)
{
  const char *space = memrchr (text.data, ' ', text.len), *end = text.data + text.len;
  if (!cw_text_starts_as_iso_date (text) || space == NULL || space + 1 == end ||
      !g_ascii_isupper (space[1]) ||
      !cw_moment_parse ((CwText){ text.data, space - text.data }, &CW_NOTATION_PLAIN, moment))
    return FALSE;
  if (cw_text_equal ((CwText){ space, end - space }, cw_text (" BC")))
    return TRUE;
  moment->has_zone = TRUE;
  moment->zone = 1;
  return moment->has_time;
}

/* The server would read 01/02/03 in an order of its own. */
static gboolean
fit_date (Fitting *self, GError **error)
{
  const CwPostgresColumn *column = self->column;
  CwDatabaseValue value;
  CwCellReading reading = read_value (self, CW_VALUE_DATE, &value, error);
  if (reading == CW_CELL_REFUSED)
    return FALSE;
  if (reading == CW_CELL_UNREADABLE && !read_before_last_word (self->text, &value.moment))
    return is_special (self->text) ||
           cw_database_cell_refuse_unreadable (self->cell, self->text, CW_VALUE_DATE, error);

  const CwMoment *moment = &value.moment;
  gboolean is_day = column->type == CW_POSTGRES_DATE && !column->widens;
  if (is_day && (moment->nanoseconds != 0 || moment->too_fine))
    return refuse (self, CW_LOSS_TIME, error);
  if (is_day ? moment->zone != 0 : column->type == CW_POSTGRES_TIMESTAMP && moment->has_zone)
    return refuse (self, CW_LOSS_ZONE, error);
  if (!keeps_seconds (moment, column->modifier))
    return refuse (self, CW_LOSS_DIGITS, error);
  if (column->widens)
    cw_database_cell_tally (self->cell, moment->has_zone ? CW_UNIT_ZONED_TIME : CW_UNIT_LOCAL_TIME,
                            moment->nanoseconds != 0);
  if (reading == CW_CELL_READ)
    self->text = value.text;
  return TRUE;
}

/* It is read as the time of some day. */
static gboolean
fit_time (Fitting *self, GError **error)
{
  static const char day[] = "2000-01-01 ";
  CwArena *arena = self->cell->out->arena;
  CwDatabaseValue value;
  CwText time = cw_database_spell (self->text, CW_VALUE_TIME, &CW_NOTATION_PLAIN, arena, &value)
                    ? value.text
                    : self->text;
  gsize day_len = strlen (day);
  memcpy (mempcpy (cw_arena_reserve (arena, day_len + time.len), day, day_len), time.data,
          time.len);
  gboolean is_fraction =
      memchr (time.data, '.', time.len) != NULL && memchr (time.data, ':', time.len) == NULL;
  if (!cw_database_spell (cw_arena_commit (arena, day_len + time.len), CW_VALUE_DATE,
                          &CW_NOTATION_PLAIN, arena, &value) ||
      !value.moment.has_time || is_fraction)
    return refuse (self, CW_LOSS_NOT_A_TIME, error);
  if (value.moment.has_zone && self->column->type == CW_POSTGRES_TIME)
    return refuse (self, CW_LOSS_ZONE, error);
  if (!keeps_seconds (&value.moment, self->column->modifier))
    return refuse (self, CW_LOSS_DIGITS, error);
  self->text = (CwText){ value.text.data + day_len, value.text.len - day_len };
  return TRUE;
}

/* A whole number counts the smallest unit that the column has. */
static gboolean
fit_interval (const Fitting *self, GError **error)
{
  int modifier = self->column->modifier;
  CwDigits digits;
  if (!(modifier & INTERVAL_HAS_SECONDS))
    return (cw_digits_scan (self->text, '.', &digits) && digits.only_digits) ||
           refuse (self, CW_LOSS_INTERVAL, error);

  const char *point = memrchr (self->text.data, '.', self->text.len);
  const char *end = self->text.data + self->text.len;
  int n_decimals = MIN (modifier & 0xffff, MOST_TIME_DECIMALS);
  for (int i = 1; point != NULL && point + i < end && g_ascii_isdigit (point[i]); i++)
    if (i > n_decimals && point[i] != '0')
      return refuse (self, CW_LOSS_DIGITS, error);
  return TRUE;
}

/* Spaces at the end mean nothing in a char(n), which pads with them. */
static gboolean
fit_length (const Fitting *self, GError **error)
{
  int most = self->column->modifier - MODIFIER_BASE;
  gsize len = self->text.len;
  while (self->column->type == CW_POSTGRES_BPCHAR && len > 0 && self->text.data[len - 1] == ' ')
    len--;
  return most < 0 || len <= (gsize) most || g_utf8_strlen (self->text.data, (gssize) len) <= most ||
         refuse (self, CW_LOSS_LENGTH, error);
}

/* Takes what stands before the next separator, without its quotes and escapes. */
static CwText
take_part (const char **at, const char *end, const char *separators, CwArena *arena)
{
  char *part = cw_arena_reserve (arena, end - *at), *out = part;
  gboolean quoted = FALSE;
  for (; *at < end && (quoted || strchr (separators, **at) == NULL); (*at)++)
    if (*at + 1 < end && (**at == '\\' || (quoted && **at == '"' && (*at)[1] == '"')))
      *out++ = *++*at;
    else if (**at == '"')
      quoted = !quoted;
    else if (quoted || out > part || **at != ' ')
      *out++ = **at;
  return cw_arena_commit (arena, out - part);
}

static gboolean
fit_parts (const Fitting *self, GError **error)
{
  const CwPostgresColumn *column = self->column;
  const char *end = self->text.data + self->text.len;
  /* What stands before the first bracket is an array's bounds, or the word for an empty range. */
  const char *at = self->text.data;
  while (at < end && strchr (column->separators, *at) == NULL)
    at++;
  for (guint n = 0; at < end;)
    {
      n += *at++ == ',';
      Fitting part = { &g_array_index (column->parts, CwPostgresColumn, n % column->parts->len),
                       self->cell, TRUE,
                       take_part (&at, end, column->separators, self->cell->out->arena) };
      gboolean is_null = part.text.len == 4 && g_ascii_strncasecmp (part.text.data, "NULL", 4) == 0;
      if (part.text.len > 0 && !is_null && !fit (&part, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
fit (Fitting *self, GError **error)
{
  CwValueType type = cw_postgres_type_of (self->column->type);
  CwDatabaseValue value;
  if (cw_value_type_is_number (type))
    return fit_number (self, error);
  if (type == CW_VALUE_DATE)
    return fit_date (self, error);

  switch (self->column->type)
    {
    case CW_POSTGRES_BOOL:
      if (cw_database_spell (self->text, type, &CW_NOTATION_PLAIN, self->cell->out->arena, &value))
        self->text = value.text;
      return TRUE;
    case CW_POSTGRES_MONEY:
      return fit_number (self, error);
    case CW_POSTGRES_TIME:
    case CW_POSTGRES_TIMETZ:
      return fit_time (self, error);
    case CW_POSTGRES_INTERVAL:
      return fit_interval (self, error);
    case CW_POSTGRES_VARCHAR:
    case CW_POSTGRES_BPCHAR:
      return fit_length (self, error);
    case CW_POSTGRES_NAME:
      return self->text.len <= CW_POSTGRES_LONGEST_NAME || refuse (self, CW_LOSS_LENGTH, error);
    case CW_POSTGRES_CHAR:
      return self->text.len <= 1 || refuse (self, CW_LOSS_LENGTH, error);
    case CW_POSTGRES_BYTEA:
      /* The server would take the backslashes of a text for escapes. */
      if (!cw_text_spells_bytes (self->text))
        self->text = cw_database_spell_bytes (self->text, self->cell->out->arena);
      return TRUE;
    default:
      return self->column->parts == NULL || fit_parts (self, error);
    }
}

/* Whether the column holds whatever the source's does. */
static gboolean
is_like_source (const CwPostgresColumn *column, const CwDatabaseCell *cell)
{
  const CwPostgresSource *source = cw_postgres_source_from (cell->out->layout->source);
  int from = cw_database_find_source (cell->out->layout, cell->column);
  return source != NULL && from >= 0 && source->types[from].type == column->type &&
         (column->modifier < 0 || column->modifier == source->types[from].modifier);
}

/* Most cells are spelt as the server wants them. @has_points where a point is surely decimal. */
static inline gboolean
is_ready (const CwPostgresColumn *column, CwValueType type, CwText text, gboolean has_points)
{
  CwDigits digits;
  if (type == CW_VALUE_DATE)
    return !column->widens && text.len == CW_ISO_DATE_LEN && cw_text_starts_as_iso_date (text);
  return cw_value_type_is_number (type) && cw_digits_scan (text, '.', &digits) && !digits.padded &&
         (digits.only_digits || (type == CW_VALUE_REAL && has_points)) &&
         keeps_digits (column, &digits);
}

const CwText *
cw_postgres_spell_cells (const CwPostgresColumn *column, CwDatabaseCell *cell, GError **error)
{
  const CwOutputRows *out = cell->out;
  const CwSource *source = out->layout->source;
  CwValueType type = cw_postgres_type_of (column->type);
  char decimal = out->layout->schema->notation.decimal;
  gboolean is_text = column->type == CW_POSTGRES_TEXT;
  gboolean copies = is_like_source (column, cell) && !column->widens;
  gboolean swaps_mark = type == CW_VALUE_REAL && decimal != '.';
  gboolean has_points = decimal == '.' && out->layout->columns[cell->column].slot < 0;
  CwText *texts = cw_database_cell_fetch (cell);
  if ((is_text && source->has_nulls) ||
      (copies && !swaps_mark && out->layout->columns[cell->column].slot < 0))
    return texts;

  for (guint row = 0, n = out->map.n; row < n; row++)
    {
      if (is_text && texts[row].len > 0)
        continue;
      cell->row = row;
      if (cw_database_takes_as_null (texts[row], type, source))
        texts[row] = CW_TEXT_NULL;
      else if (copies && !cw_database_cell_is_new (cell))
        {
          if (!swaps_mark)
            continue;
          texts[row] = cw_arena_copy (out->arena, texts[row]);
          cw_swap_decimal_mark ((char *) texts[row].data, texts[row].len, decimal, '.');
        }
      else if (texts[row].len > 0 && !is_ready (column, type, texts[row], has_points))
        {
          Fitting fitting = { column, cell, FALSE, texts[row] };
          if (!fit (&fitting, error))
            return NULL;
          texts[row] = fitting.text;
        }
    }
  return texts;
}
