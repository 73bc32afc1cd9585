#include "formats/workbook/patch/cw-edits.h"

#include <errno.h>

#include "formats/workbook/package/cw-spool.h"

typedef struct
{
  guint32 row;
  guint32 column;
  guint32 store_as;
  guint32 len;
} Record;

CwEdits *
cw_edits_new (GError **error)
{
  FILE *spool = cw_spool_open (NULL, error);
  if (spool == NULL)
    return NULL;
  CwEdits *edits = g_new (CwEdits, 1);
  *edits = (CwEdits){ .spool = spool, .text = g_string_new (NULL) };
  return edits;
}

void
cw_edits_free (CwEdits *edits)
{
  fclose (edits->spool);
  g_clear_pointer (&edits->cells, cw_cell_set_free);
  g_string_free (edits->text, TRUE);
  g_free (edits);
}

void
cw_edits_add (CwEdits *edits, const CwEdit *edit)
{
  Record record = { edit->row, edit->column, edit->store_as, edit->text.len };
  fwrite_unlocked (&record, sizeof record, 1, edits->spool);
  fwrite_unlocked (edit->text.data, 1, edit->text.len, edits->spool);
  if (edits->cells == NULL)
    edits->cells = cw_cell_set_new ();
  cw_cell_set_add (edits->cells, edit->row, edit->column);
  edits->n_unread++;
}

gboolean
cw_edits_rewind (CwEdits *edits, GError **error)
{
  if (!cw_spool_check (edits->spool, error))
    return FALSE;
  rewind (edits->spool);
  cw_edits_advance (edits);
  return TRUE;
}

void
cw_edits_advance (CwEdits *edits)
{
  Record record;
  edits->next.row = G_MAXUINT32;
  if (fread_unlocked (&record, sizeof record, 1, edits->spool) != 1)
    return;
  g_string_set_size (edits->text, record.len);
  if (fread_unlocked (edits->text->str, 1, record.len, edits->spool) != record.len)
    return;
  edits->next =
      (CwEdit){ record.row, record.column, record.store_as, { edits->text->str, record.len } };
  edits->n_unread--;
}

gboolean
cw_edits_check_read (const CwEdits *edits, GError **error)
{
  return (edits->n_unread == 0 && edits->next.row == G_MAXUINT32) ||
         cw_spool_fail (g_strerror (EIO), error);
}
