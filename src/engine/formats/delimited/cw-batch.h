#pragma once

#include "io/bytes/cw-lines.h"
#include "table/cw-arena.h"

/* How cells are written in a block of text. */
typedef struct
{
  char delimiter; /* 0 for one column */
  gboolean quotes;
  gboolean backslash;  /* within quotes, it escapes a quote or itself */
  const char *comment; /* (nullable) */
} CwCsvSyntax;

static inline gboolean
cw_csv_syntax_equal (CwCsvSyntax a, CwCsvSyntax b)
{
  return a.delimiter == b.delimiter && a.quotes == b.quotes && a.backslash == b.backslash;
}

typedef struct
{
  guint32 start;
  guint32 end;   /* where its line ending is */
  guint32 first; /* its first cell's place in the batch's ends */
  guint32 n_cells;
} CwRecord;

typedef struct
{
  guint32 start, end;
} CwSpan;

typedef enum
{
  CW_FAULT_NONE,
  CW_FAULT_ENCODING,
  CW_FAULT_OPEN_QUOTE,
  CW_FAULT_TEXT_AFTER_QUOTE,
  CW_FAULT_EXTRA_CELL,
  CW_FAULT_LONG_CELL,
  CW_FAULT_LONG_RECORD,
  CW_FAULT_MANY_COLUMNS,
  CW_FAULT_CCR_COUNT,
  CW_FAULT_CCR_CHANGED,
} CwFault;

/* A block of whole records from a file, and where their cells lie. Zeroed memory is an empty
 * batch; its buffers are reused from block to block. */
typedef struct
{
  char *data; /* with CW_TEXT_SLACK */
  gsize len;
  gboolean last; /* nothing follows */
  gboolean cut;  /* the block ends within a record that is past the limit */
  CwCsvSyntax syntax;
  guint n_trimmed; /* blank lines that end the file, and are not in the text */

  GArray *asides; /* (nullable) (element-type CwSpan): where lines that are no records stood */
  guint32 records_start, records_end; /* between what under_header and footer set aside */

  CwRecord *records;
  guint n_records;
  guint32 *ends; /* where each cell ends; the next of its record starts one byte on */
  guint n_ends;
  guint32 *signed_cells; /* the cells that start as a formula does */
  guint n_signed_cells;
  guint16 *columns; /* CC Record only: each cell's column, or CW_NO_COLUMN */
  guint n_lines;

  guint n_blank;
  gboolean blank_records; /* some of those had several cells */
  guint n_short;
  guint32 first_short;

  /* The first fault. The records before it are good, and no others are listed. */
  CwFault fault;
  guint32 fault_at;
  GError *read_error;

  /*< private >*/
  gsize room;
  gsize index_room;
} CwBatch;

#define CW_NO_COLUMN G_MAXUINT16

void cw_batch_reserve (CwBatch *batch, gsize len);
void cw_batch_set_text (CwBatch *batch, const char *text, gsize len);
void cw_batch_clear (CwBatch *batch);

/* Forgets the cells, and makes room for as many as the text can hold. */
void cw_batch_begin_index (CwBatch *batch);
void cw_batch_set_fault (CwBatch *batch, CwFault fault, gsize at, guint n_good_records);

/* Whether @c may stand round a quoted cell. */
static inline gboolean
cw_is_padding (char c, CwCsvSyntax syntax)
{
  return (c == ' ' || c == '\t') && c != syntax.delimiter;
}

static inline gboolean
cw_is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

/* Whether a formula may start with @c. Spreadsheets pass over tabs and line breaks before one. */
static inline gboolean
cw_starts_formula (char c)
{
  return c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || cw_is_line_end (c);
}

/* Where the line ending at @end stops. */
static inline gsize
cw_skip_line_end (const char *text, gsize len, gsize end)
{
  if (end >= len)
    return len;
  return end + 1 + (text[end] == '\r' && end + 1 < len && text[end + 1] == '\n');
}

/* A record's cell as the file has it, quotes and all. */
static inline CwText
cw_batch_raw (const CwBatch *batch, const CwRecord *record, guint cell)
{
  const guint32 *end = &batch->ends[record->first + cell];
  guint32 start = cell == 0 ? record->start : end[-1] + 1;
  return (CwText){ batch->data + start, *end - start };
}

/* Which of the record's cells is in @column, or -1. */
static inline int
cw_batch_find_cell (const CwBatch *batch, const CwRecord *record, guint column)
{
  if (G_LIKELY (batch->columns == NULL))
    return column < record->n_cells ? (int) column : -1;
  for (guint cell = 0; cell < record->n_cells; cell++)
    if (batch->columns[record->first + cell] == column)
      return cell;
  return -1;
}

static inline gboolean
cw_raw_is_quoted (CwText raw, CwCsvSyntax syntax)
{
  gsize i = 0;
  while (i < raw.len && cw_is_padding (raw.data[i], syntax))
    i++;
  return i < raw.len && raw.data[i] == '"' && syntax.quotes;
}

/* What stands between a quoted cell's quotes. */
CwText cw_raw_inside (CwText raw);
CwText cw_raw_unquote (CwText raw, gboolean backslash, CwArena *arena);

static inline CwText
cw_raw_value (CwText raw, CwCsvSyntax syntax, CwArena *arena)
{
  if (G_LIKELY ((guchar) raw.data[0] > '"') || !cw_raw_is_quoted (raw, syntax))
    return raw;
  return cw_raw_unquote (raw, syntax.backslash, arena);
}

/* A record's cell without the quotes round it, but with its escapes. */
static inline CwText
cw_batch_peek (const CwBatch *batch, const CwRecord *record, guint cell)
{
  CwText raw = cw_batch_raw (batch, record, cell);
  return cw_raw_is_quoted (raw, batch->syntax) ? cw_raw_inside (raw) : raw;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwBatch, cw_batch_clear)
