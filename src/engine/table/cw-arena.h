#pragma once

#include "table/cw-text.h"

/* Room for text that stays put until the arena is reset. Zeroed memory is an empty arena. */
typedef struct
{
  char *next;
  gsize room;
  GSList *chunks; /* the newest first */
  gsize chunk_size;
} CwArena;

void cw_arena_grow (CwArena *arena, gsize size);
void cw_arena_reset (CwArena *arena);
void cw_arena_clear (CwArena *arena);

/* Room for up to @size bytes (and CW_TEXT_SLACK), of which cw_arena_commit() keeps some. */
static inline char *
cw_arena_reserve (CwArena *arena, gsize size)
{
  if (G_UNLIKELY (size >= arena->room))
    cw_arena_grow (arena, size);
  return arena->next;
}

static inline CwText
cw_arena_commit (CwArena *arena, gsize len)
{
  CwText text = { arena->next, len };
  arena->next += len;
  arena->room -= len;
  return text;
}

static inline CwText
cw_arena_copy (CwArena *arena, CwText text)
{
  memcpy (cw_arena_reserve (arena, text.len), text.data, text.len);
  return cw_arena_commit (arena, text.len);
}

/* Room for an array of pointers, or of anything smaller. */
static inline gpointer
cw_arena_alloc (CwArena *arena, gsize size)
{
  char *room = cw_arena_reserve (arena, size + sizeof (gpointer));
  cw_arena_commit (arena, size + sizeof (gpointer));
  return room + -(guintptr) room % sizeof (gpointer);
}

/* The same for 128-bit numbers. */
static inline gpointer
cw_arena_alloc_wide (CwArena *arena, gsize size)
{
  char *room = cw_arena_alloc (arena, size + sizeof (__int128_t));
  return room + -(guintptr) room % sizeof (__int128_t);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwArena, cw_arena_clear)
