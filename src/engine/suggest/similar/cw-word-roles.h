#pragma once

#include "suggest/cw-monitor.h"
#include "suggest/similar/cw-names.h"

/* What a word does in a column of names. */
typedef enum
{
  CW_ROLE_NAMING,
  CW_ROLE_VARIANT,    /* a rare spelling of a common word: "tecnology", "corporate" */
  CW_ROLE_COMMON,     /* "systems", "international" */
  CW_ROLE_FORM,       /* it says nothing of which one is meant: "the", "of" */
  CW_ROLE_LEGAL_FORM, /* nor does this, and it ends a firm's name: "inc", "gmbh" */
} CwRole;

typedef struct _CwWordRoles CwWordRoles;

/* Learns from the first @n of @names, which must outlive it. Fails only when cancelled. */
CwWordRoles *cw_word_roles_new (const CwNames *names, guint n, CwMonitor *monitor, GError **error);
void cw_word_roles_free (CwWordRoles *roles);

/* Returns: (array) (element-type CwRole): for each word of the name @index */
const guint8 *cw_word_roles_get (const CwWordRoles *roles, guint index);

/* In how many of the names @word is. */
guint cw_word_roles_count (const CwWordRoles *roles, const CwWord *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwWordRoles, cw_word_roles_free)
