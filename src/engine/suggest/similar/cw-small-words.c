#include "suggest/similar/cw-small-words.h"

#include <pthread.h>

#include "suggest/similar/cw-number-map.h"

/* A space starts the next class. */
static const char small_words[] =
    "the/of/and for/de/du/des/del/della/di/da/do/la/le/les/der/die/das/von/van/und/et/y "
    "inc/incorporated corp/corporation co/company ltd/limited llc llp plc gmbh ag kg sa sas sarl "
    "srl spa bv nv ab oy pty pte pvt ";

static CwNumberMap classes;

static void
fill_classes (void)
{
  guint64 hash = 0;
  guint32 class = CW_SMALL_FILLER;
  for (const char *at = small_words; *at != '\0'; at++)
    if (g_ascii_isalpha (*at))
      hash = cw_hash_add (hash, *at);
    else
      {
        cw_number_map_add (&classes, hash, class);
        class += *at == ' ';
        hash = 0;
      }
}

guint
cw_classify_small_word (const CwWord *word)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, fill_classes);
  guint32 class = cw_number_map_get (&classes, word->hash);
  return class != CW_NO_NUMBER ? class : CW_NOT_SMALL;
}
