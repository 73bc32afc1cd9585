#pragma once

#include "table/cw-text.h"

/* A hash table from keys to numbers, which many threads may read once it is filled. Every key
 * given to it needs CW_TEXT_SLACK. */
typedef struct _CwKeySet CwKeySet;

#define CW_NONE (-1)

CwKeySet *cw_key_set_new (gsize expected);
void cw_key_set_free (CwKeySet *set);
void cw_key_set_reset (CwKeySet *set);
gsize cw_key_set_get_size (const CwKeySet *set);

/* Starts to fetch the memory that adding @keys will touch. */
void cw_key_set_prefetch (const CwKeySet *set, const CwText *keys, guint n);

/* Returns: (transfer none): the key's number, CW_NONE if it is new; valid until the next call */
gint32 *cw_key_set_add (CwKeySet *set, CwText key);

/* The keys in the order of their adding: start @place at 0, and ask once for each. A key is valid
 * until the set changes. */
CwText cw_key_set_next (const CwKeySet *set, gsize *place);

/* Gives CW_NONE for a key that is not there. */
gint32 cw_key_set_find (const CwKeySet *set, CwText key);
void cw_key_set_find_all (const CwKeySet *set, const CwText *keys, gsize n, gint32 *numbers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwKeySet, cw_key_set_free)
