#include "formats/delimited/cw-ccr.h"

#include "cw-limits.h"

enum
{
  IDENTIFIER,
  RESOURCE,
  N_KINDS
};

/* A name that repeats in a record is a chain of these, one for each time. */
typedef struct Name
{
  CwText text;
  guint column;
  guint serial;
  struct Name *repeat;
} Name;

struct _CwCcrNames
{
  GHashTable *by_text[N_KINDS];
  GPtrArray *in_order[N_KINDS];
  CwArena arena;
};

static guint
name_hash (gconstpointer text)
{
  return cw_text_hash (*(const CwText *) text);
}
static gboolean
name_equal (gconstpointer a, gconstpointer b)
{
  return cw_text_equal (*(const CwText *) a, *(const CwText *) b);
}

CwCcrNames *
cw_ccr_names_new (void)
{
  CwCcrNames *names = g_new0 (CwCcrNames, 1);
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      names->by_text[kind] = g_hash_table_new (name_hash, name_equal);
      names->in_order[kind] = g_ptr_array_new_with_free_func (g_free);
    }
  return names;
}

void
cw_ccr_names_free (CwCcrNames *names)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      g_hash_table_unref (names->by_text[kind]);
      g_ptr_array_unref (names->in_order[kind]);
    }
  cw_arena_clear (&names->arena);
  g_free (names);
}

static guint
count_names (const CwCcrNames *names)
{
  return names->in_order[IDENTIFIER]->len + names->in_order[RESOURCE]->len;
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
  CwText raw = cw_batch_raw (batch, record, cell);
  CwText text = strip (cw_raw_is_quoted (raw, batch->syntax) ? cw_raw_inside (raw) : raw);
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
         cw_raw_is_blank (cw_batch_raw (batch, record, record->n_cells - 1), batch->syntax))
    record->n_cells--;
  return record->n_cells == cell;
}

typedef struct
{
  const CwCcrNames *names;
  CwCcrNames *learner; /* the same, where new names may be added */
  guint *seen_in;      /* by a name's serial: the last record that had it, from 1 */
  CwArena arena;
} Walk;

static const Name *
find_name (Walk *walk, int kind, CwText text, guint row)
{
  Name *name = g_hash_table_lookup (walk->names->by_text[kind], &text), *previous = NULL;
  for (; name != NULL && walk->seen_in[name->serial] == row + 1; name = name->repeat)
    previous = name;
  if (name == NULL)
    {
      CwCcrNames *names = walk->learner;
      if (names == NULL || CW_CCR_FIXED_CELLS + count_names (names) == CW_MAX_COLUMNS)
        return NULL;
      name = g_new0 (Name, 1);
      name->text = cw_arena_copy (&names->arena, text);
      name->serial = count_names (names);
      g_ptr_array_add (names->in_order[kind], name);
      if (previous != NULL)
        previous->repeat = name;
      else
        g_hash_table_insert (names->by_text[kind], &name->text, name);
    }
  walk->seen_in[name->serial] = row + 1;
  return name;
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
                g_new0 (guint, learner != NULL ? CW_MAX_COLUMNS : count_names (names)) };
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
    for (guint i = 0; i < names->in_order[kind]->len; i++)
      {
        Name *name = names->in_order[kind]->pdata[i];
        g_autofree char *label = cw_text_dup (name->text);
        name->column = schema->n_columns;
        cw_schema_add (schema, label, NULL, CW_VALUE_TEXT);
      }
  return schema;
}

gboolean
cw_ccr_names_is_resource (const CwCcrNames *names, guint column)
{
  return column >= CW_CCR_FIXED_CELLS + names->in_order[IDENTIFIER]->len;
}
