#pragma once

#include "table/cw-arena.h"

/* A database's NULL: an empty cell to all that do not ask. */
extern const char cw_null_data[CW_TEXT_SLACK];
#define CW_TEXT_NULL ((CwText){ cw_null_data, 0 })

static inline gboolean
cw_text_is_absent (CwText text)
{
  return text.data == cw_null_data;
}

/* A cell's mark says that it is meant as it is, spaces and all. The other bits are a format's own,
 * for a sink of the same format. */
#define CW_MARK_QUOTED 1

typedef enum
{
  CW_ASIDE_COMMENT,
  CW_ASIDE_UNDER_HEADER,
  CW_ASIDE_FOOTER,
} CwAsideKind;

/* A line that is no record: a comment, or what under_header or footer set aside. */
typedef struct
{
  guint before; /* the row of its batch that it stands before; their number for after the last */
  guint64 line; /* 0 where the source does not say */
  GStrv cells;
  gboolean in_columns; /* it is a record with one cell for each column */
  char *raw;           /* (nullable): as a text file has it, with its line ending */
  CwAsideKind kind;
} CwAside;

/* Returns: (transfer full) (element-type CwAside): an empty list that owns what its items hold */
GArray *cw_asides_new (void);

typedef struct CwRows CwRows;

typedef struct
{
  void (*free) (CwRows *rows);

  /* The cells of @column in @n rows from @first on, each with CW_TEXT_SLACK, and their (nullable)
   * @marks. They last until the rows are read into again or @arena is reset. */
  void (*get_column) (const CwRows *rows, guint column, guint first, guint n, CwText *cells,
                      guint8 *marks, CwArena *arena);

  /* The lines of the first @n rows, once they are settled. */
  void (*get_lines) (const CwRows *rows, guint n, guint64 *lines);

  /* (optional): how many cells @row has of its own, in a format whose rows can be short. */
  guint (*count_cells) (const CwRows *rows, guint row);
} CwRowsClass;

/* A batch of a source's rows, which a format's own struct starts with. It is used again from
 * batch to batch. */
struct CwRows
{
  const CwRowsClass *class;
  guint n;        /* a reader may lower it, to leave out the last rows */
  gsize n_bytes;  /* about what their cells take */
  gboolean last;  /* nothing follows */
  GArray *asides; /* (nullable) (element-type CwAside): in their order */
  GError *error;  /* (nullable): what ended the reading, after these rows */

  /* Rows that may be totals or cut off, unless a key says what they are. */
  GArray *closing_lines; /* (nullable) (element-type CwClosingLine): whole once they are settled */
  guint fewest_cells;    /* of the shortest row; 0 where none is short */
  gboolean ends_short;   /* the last row is short and has no line ending */
};

void cw_rows_free (CwRows *rows);

/* Takes over what @aside holds. */
void cw_rows_add_aside (CwRows *rows, CwAside aside);

static inline void
cw_rows_get_column (const CwRows *rows, guint column, CwText *cells, CwArena *arena)
{
  rows->class->get_column (rows, column, 0, rows->n, cells, NULL, arena);
}

/* For a message: it may take as long as all the lines before it do. */
guint64 cw_rows_get_line (const CwRows *rows, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRows, cw_rows_free)
