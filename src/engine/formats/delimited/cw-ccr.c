#include "formats/delimited/cw-ccr.h"

#include "cw-limits.h"
#include "table/cw-key-set.h"

enum
{
  IDENTIFIER,
  RESOURCE,
  N_KINDS
};

/* A name that repeats in a record is a chain of these, one for each time. */
typedef struct
{
  char *label;
  int kind;
  guint column;
  gint32 repeat; /* the next of the chain, or CW_NONE */
} Name;

struct _CwCcrNames
{
  GArray *all;              /* (element-type Name): in the order in which they came */
  CwKeySet *first[N_KINDS]; /* a label → the first of its chain */
  guint n_identifiers;
};

static Name *
name_at (const CwCcrNames *names, guint index)
{
  return &g_array_index (names->all, Name, index);
}

CwCcrNames *
cw_ccr_names_new (void)
{
  CwCcrNames *names = g_new (CwCcrNames, 1);
  *names = (CwCcrNames){ g_array_new (FALSE, FALSE, sizeof (Name)),
                         { cw_key_set_new (0), cw_key_set_new (0) } };
  return names;
}

void
cw_ccr_names_free (CwCcrNames *names)
{
  for (guint i = 0; i < names->all->len; i++)
    g_free (name_at (names, i)->label);
  g_array_unref (names->all);
  cw_key_set_free (names->first[IDENTIFIER]);
  cw_key_set_free (names->first[RESOURCE]);
  g_free (names);
}

static CwText
strip (CwText text)
{
  while (text.len > 0 && g_ascii_isspace (text.data[0]))
    text = (CwText){ text.data + 1, text.len - 1 };
  while (text.len > 0 && g_ascii_isspace (text.data[text.len - 1]))
    text.len--;
  return text;
}

int
cw_ccr_read_count (const CwBatch *batch, const CwRecord *record, guint cell)
{
  if (cell >= record->n_cells)
    return -1;
  CwText text = strip (cw_batch_peek (batch, record, cell));
  int count = 0;
  for (gsize i = 0; i < text.len; i++)
    {
      if (!g_ascii_isdigit (text.data[i]) || count > (int) CW_MAX_RECORD_BYTES)
        return -1;
      count = count * 10 + (text.data[i] - '0');
    }
  return text.len > 0 ? count : -1;
}

/* Also drops the empty cells that a spreadsheet pads a record with. */
static gboolean
check_counts (const CwBatch *batch, CwRecord *record)
{
  guint cell = CW_CCR_FIXED_CELLS;
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      int count = cw_ccr_read_count (batch, record, cell);
      if (count < 0)
        return FALSE;
      cell += 1 + 2 * count;
    }
  while (record->n_cells > cell &&
         cw_text_is_blank (cw_batch_peek (batch, record, record->n_cells - 1)))
    record->n_cells--;
  return record->n_cells == cell;
}

typedef struct
{
  const CwCcrNames *names;
  CwCcrNames *learner; /* the same, where new names may be added */
  guint *seen_in;      /* by name: the last record that had it, from 1 */
  CwArena arena;
} Walk;

static const Name *
find_name (Walk *walk, int kind, CwText text, guint row)
{
  gint32 index = cw_key_set_find (walk->names->first[kind], text), previous = CW_NONE;
  for (; index != CW_NONE && walk->seen_in[index] == row + 1;
       index = name_at (walk->names, index)->repeat)
    previous = index;

  if (index == CW_NONE)
    {
      CwCcrNames *names = walk->learner;
      if (names == NULL || CW_CCR_FIXED_CELLS + names->all->len == CW_MAX_COLUMNS)
        return NULL;

      index = (gint32) names->all->len;
      g_array_append_vals (names->all, &(Name){ cw_text_dup (text), kind, .repeat = CW_NONE }, 1);
      names->n_identifiers += kind == IDENTIFIER;
      if (previous != CW_NONE)
        name_at (names, previous)->repeat = index;
      else
        *cw_key_set_add (names->first[kind], text) = index;
    }
  walk->seen_in[index] = row + 1;
  return name_at (walk->names, index);
}

static CwFault
walk_record (Walk *walk, CwBatch *batch, guint row)
{
  CwRecord *record = &batch->records[row];
  if (!check_counts (batch, record))
    return CW_FAULT_CCR_COUNT;

  guint16 *columns = batch->columns + record->first;
  guint cell = 0;
  for (; cell < CW_CCR_FIXED_CELLS; cell++)
    columns[cell] = cell;
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      int count = cw_ccr_read_count (batch, record, cell);
      for (columns[cell++] = CW_NO_COLUMN; count > 0; count--)
        {
          CwText text =
              cw_raw_value (cw_batch_raw (batch, record, cell), batch->syntax, &walk->arena);
          const Name *name = find_name (walk, kind, strip (text), row);
          if (name == NULL)
            return walk->learner != NULL ? CW_FAULT_MANY_COLUMNS : CW_FAULT_CCR_CHANGED;
          columns[cell++] = CW_NO_COLUMN;
          columns[cell++] = name->column;
        }
    }
  return CW_FAULT_NONE;
}

static void
walk_batch (const CwCcrNames *names, CwCcrNames *learner, CwBatch *batch)
{
  Walk walk = { names, learner,
                g_new0 (guint, learner != NULL ? CW_MAX_COLUMNS : names->all->len) };
  batch->columns = g_renew (guint16, batch->columns, batch->n_ends + 1);
  for (guint row = 0; row < batch->n_records; row++)
    {
      CwFault fault = walk_record (&walk, batch, row);
      if (fault != CW_FAULT_NONE)
        cw_batch_set_fault (batch, fault, batch->records[row].start, row);
    }
  g_free (walk.seen_in);
  cw_arena_clear (&walk.arena);
}

void
cw_ccr_names_learn (CwCcrNames *names, CwBatch *batch)
{
  walk_batch (names, names, batch);
}
void
cw_ccr_names_assign_columns (const CwCcrNames *names, CwBatch *batch)
{
  walk_batch (names, NULL, batch);
}

CwSchema *
cw_ccr_names_make_schema (CwCcrNames *names, const char *origin, CwNotation notation)
{
  CwSchema *schema = cw_schema_new (origin, notation);
  cw_schema_add (schema, "START_DATE", NULL, CW_VALUE_DATE);
  cw_schema_add (schema, "END_DATE", NULL, CW_VALUE_DATE);
  cw_schema_add (schema, "START_TIME", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "END_TIME", NULL, CW_VALUE_TEXT);
  for (int kind = 0; kind < N_KINDS; kind++)
    for (guint i = 0; i < names->all->len; i++)
      if (name_at (names, i)->kind == kind)
        {
          name_at (names, i)->column = schema->n_columns;
          cw_schema_add (schema, name_at (names, i)->label, NULL, CW_VALUE_TEXT);
        }
  return schema;
}

gboolean
cw_ccr_names_is_resource (const CwCcrNames *names, guint column)
{
  return column >= CW_CCR_FIXED_CELLS + names->n_identifiers;
}
