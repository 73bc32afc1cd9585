#pragma once

#include <gio/gio.h>

#include "io/cw-file-options.h"
#include "io/cw-rows.h"
#include "table/cw-origin.h"
#include "table/cw-schema.h"

#define CW_BLOCK_BYTES ((gsize) 256 * 1024)

/* A source that may have totals keeps this many records together in its last batch, besides its
 * footer, so that a total and its footnotes can be compared with the others. */
#define CW_LAST_ROWS_TOGETHER 8

/* What the opener of a source knows beforehand. */
typedef struct
{
  const char *const *wanted; /* (nullable): the columns that the project names */
  gboolean rewindable;       /* it may be read more than once */
  guint64 enough_rows; /* look no further for columns, once the wanted ones are found; 0 for all */
} CwSourceNeeds;

/* What one reading of a source is for. */
typedef struct
{
  /* (nullable): by column, whether a rule reads it or a sink writes it anew. Another column's cells
   * may still be asked for, but one of them that cannot be told is empty, and no error. */
  const gboolean *used;
  guint64 max_rows;       /* no more than these will be taken; 0 for all */
  gboolean writes_asides; /* a sink writes them anew, so their cells are used too */
} CwReading;

typedef struct CwEdgeRows CwEdgeRows;
typedef struct CwSource CwSource;
typedef struct CwSourcePart CwSourcePart;

/* A reading is: begin; for each batch read, parse and settle; end. Only parse runs beside other
 * calls, and read and settle may run beside each other. A fault goes into the rows' error, after
 * the rows that are good. */
typedef struct
{
  /* (optional): frees the format's own members; cw_source_free() does the rest. */
  void (*clear) (CwSource *source);

  /* (optional): the default is cw_cell_rows_new(). */
  CwRows *(*new_rows) (const CwSource *source);

  /* Goes to the first row. @reading lasts until the end. */
  gboolean (*begin) (CwSource *source, const CwReading *reading, GCancellable *cancellable,
                     GError **error);

  /* Takes about @size bytes into @rows, which come empty, and moves the position on. One thread at
   * a time. Returns FALSE, with nothing taken, at the end. */
  gboolean (*read) (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable);

  /* (optional): what is left to do to them, on any number of threads at once. */
  void (*parse) (const CwSource *source, CwRows *rows);

  /* (optional): one batch at a time, in their order: counts, and works out lines. */
  void (*settle) (CwSource *source, CwRows *rows);

  /* (optional): the reading is over, at the last row or before it. */
  void (*end) (CwSource *source);

  /* (optional): adds the notes and warnings about its head, and about the rows of the last reading
   * if there was one. */
  void (*remark) (const CwSource *source, GPtrArray *problems);

  /* For a source of sources, in place of all but clear: see cw-source-part.h. Its first part
   * lasts as long as it does. */
  gboolean (*open_part) (CwSource *source, guint index, CwSourcePart *part,
                         GCancellable *cancellable, GError **error);
} CwSourceClass;

/* A table that is open to be read: its columns are known, and its rows come in batches. A format's
 * own struct starts with this one, and fills it in. What it holds is freed with it. */
struct CwSource
{
  const CwSourceClass *class;
  CwSchema *schema; /* with the types that the source knows; the opener may set others */
  CwOrigin origin;
  CwReadOptions options; /* their strings are the opener's */
  char *stamp;           /* (nullable): differs once the rows may; without it nothing is cached */
  guint64 size;          /* in the units of the position, for progress; 0 where unknown */
  guint64 position;      /* of the reading */
  gboolean has_nulls;    /* an empty cell that is not CW_TEXT_NULL is the empty text */
  gboolean may_have_totals; /* people make such files, so the last record may be none */
  guint64 totals_line;      /* of a row that the format itself calls totals; 0 for none */
  GArray *preamble;         /* (nullable) (element-type CwAside): comments above the header */

  /* The style of text that is written from it. */
  CwDialect dialect;
  const char *encoding;

  GPtrArray *part_paths; /* (nullable) (element-type filename): of a source of sources */

  /* The opener's, for cw_source_load(). */
  gboolean *demanded;     /* (nullable): by column, whether the project names it */
  gboolean only_demanded; /* the others are left empty */

  guint64 n_rows; /* settled in this reading */

  /*< private >*/
  CwEdgeRows *edges;
};

/* A zeroed struct of @size bytes, called @name in messages, in the style of plain CSV. */
gpointer cw_source_alloc (const CwSourceClass *class, gsize size, const char *name,
                          const CwReadOptions *options);
void cw_source_free (CwSource *source);

/* Opens @path, which overrides that of @options, in the format that takes it. The strings of
 * @options last as long as the source. */
CwSource *cw_source_open (const char *path, const CwReadOptions *options,
                          const CwSourceNeeds *needs, GCancellable *cancellable, GError **error);

/* Returns: (transfer container): the names of its columns, as a source may want them */
const char **cw_schema_list_names (const CwSchema *schema);

/* Whether @schema has all of the (nullable) @names. */
gboolean cw_schema_has_all (const CwSchema *schema, const char *const *names);

/* How @options say that numbers and dates are spelt. */
gboolean cw_read_options_get_notation (const CwReadOptions *options, CwNotation *notation,
                                       GError **error);

CwRows *cw_source_new_rows (const CwSource *source);
gboolean cw_source_begin (CwSource *source, const CwReading *reading, GCancellable *cancellable,
                          GError **error);
gboolean cw_source_read (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable);
void cw_source_parse (const CwSource *source, CwRows *rows);

/* Fails with the rows' error, if they have one. */
gboolean cw_source_settle (CwSource *source, CwRows *rows, GError **error);
void cw_source_end (CwSource *source);
void cw_source_remark (const CwSource *source, GPtrArray *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSource, cw_source_free)
