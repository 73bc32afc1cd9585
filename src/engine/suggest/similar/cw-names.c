#include "suggest/similar/cw-names.h"

#include "table/cw-text-key.h"

typedef struct
{
  gsize letter, word;
} Place;

struct _CwNames
{
  guint16 *letters;
  gsize n_letters, letters_room;
  GArray *words;  /* (element-type CwWord) */
  GArray *places; /* (element-type Place): where each name starts, and the last ends */
  GString *folded;
};

typedef struct
{
  CwNames *names;
  Place start;
  CwWord word;
  guint depth;
  gboolean after_comma;
  gboolean after_initial; /* the word before is made of single letters */
} Cutter;

CwNames *
cw_names_new (void)
{
  CwNames *names = g_new0 (CwNames, 1);
  names->letters_room = 256;
  names->letters = g_new (guint16, names->letters_room);
  names->words = g_array_sized_new (FALSE, FALSE, sizeof (CwWord), 16);
  names->places = g_array_new (FALSE, TRUE, sizeof (Place));
  names->folded = g_string_new (NULL);
  cw_names_reset (names);
  return names;
}

void
cw_names_free (CwNames *names)
{
  g_free (names->letters);
  g_array_unref (names->words);
  g_array_unref (names->places);
  g_string_free (names->folded, TRUE);
  g_free (names);
}

void
cw_names_reset (CwNames *names)
{
  names->n_letters = 0;
  g_array_set_size (names->words, 0);
  g_array_set_size (names->places, 1);
}

CwText
cw_fold_name (GString *buffer, CwText text)
{
  cw_sameness_append_key (CW_SAME_FOLD | CW_SAME_TRIM | CW_SAME_ACCENTS,
                          g_string_truncate (buffer, 0), text);
  return (CwText){ buffer->str, buffer->len };
}

static inline gboolean
is_past_ffff (guint16 letter)
{
  return letter >= 0xd800 && letter < 0xe000;
}

static gboolean
is_roman (const guint16 *letters, guint len)
{
  static const char *const units[] = { "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix" };
  guint tens = 0;
  if (letters[0] != 'i' && letters[0] != 'v' && letters[0] != 'x')
    return FALSE;
  while (tens < MIN (len, 3) && letters[tens] == 'x')
    tens++;
  for (guint unit = 0; unit < G_N_ELEMENTS (units); unit++)
    {
      guint i = 0;
      while (units[unit][i] != '\0' && tens + i < len && letters[tens + i] == units[unit][i])
        i++;
      if (units[unit][i] == '\0' && tens + i == len)
        return TRUE;
    }
  return FALSE;
}

static void
end_word (Cutter *cutter)
{
  CwWord word = cutter->word;
  if (word.len == 0)
    return;
  GArray *words = cutter->names->words;
  const guint16 *letters = cutter->names->letters + cutter->start.letter + word.start;
  gboolean initial = word.len == 1 && !(word.flags & CW_WORD_DIGITS) && letters[0] < 0x530;
  if (initial && cutter->after_initial)
    {
      CwWord *before = &g_array_index (words, CwWord, words->len - 1);
      before->hash = cw_hash_add (before->hash, letters[0]);
      before->len++;
      before->flags &= ~CW_WORD_ROMAN;
    }
  else
    {
      word.flags |= is_roman (letters, word.len) ? CW_WORD_ROMAN : 0;
      g_array_append_val (words, word);
    }
  cutter->after_initial = initial;
  cutter->word = (CwWord){ .start = word.start + word.len };
}

static void
take_letter (Cutter *cutter, gunichar c)
{
  CwNames *names = cutter->names;
  guint digits = (c < 0x80 ? c <= '9' : g_unichar_isdigit (c)) ? CW_WORD_DIGITS : 0;
  if (digits != (cutter->word.flags & CW_WORD_DIGITS))
    end_word (cutter);
  if (cutter->word.len == 0)
    cutter->word.flags = digits | (cutter->depth > 0 ? CW_WORD_BRACKETED : 0) |
                         (cutter->after_comma ? CW_WORD_AFTER_COMMA : 0);
  if (names->n_letters == names->letters_room)
    names->letters = g_renew (guint16, names->letters, names->letters_room *= 2);
  names->letters[names->n_letters++] = c <= 0xffff ? c : 0xd800 + c % 0x800;
  cutter->word.hash = cw_hash_add (cutter->word.hash, c);
  cutter->word.len++;
}

/* A Korean syllable counts as its letters, so that a typo in one of them is a small difference. */
static void
take_parts (Cutter *cutter, gunichar c)
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  gsize n = g_unichar_fully_decompose (c, FALSE, parts, G_N_ELEMENTS (parts));
  for (gsize i = 0; i < n; i++)
    take_letter (cutter, parts[i]);
}

static void
take_other (Cutter *cutter, gunichar c)
{
  if (c == '\'' || c == 0x2019)
    return;
  cutter->word.flags |= c == '.' && cutter->word.len > 0 ? CW_WORD_DOTTED : 0;
  end_word (cutter);
  if (cutter->names->words->len == cutter->start.word)
    return;
  if (c == '(' || c == '[')
    cutter->depth++;
  else if ((c == ')' || c == ']') && cutter->depth > 0)
    cutter->depth--;
  else if (c == ',' && cutter->depth == 0)
    cutter->after_comma = TRUE;
  else
    return;
  cutter->after_initial = FALSE;
}

void
cw_names_add (CwNames *names, CwText text)
{
  Cutter cutter = { names, { names->n_letters, names->words->len } };
  text = cw_fold_name (names->folded, text);
  for (const char *at = text.data; at < text.data + text.len;)
    {
      gunichar c = cw_utf8_take (&at);
      if (!cw_is_word_character (c))
        take_other (&cutter, c);
      else if (c < 0x80)
        take_letter (&cutter, c);
      else
        take_parts (&cutter, c);
    }
  end_word (&cutter);
  Place end = { names->n_letters, names->words->len };
  g_array_append_val (names->places, end);
}

guint64
cw_name_hash (const CwName *name)
{
  guint64 hash = 0;
  for (const CwWord *word = name->words; word < name->words + name->n_words; word++)
    {
      const guint16 *letters = name->letters + word->start;
      for (guint i = 0; i < word->len; i++)
        hash = cw_hash_add (hash, is_past_ffff (letters[i]) ? word->hash : letters[i]);
    }
  return hash;
}

CwName
cw_names_get (const CwNames *names, guint index)
{
  const Place *place = &g_array_index (names->places, Place, index);
  return (CwName){ names->letters + place->letter,
                   &g_array_index (names->words, CwWord, place->word),
                   place[1].letter - place->letter, place[1].word - place->word };
}
