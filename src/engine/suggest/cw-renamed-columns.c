#include "suggest/cw-renamed-columns.h"

#include "suggest/similar/cw-number-map.h"
#include "suggest/similar/cw-word-pairs.h"

#define MOST_ROWS 1000
#define MOST_COLUMNS 200 /* of those lost, and of those that are new */
#define LONGEST_CELL 200

/* Similar values or a similar name are enough. The position and the shape of cell only add a
 * little. */
#define LEAST_LIKENESS 0.45
#define LEAST_LEAD 0.05
#define PLACE_WEIGHT 0.15
#define SHAPE_WEIGHT 0.2

typedef struct
{
  guint column;
  GArray *cells; /* (element-type guint64): their hashes */
  GArray *shapes;
  CwNumberMap cell_set, shape_set;
} Profile;

static void
profile_clear (gpointer data)
{
  Profile *profile = data;
  g_array_unref (profile->cells);
  g_array_unref (profile->shapes);
  cw_number_map_clear (&profile->cell_set);
  cw_number_map_clear (&profile->shape_set);
}

/* "AB-1234" is letters, a hyphen and digits. */
static guint64
hash_shape (CwText cell)
{
  guint64 hash = 0;
  char before = 0;
  for (gsize i = 0; i < cell.len; i++)
    {
      char c = cell.data[i];
      char kind = (char) (g_ascii_isdigit (c) ? '0' : g_ascii_ispunct (c) ? c : 'a');
      hash = kind != before ? cw_hash_add (hash, (guchar) kind) : hash;
      before = kind;
    }
  return hash;
}

static void
add_profile (GArray *profiles, const CwTable *table, guint column)
{
  if (profiles->len == MOST_COLUMNS)
    return;
  Profile profile = { column, g_array_new (FALSE, FALSE, sizeof (guint64)),
                      g_array_new (FALSE, FALSE, sizeof (guint64)) };
  for (guint row = 0; row < MIN (table->n_rows, MOST_ROWS); row++)
    {
      CwText cell = cw_table_get (table, row, column);
      cell.len = MIN (cell.len, LONGEST_CELL);
      if (cell.len == 0)
        continue;
      guint64 hash = cw_text_hash (cell), shape = hash_shape (cell);
      g_array_append_val (profile.cells, hash);
      g_array_append_val (profile.shapes, shape);
      cw_number_map_add (&profile.cell_set, hash, 0);
      cw_number_map_add (&profile.shape_set, shape, 0);
    }
  g_array_append_val (profiles, profile);
}

static double
share_found (const GArray *hashes, const CwNumberMap *set)
{
  guint n = 0;
  for (guint i = 0; i < hashes->len; i++)
    n += cw_number_map_get (set, g_array_index (hashes, guint64, i)) != CW_NO_NUMBER;
  return (double) n / MAX (hashes->len, 1);
}

/* "CustomerName" is two words. */
static void
add_name (CwNames *names, const char *name)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  for (const char *c = name; *c != '\0'; c++)
    {
      if (c > name && g_ascii_isupper (*c) && g_ascii_islower (c[-1]))
        g_string_append_c (spaced, ' ');
      g_string_append_c (spaced, *c);
    }
  cw_names_add (names, (CwText){ spaced->str, spaced->len });
}

/* The share of the letters that are in words which both have. Q1 is no name for Q2. */
static double
compare_names (CwName a, CwName b)
{
  CwWordPairs pairs;
  cw_pair_words (&a, &b, &pairs);
  guint found = 0, numbers_left[2] = { 0 };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < pairs.n_words[side]; i++)
      {
        const CwWord *word = &(side == 0 ? a : b).words[i];
        found += pairs.ties[side][i] != CW_TIE_NONE ? word->len : 0;
        numbers_left[side] += pairs.ties[side][i] == CW_TIE_NONE && (word->flags & CW_WORD_DIGITS);
      }
  return numbers_left[0] > 0 && numbers_left[1] > 0
             ? 0
             : (double) found / MAX (a.n_letters + b.n_letters, 1);
}

static double
compare_profiles (const Profile *a, const Profile *b)
{
  double cells = MIN (share_found (a->cells, &b->cell_set), share_found (b->cells, &a->cell_set));
  double shapes =
      MIN (share_found (a->shapes, &b->shape_set), share_found (b->shapes, &a->shape_set));
  return cells + SHAPE_WEIGHT * shapes + (a->column == b->column ? PLACE_WEIGHT : 0);
}

/* Repeatedly takes the most similar pair, unless another choice for either column is as good. */
static void
pair_off (double *likeness, const GArray *lost, const GArray *fresh, int *moves)
{
  guint width = fresh->len, n = lost->len * width;
  for (guint round = 0; round < MIN (lost->len, width); round++)
    {
      guint best = 0;
      for (guint i = 1; i < n; i++)
        best = likeness[i] > likeness[best] ? i : best;
      double top = likeness[best], next = 0;
      for (guint i = 0; i < n; i++)
        if (i / width == best / width || i % width == best % width)
          {
            next = i != best ? MAX (next, likeness[i]) : next;
            likeness[i] = 0;
          }
      if (top >= LEAST_LIKENESS && top - next >= LEAST_LEAD)
        moves[g_array_index (lost, Profile, best / width).column] =
            (int) g_array_index (fresh, Profile, best % width).column;
    }
}

static GArray *
profiles_new (void)
{
  GArray *profiles = g_array_new (FALSE, FALSE, sizeof (Profile));
  g_array_set_clear_func (profiles, profile_clear);
  return profiles;
}

int *
cw_find_renamed_columns (const CwTable *before, const CwTable *after)
{
  int *moves = g_new (int, before->schema->n_columns + 1);
  g_autofree gboolean *taken = g_new0 (gboolean, after->schema->n_columns + 1);
  g_autoptr (GArray) lost = profiles_new ();
  g_autoptr (GArray) fresh = profiles_new ();
  for (guint i = 0; i < before->schema->n_columns; i++)
    {
      moves[i] = cw_schema_find (after->schema, before->schema->columns[i].name);
      if (moves[i] >= 0)
        taken[moves[i]] = TRUE;
      else
        add_profile (lost, before, i);
    }
  for (guint i = 0; i < after->schema->n_columns; i++)
    if (!taken[i])
      add_profile (fresh, after, i);

  g_autoptr (CwNames) names = cw_names_new ();
  for (guint i = 0; i < lost->len; i++)
    add_name (names, before->schema->columns[g_array_index (lost, Profile, i).column].name);
  for (guint i = 0; i < fresh->len; i++)
    add_name (names, after->schema->columns[g_array_index (fresh, Profile, i).column].name);
  g_autofree double *likeness = g_new0 (double, (gsize) lost->len * fresh->len + 1);
  for (guint i = 0; i < lost->len; i++)
    for (guint k = 0; k < fresh->len; k++)
      likeness[i * fresh->len + k] =
          compare_names (cw_names_get (names, i), cw_names_get (names, lost->len + k)) +
          compare_profiles (&g_array_index (lost, Profile, i), &g_array_index (fresh, Profile, k));
  pair_off (likeness, lost, fresh, moves);
  return moves;
}
