#include "formats/workbook/package/cw-packer.h"

#include <pthread.h>
#include <zlib.h>

#define N_JOBS 2

/* Blocks that are deflated apart and end on a byte make one stream when they are joined. */
typedef struct
{
  GString *input;
  GString *output;
  gboolean last;
  guint32 crc;
  gboolean started;
  gboolean threaded;
  pthread_t thread;
} Job;

struct _CwPacker
{
  FILE *spool;
  CwPacked packed;
  Job jobs[N_JOBS];
  guint n_started;
};

static void *
deflate_cb (void *data)
{
  Job *job = data;
  z_stream stream = { 0 };
  if (deflateInit2 (&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    g_error ("zlib is out of memory");

  /* Taking the first match is up to a fifth faster, and a thirtieth larger. */
  deflateTune (&stream, 4, 4, 8, 1);
  g_string_set_size (job->output, deflateBound (&stream, job->input->len) + 64);
  stream.next_in = (Bytef *) job->input->str;
  stream.avail_in = job->input->len;
  stream.next_out = (Bytef *) job->output->str;
  stream.avail_out = job->output->len;
  deflate (&stream, job->last ? Z_FINISH : Z_SYNC_FLUSH);
  g_string_truncate (job->output, stream.total_out);
  deflateEnd (&stream);
  job->crc = crc32_z (0, (const Bytef *) job->input->str, job->input->len);
  return NULL;
}

CwPacker *
cw_packer_new (FILE *spool)
{
  CwPacker *packer = g_new (CwPacker, 1);
  *packer = (CwPacker){ spool, { .offset = ftello (spool) } };
  for (Job *job = packer->jobs; job < packer->jobs + N_JOBS; job++)
    *job = (Job){ g_string_new (NULL), g_string_new (NULL) };
  return packer;
}

static void
collect (CwPacker *packer, Job *job)
{
  if (!job->started)
    return;
  if (job->threaded)
    pthread_join (job->thread, NULL);
  job->started = FALSE;
  packer->packed.packed_size += fwrite (job->output->str, 1, job->output->len, packer->spool);
  packer->packed.size += job->input->len;
  packer->packed.crc = crc32_combine (packer->packed.crc, job->crc, (z_off_t) job->input->len);
}

static void
collect_all (CwPacker *packer)
{
  for (guint i = 0; i < N_JOBS; i++)
    collect (packer, &packer->jobs[(packer->n_started + i) % N_JOBS]);
}

void
cw_packer_free (CwPacker *packer)
{
  collect_all (packer);
  for (Job *job = packer->jobs; job < packer->jobs + N_JOBS; job++)
    {
      g_string_free (job->input, TRUE);
      g_string_free (job->output, TRUE);
    }
  g_free (packer);
}

static void
start (CwPacker *packer, GString *block, gboolean last)
{
  Job *job = &packer->jobs[packer->n_started++ % N_JOBS];
  collect (packer, job);
  GString spare = *job->input;
  *job->input = *block;
  *block = spare;
  g_string_truncate (block, 0);
  job->last = last;
  job->started = TRUE;
  job->threaded = !last && pthread_create (&job->thread, NULL, deflate_cb, job) == 0;
  if (!job->threaded)
    deflate_cb (job);
}

void
cw_packer_add (CwPacker *packer, GString *block)
{
  start (packer, block, FALSE);
}

CwPacked
cw_packer_finish (CwPacker *packer, GString *block)
{
  start (packer, block, TRUE);
  collect_all (packer);
  return packer->packed;
}
