#include "suggest/similar/cw-alphabets.h"

#include <unicode/ustring.h>
#include <unicode/utrans.h>

#include "table/cw-text-key.h"

#define LONGEST_TEXT 256
#define ROOM (8 * LONGEST_TEXT)

/* ICU takes tens of microseconds for a text, so the later ones of a huge table go without. */
#define MOST_TEXTS 100000

struct _CwRomanizer
{
  CwAlphabets others;
  UTransliterator *transliterator; /* (nullable): slow to open, so it waits for the first text */
  guint n_texts;
};

CwAlphabets
cw_text_get_alphabet (CwText text)
{
  CwAlphabets found = 0;
  for (const char *at = text.data; at < text.data + text.len;)
    {
      gunichar c = cw_utf8_take (&at);
      if (c < 0x80 ? !g_ascii_isalpha (c) : !g_unichar_isalpha (c))
        continue;
      GUnicodeScript script = c < 0x80 ? G_UNICODE_SCRIPT_LATIN : g_unichar_get_script (c);
      if (script > G_UNICODE_SCRIPT_INHERITED && script != G_UNICODE_SCRIPT_LATIN)
        return (CwAlphabets) 1 << MIN (script, 63);
      found = CW_LATIN;
    }
  return found;
}

CwRomanizer *
cw_romanizer_new (CwAlphabets others)
{
  return g_memdup2 (&(CwRomanizer){ others }, sizeof (CwRomanizer));
}

void
cw_romanizer_free (CwRomanizer *romanizer)
{
  g_clear_pointer (&romanizer->transliterator, utrans_close);
  g_free (romanizer);
}

gboolean
cw_romanizer_add (CwRomanizer *romanizer, CwText text, CwNames *names)
{
  CwAlphabets own = text.len <= LONGEST_TEXT ? cw_text_get_alphabet (text) : 0;
  if ((own & ~CW_LATIN) == 0 || (romanizer->others & ~own) == 0 || romanizer->n_texts == MOST_TEXTS)
    return FALSE;

  /* People write Russian as "Chekhiya", where the general rules give "Čehiâ". */
  UErrorCode status = U_ZERO_ERROR;
  if (romanizer->n_texts++ == 0)
    romanizer->transliterator = utrans_openU (u"Russian-Latin/BGN; Any-Latin; [ʹʺʼʾʿ·] Remove", -1,
                                              UTRANS_FORWARD, NULL, 0, NULL, &status);
  UChar wide[ROOM];
  char latin[ROOM];
  int32_t len = 0, latin_len = 0;
  u_strFromUTF8 (wide, ROOM, &len, text.data, (int32_t) text.len, &status);
  int32_t limit = len;
  utrans_transUChars (romanizer->transliterator, wide, &len, ROOM, 0, &limit, &status);
  u_strToUTF8 (latin, ROOM, &latin_len, wide, len, &status);
  if (U_SUCCESS (status))
    cw_names_add (names, (CwText){ latin, latin_len });
  return U_SUCCESS (status);
}
