#include "suggest/similar/cw-word-counts.h"

#include "suggest/similar/cw-number-map.h"

struct _CwWordCounts
{
  CwNumberMap places;
  GByteArray *counts;
};

CwWordCounts *
cw_word_counts_new (const CwNames *names, guint n)
{
  CwWordCounts *self = g_new0 (CwWordCounts, 1);
  g_auto (CwNumberMap) seen = { 0 };
  self->counts = g_byte_array_new ();
  for (guint i = 0; i < n; i++)
    {
      CwName name = cw_names_get (names, i);
      if (cw_number_map_add (&seen, cw_name_hash (&name), i) != i)
        continue;
      for (const CwWord *word = name.words; word < name.words + name.n_words; word++)
        {
          guint32 place = cw_number_map_add (&self->places, word->hash, self->counts->len);
          if (place == self->counts->len)
            g_byte_array_append (self->counts, &(guint8){ 0 }, 1);
          self->counts->data[place] += self->counts->data[place] < G_MAXUINT8;
        }
    }
  return self;
}

void
cw_word_counts_free (CwWordCounts *counts)
{
  cw_number_map_clear (&counts->places);
  g_byte_array_unref (counts->counts);
  g_free (counts);
}

guint
cw_word_counts_get (const CwWordCounts *counts, const CwWord *word)
{
  guint32 place = cw_number_map_get (&counts->places, word->hash);
  return place != CW_NO_NUMBER ? counts->counts->data[place] : 0;
}
