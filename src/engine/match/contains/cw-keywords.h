#pragma once

#include "match/contains/cw-edges.h"
#include "match/cw-probe.h"
#include "match/index/cw-automaton.h"

typedef struct
{
  gint32 row;
  guint32 n_symbols;
  guint32 n_characters;
  guint32 first_edge, n_edges; /* equal edges have one place */
  gsize first_symbol;          /* while the index is built */
} CwKeyword;

/* The keywords of a table, numbered in the order in which they win. Their symbols are words or,
 * where any part of a text may match, bytes. */
typedef struct
{
  const CwRules *rules;
  GArray *all;     /* (element-type CwKeyword) */
  CwKeySet *words; /* (nullable): a word's key → its symbol */
  GArray *edges;   /* (element-type CwEdge) */
  gboolean some_lack_words;
  gint32 *bytes; /* (nullable): a byte → its symbol */
  CwAutomaton automaton;
  CwTimelines *timelines; /* (nullable): the keyword of each state, by day, if none has edges */
} CwKeywords;

/* As CwFinder's build. */
gpointer cw_keywords_new (CwRules *rules, GCancellable *cancellable, GError **error);
void cw_keywords_free (CwKeywords *keywords);

static inline const CwKeyword *
cw_keywords_get (const CwKeywords *keywords, guint32 number)
{
  return &g_array_index (keywords->all, CwKeyword, number);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwKeywords, cw_keywords_free)
