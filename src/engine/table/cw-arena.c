#include "table/cw-arena.h"

/* Chunks start small, since each of thousands of fields has arenas of its own. */
#define FIRST_CHUNK_SIZE ((gsize) 256)
#define FULL_CHUNK_SIZE ((gsize) 256 * 1024)

void
cw_arena_grow (CwArena *arena, gsize size)
{
  gsize doubled = CLAMP (2 * MAX (arena->chunk_size, size), FIRST_CHUNK_SIZE, FULL_CHUNK_SIZE);
  arena->room = arena->chunk_size = MAX (size + 1, doubled);
  arena->next = g_malloc (arena->chunk_size + CW_TEXT_SLACK);
  arena->chunks = g_slist_prepend (arena->chunks, arena->next);
}

/* Keeps one chunk, so that a steady load allocates nothing. */
void
cw_arena_reset (CwArena *arena)
{
  if (arena->chunks == NULL)
    return;
  g_slist_free_full (g_steal_pointer (&arena->chunks->next), g_free);
  arena->next = arena->chunks->data;
  arena->room = arena->chunk_size;
}

void
cw_arena_clear (CwArena *arena)
{
  g_slist_free_full (arena->chunks, g_free);
  *arena = (CwArena){ 0 };
}
