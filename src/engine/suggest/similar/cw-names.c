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
  cw_names_reset (names);
  return names;
}

void
cw_names_free (CwNames *names)
{
  g_free (names->letters);
  g_array_unref (names->words);
  g_array_unref (names->places);
  g_free (names);
}

void
cw_names_reset (CwNames *names)
{
  names->n_letters = 0;
  g_array_set_size (names->words, 0);
  g_array_set_size (names->places, 1);
}

/* Letters that Unicode does not take apart. */
static const char *
spell_plainly (gunichar c)
{
  static const struct
  {
    gunichar letter;
    const char *plain;
  } spellings[] = {
    { 0xdf, "ss" }, { 0xe6, "ae" }, { 0xf0, "d" },  { 0xf8, "o" },  { 0xfe, "th" },  { 0x111, "d" },
    { 0x127, "h" }, { 0x131, "i" }, { 0x142, "l" }, { 0x14b, "n" }, { 0x153, "oe" }, { 0x167, "t" },
  };
  for (guint i = 0; c >= 0xdf && c <= 0x167 && i < G_N_ELEMENTS (spellings); i++)
    if (spellings[i].letter == c)
      return spellings[i].plain;
  return NULL;
}

guint
cw_fold_character (gunichar c, gunichar folded[G_UNICHAR_MAX_DECOMPOSITION_LENGTH])
{
  if (c < 0x80)
    {
      folded[0] = c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
      return 1;
    }
  if (cw_unichar_is_invisible (c))
    return 0;

  /* A symbol stays whole: ™ is not the letters "tm". */
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  gsize n_parts = g_unichar_fully_decompose (c, g_unichar_isalnum (c), parts, G_N_ELEMENTS (parts));
  guint n = 0;
  for (gsize i = 0; i < n_parts && n + 2 <= G_UNICHAR_MAX_DECOMPOSITION_LENGTH; i++)
    {
      gunichar lower = g_unichar_tolower (parts[i]);
      const char *plain = spell_plainly (lower);
      if (plain != NULL)
        while (*plain != '\0')
          folded[n++] = (guchar) *plain++;
      else if (lower == 0x3c2) /* the final sigma */
        folded[n++] = 0x3c3;
      else if (lower < 0x300 || lower > 0x36f || c == 0x419 || c == 0x439) /* й is no и */
        folded[n++] = lower;
    }
  return n;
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

static void
take_other (Cutter *cutter, gunichar c)
{
  if (c == '\'' || c == 0x2019)
    return;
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
  for (const char *at = text.data; at < text.data + text.len;)
    {
      gunichar folded[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
      guint n = cw_fold_character (cw_utf8_take (&at), folded);
      for (guint i = 0; i < n; i++)
        if (cw_is_word_character (folded[i]))
          take_letter (&cutter, folded[i]);
        else
          take_other (&cutter, folded[i]);
    }
  end_word (&cutter);
  Place end = { names->n_letters, names->words->len };
  g_array_append_val (names->places, end);
}

CwName
cw_names_get (const CwNames *names, guint index)
{
  const Place *place = &g_array_index (names->places, Place, index);
  return (CwName){ names->letters + place->letter,
                   &g_array_index (names->words, CwWord, place->word),
                   place[1].letter - place->letter, place[1].word - place->word };
}
