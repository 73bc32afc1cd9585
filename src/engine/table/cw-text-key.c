/* Makes keys quickly: ASCII goes sixteen bytes at a time, and any other character is looked up in a
 * table of what GLib makes of it. GLib itself is called only where characters combine. */

#include "table/cw-text-key.h"

#include "table/cw-value.h"
#include "table/cw-vector.h"

#define PAGE_LETTERS 64

/* g_utf8_normalize() is quadratic, so a longer pile of marks on one letter is taken in pieces. */
#define MAX_CLUSTER 1024

enum
{
  LETTER_SPACE = 1 << 0,
  LETTER_INVISIBLE = 1 << 1,
  LETTER_ATTACHES = 1 << 2, /* composes with, or is ordered among, what stands before it */
  LETTER_COMPLEX = 1 << 3,  /* the table cannot say what becomes of it */
};

typedef struct
{
  char folded[4]; /* "?" where it is too long */
  guint8 len;
  guint8 traits;
  guint8 combining_class;
  guint8 last_class; /* of the end of its folded form */
} Letter;

static Letter *pages[0x110000 / PAGE_LETTERS];

/* g_utf8_casefold() swaps the two cases of Cherokee, which Unicode folds to its capitals. */
static char *
fold_case (const char *text)
{
  char *folded = g_utf8_casefold (text, -1);
  for (char *at = folded; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      if ((c >= 0xab70 && c <= 0xabbf) || (c >= 0x13f8 && c <= 0x13fd))
        g_unichar_to_utf8 (g_unichar_toupper (c), at);
    }
  return folded;
}

static char *
normalize (const char *text, gssize len, gboolean fold)
{
  g_autofree char *composed = g_utf8_normalize (text, len, G_NORMALIZE_NFC);
  if (!fold)
    return g_steal_pointer (&composed);

  /* Folding can undo NFC. */
  g_autofree char *folded = fold_case (composed);
  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

static gboolean
composes_backwards (gunichar c)
{
  if ((c >= 0x300 && c < 0x370) || (c >= 0x1160 && c < 0x1200))
    return TRUE;
  if (!g_unichar_ismark (c) && (c < 0x10000 || c >= 0x1f000))
    return FALSE;

  /* Apart from the common accents and Hangul, two characters that compose lie in one block. */
  gunichar composed;
  for (gunichar first = c & ~0xffU; first <= (c | 0xff); first++)
    if (g_unichar_compose (first, c, &composed))
      return TRUE;
  return FALSE;
}

static Letter
describe_letter (gunichar c)
{
  char text[8] = { 0 };
  g_unichar_to_utf8 (c, text);
  g_autofree char *composed = normalize (text, -1, FALSE);
  g_autofree char *folded = normalize (text, -1, TRUE);
  gsize len = strlen (folded);
  Letter letter = { "?", 1, 0, g_unichar_combining_class (c), 0 };

  if (len > 0 && len <= sizeof letter.folded)
    {
      memcpy (letter.folded, folded, len);
      letter.len = len;
      letter.last_class =
          g_unichar_combining_class (g_utf8_get_char (g_utf8_prev_char (folded + len)));
    }
  if (len > sizeof letter.folded || !g_str_equal (composed, text))
    letter.traits |= LETTER_COMPLEX;
  if (composes_backwards (c))
    letter.traits |= LETTER_ATTACHES | LETTER_COMPLEX;
  if (letter.combining_class != 0 || g_unichar_combining_class (g_utf8_get_char (composed)) != 0)
    letter.traits |= LETTER_ATTACHES;
  if (cw_unichar_is_space (c))
    letter.traits |= LETTER_SPACE;
  if (cw_unichar_is_invisible (c))
    letter.traits |= LETTER_INVISIBLE;
  return letter;
}

G_GNUC_NO_INLINE static const Letter *
load_page (guint number)
{
  Letter *page = g_new (Letter, PAGE_LETTERS);
  for (guint i = 0; i < PAGE_LETTERS; i++)
    page[i] = describe_letter (number * PAGE_LETTERS + i);
  if (!g_atomic_pointer_compare_and_exchange (&pages[number], NULL, page))
    g_free (page);
  return g_atomic_pointer_get (&pages[number]);
}

static inline const Letter *
get_letter (gunichar c)
{
  const Letter *page = __atomic_load_n (&pages[c / PAGE_LETTERS], __ATOMIC_ACQUIRE);
  if (G_UNLIKELY (page == NULL))
    page = load_page (c / PAGE_LETTERS);
  return &page[c % PAGE_LETTERS];
}

gboolean
cw_unichar_attaches (gunichar c)
{
  return c >= 0x300 && (get_letter (c)->traits & LETTER_ATTACHES) != 0;
}

typedef struct
{
  const char *in;
  char *out;
} Cursor;

/* Writes the key of the character at @at and of all that attaches to it. */
G_GNUC_NO_INLINE static Cursor
write_cluster (Cursor at, const char *end, CwSameness flags)
{
  char cluster[MAX_CLUSTER + 8];
  gsize len = 0;

  for (const char *next = at.in; next < end && len < MAX_CLUSTER; at.in = next)
    {
      gunichar c = cw_utf8_take (&next), composed;
      if ((flags & CW_SAME_TRIM) && cw_unichar_is_invisible (c))
        continue;
      if (len > 0 && !cw_unichar_attaches (c))
        break;
      if (len > 0 && len == (gsize) g_utf8_skip[(guint8) cluster[0]] &&
          g_unichar_compose (g_utf8_get_char (cluster), c, &composed))
        len = g_unichar_to_utf8 (composed, cluster);
      else
        len += g_unichar_to_utf8 (c, cluster + len);
    }

  /* Decomposed text mostly comes down to one ordinary letter. */
  const Letter *letter = get_letter (g_utf8_get_char (cluster));
  CwText key = { cluster, len };
  g_autofree char *normalized = NULL;
  if (len != (gsize) g_utf8_skip[(guint8) cluster[0]] || (letter->traits & LETTER_COMPLEX))
    key = cw_text (normalized = normalize (cluster, len, flags & CW_SAME_FOLD));
  else if (flags & CW_SAME_FOLD)
    key = (CwText){ letter->folded, letter->len };
  at.out = mempcpy (at.out, key.data, key.len);
  return at;
}

/* Goes on from @at, one character at a time, until ordinary ASCII comes again. @base is the last
 * character before it to which a mark would attach. */
static inline Cursor
write_letters (Cursor at, Cursor base, const char *key, const char *end, CwSameness flags)
{
  guint heeded = LETTER_ATTACHES | LETTER_COMPLEX;
  guint last_class = 0;
  if (flags & CW_SAME_TRIM)
    heeded |= LETTER_SPACE | LETTER_INVISIBLE;

  do
    {
      Cursor here = at;
      const Letter *letter = get_letter (cw_utf8_take (&at.in));
      guint traits = letter->traits & heeded;

      if (G_LIKELY (traits == 0))
        base = here;
      else if (traits & LETTER_INVISIBLE)
        continue;
      else if (traits & LETTER_SPACE)
        {
          if (at.out > key && at.out[-1] != ' ')
            *at.out++ = ' ';
          base = at;
          last_class = 0;
          continue;
        }
      else if ((traits & LETTER_COMPLEX) || letter->combining_class < last_class)
        {
          base = at = write_cluster (traits & LETTER_ATTACHES ? base : here, end, flags);
          last_class = 0;
          continue;
        }

      memcpy (at.out, flags & CW_SAME_FOLD ? letter->folded : here.in, sizeof letter->folded);
      at.out += flags & CW_SAME_FOLD ? letter->len : at.in - here.in;
      last_class = letter->last_class;
    }
  while (at.in < end && (gint8) *at.in < ' ');
  return at;
}

G_ALWAYS_INLINE static inline gsize
write_key (char *key, CwText text, CwSameness flags)
{
  const char *end = text.data + text.len;
  Cursor at = { text.data, key };
  guint after_space = 1;

  while (at.in < end)
    {
      CwVector bytes = cw_vector_load (at.in);
      guint spaces = flags & CW_SAME_TRIM ? cw_vector_mask (bytes == ' ') : 0;
      guint stops = cw_vector_mask (bytes < ' ') | (spaces & (spaces << 1 | after_space));
      guint size = MIN (end - at.in, CW_VECTOR_SIZE);
      guint plain = __builtin_ctz (stops | 1U << size);

      /* The vector before may have ended on the letter to which a mark belongs. */
      guint back = plain > 0 || !after_space;
      cw_vector_store (at.out, cw_vector_lower (bytes, flags & CW_SAME_FOLD ? 0x20 : 0));
      at.in += plain;
      at.out += plain;
      if (plain < size)
        at = write_letters (at, (Cursor){ at.in - back, at.out - back }, key, end, flags);
      after_space = at.out == key || at.out[-1] == ' ';
    }
  return at.out - key - ((flags & CW_SAME_TRIM) && after_space && at.out > key);
}

gsize
cw_text_write_key (char *key, CwText text, CwSameness flags)
{
  gsize len = write_key (key, text, flags);
  return flags & CW_SAME_LOOSE ? cw_text_loosen (key, (CwText){ key, len }, flags) : len;
}

gsize
cw_text_write_keys (char *room, const CwText *texts, guint n, CwSameness flags, CwText *keys)
{
  const CwSameness usual = CW_SAME_FOLD | CW_SAME_TRIM;
  char *key = room;
  for (guint i = 0; i < n; i++)
    {
      gsize len = flags == usual ? write_key (key, texts[i], usual)
                                 : cw_text_write_key (key, texts[i], flags);
      keys[i] = (CwText){ key, len };
      key += len;
    }
  return key - room;
}

gsize
cw_text_fold_letters (char *folded, CwText text)
{
  const char *in = text.data, *end = in + text.len;
  char *out = folded;

  while (in < end)
    {
      CwVector bytes = cw_vector_load (in);
      guint plain = __builtin_ctz (cw_vector_mask (bytes) | 1U << MIN (end - in, CW_VECTOR_SIZE));
      cw_vector_store (out, cw_vector_lower (bytes, 0x20));
      in += plain;
      out += plain;
      while (in < end && (gint8) *in < 0)
        {
          const Letter *letter = get_letter (cw_utf8_take (&in));
          memcpy (out, letter->folded, sizeof letter->folded);
          out += letter->len;
        }
    }
  return out - folded;
}

CwText
cw_text_trim (CwText text)
{
  if (text.len == 0 || ((gint8) text.data[0] > ' ' && (gint8) text.data[text.len - 1] > ' '))
    return text;
  return cw_text_strip (text, cw_unichar_is_space);
}

void
cw_sameness_append_key (CwSameness flags, GString *key, CwText text)
{
  /* The text needs CW_TEXT_SLACK, so it is first copied to behind the room for the key. */
  gsize start = key->len, room = CW_TEXT_KEY_ROOM (text.len);
  g_string_set_size (key, start + room + text.len + CW_TEXT_SLACK);
  char *copy = key->str + start + room;
  memset (mempcpy (copy, text.data, text.len), 0, CW_TEXT_SLACK);
  g_string_truncate (
      key, start + cw_text_write_key (key->str + start, (CwText){ copy, text.len }, flags));
}
