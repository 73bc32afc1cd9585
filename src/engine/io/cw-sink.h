#pragma once

#include "io/bytes/cw-output-file.h"
#include "io/cw-lineage.h"
#include "io/cw-source.h"
#include "table/cw-row-map.h"

/* Where an output column's cells come from. */
typedef struct
{
  int source;             /* the source's column, or -1 for an added one */
  int slot;               /* of its new values, or -1 where no rule touches it */
  int old_slot;           /* of the source's values, where it is recoded; else -1 */
  gboolean type_declared; /* by a field's new_type */
  gboolean is_padded;     /* so a cell of digits is text, even where it is unchanged */
} CwOutputColumn;

/* An output's columns, and how they are made from a source's. Those of the source keep their order
 * unless files are joined. One that is missing is left out; one with another label is renamed. */
typedef struct
{
  const CwSource *source;
  CwSchema *schema; /* a recoded or added column has the type of its new values */
  CwOutputColumn *columns;
  gboolean joined;    /* the rows of several files go to one output, without their asides */
  gboolean maps_rows; /* a step may repeat or drop the source's rows */

  /* (nullable): by column, the source's column that it is or was recoded from, or -1 */
  int *made_from;

  /* (nullable) (element-type CwLineage): for a database, by column; NULL for the source's own */
  GPtrArray *lineages;
} CwOutputLayout;

/* Takes over @columns. */
CwOutputLayout *cw_output_layout_new (const CwSource *source, CwSchema *schema,
                                      CwOutputColumn *columns);
void cw_output_layout_free (CwOutputLayout *layout);

/* The first of the source's columns that the output lacks, or -1. */
int cw_output_layout_find_left_out (const CwOutputLayout *layout);
gboolean cw_output_layout_is_renamed (const CwOutputLayout *layout, guint column);

/* A batch on its way out. Each thread has its own, and uses it again. */
typedef struct
{
  const CwOutputLayout *layout; /* of these very rows */
  const CwRows *rows;           /* the source's */
  CwText *const *slots;         /* a value for each row, with CW_TEXT_SLACK */
  CwArena *arena;               /* reset between batches */
  CwRowMap map; /* the rows to write; a row is one of these unless it is called the source's */

  guint row;           /* the next to encode or, after an error, the one at fault */
  GString *bytes;      /* from encode to write */
  guint64 count;       /* likewise, for whatever the sink counts; 0 at the start of a batch */
  guint64 other_count; /* the same, but the sink resets it */
  gpointer data;       /* (nullable): the sink's own */
  GDestroyNotify destroy;
} CwOutputRows;

void cw_output_rows_clear (CwOutputRows *out);

/* The cells of the output's @column, one for each row. One that no rule changed is the source's
 * own, NULL or not, and one that was emptied, or added empty, is CW_TEXT_NULL.
 * Returns: (transfer none): in the arena */
const CwText *cw_output_rows_get_column (const CwOutputRows *out, guint column);

/* The same for a @column of the source, as it was read. */
CwText *cw_output_rows_get_source_column (const CwOutputRows *out, guint column);

/* Whether a rule changed or added this cell. */
static inline gboolean
cw_output_rows_is_new (const CwOutputRows *out, guint column, guint row)
{
  const CwOutputColumn *from = &out->layout->columns[column];
  return from->slot >= 0 &&
         (from->old_slot < 0 ||
          !cw_text_equal (out->slots[from->slot][row], out->slots[from->old_slot][row]));
}

/* The cells of @aside under the output's columns, or as they are where it is not in columns.
 * Returns: (transfer container): NULL-terminated */
const char **cw_output_layout_place_aside (const CwOutputLayout *layout, const CwAside *aside);

/* What the sinks of one run have in common. It outlives them. */
typedef struct
{
  GCancellable *cancellable;
  GPtrArray *sources; /* (element-type CwSource): all that the run has open */
  GData *shared;      /* a format's own, such as one connection for two tables */
} CwSinkContext;

typedef struct CwSink CwSink;

/* A sink that was only made has changed nothing; `check` goes no further. A run then calls: open;
 * for each file begin, and for each of its batches, empty ones too, encode and write; finish;
 * prepare, once every sink has finished; and commit, once every sink is prepared. */
typedef struct
{
  /* Frees the format's own members. Without a commit the target stays as it was. */
  void (*clear) (CwSink *sink);

  /* (optional): what can be told beforehand of whether it can be written. */
  gboolean (*check) (const CwSink *sink, GCancellable *cancellable, GError **error);
  gboolean (*open) (CwSink *sink, CwSinkContext *context, GError **error);

  /* (optional): rows of this @layout follow. It is the sink's own unless that is joined. */
  gboolean (*begin) (CwSink *sink, const CwOutputLayout *layout, GError **error);

  /* (optional): replaces out->bytes, for the rows from out->row on, and moves that on. It may stop
   * early, and is then called again after the write. Any number of threads at once. An error gets
   * the place of out->row put before it. */
  gboolean (*encode) (const CwSink *sink, CwOutputRows *out, GError **error);

  /* One batch at a time, in their order, after the source has settled it. */
  gboolean (*write) (CwSink *sink, CwOutputRows *out, GError **error);

  /* Does all that can fail or run out of room, and adds its warnings to @problems. The source may
   * be gone after this. A sink that has a file syncs it, and has no more to do. */
  gboolean (*finish) (CwSink *sink, GPtrArray *problems, GError **error);

  /* For one that has no file. */
  gboolean (*commit) (CwSink *sink, GError **error);

  /* (optional): takes the locks that the commit needs, so that none is missing after another sink
   * has committed. It may wait for them until the run is cancelled. */
  gboolean (*prepare) (CwSink *sink, GError **error);

  gboolean is_transaction; /* its commit may still fail, and so comes before any file's */
} CwSinkClass;

/* Where rows go. A format's own struct starts with this one. */
struct CwSink
{
  const CwSinkClass *class;
  const CwOutputLayout *layout; /* lasts until the finish */
  char *path;                   /* as the report shows it: never with a password */
  gboolean copies_source;       /* it never asks for the cells that no rule touches */
  gboolean adds_last;  /* added columns go after the source's, not where the layout has them */
  CwAudience audience; /* of a new file; the opener's */
  CwOutputFile *file;  /* (nullable): freed with it */
  gconstpointer transaction; /* (nullable): once open, the same for sinks that commit as one */
};

/* A zeroed struct of @size bytes. */
gpointer cw_sink_alloc (const CwSinkClass *class, gsize size, const char *path,
                        const CwOutputLayout *layout);
void cw_sink_free (CwSink *sink);

/* A sink for @path, which overrides that of @options, in the format that takes it. @options last
 * as long as the sink. */
CwSink *cw_sink_new (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
                     GError **error);

/* For the check and the open of a sink that writes one whole file. */
gboolean cw_sink_check_file (const CwSink *sink, GCancellable *cancellable, GError **error);
gboolean cw_sink_open_file (CwSink *sink, GError **error);

gboolean cw_sink_begin (CwSink *sink, const CwOutputLayout *layout, GError **error);
gboolean cw_sink_encode (const CwSink *sink, CwOutputRows *out, GError **error);
gboolean cw_sink_prepare (CwSink *sink, GError **error);
gboolean cw_sink_commit (CwSink *sink, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwOutputLayout, cw_output_layout_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSink, cw_sink_free)
