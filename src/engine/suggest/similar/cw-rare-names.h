#pragma once

#include "suggest/similar/cw-word-roles.h"

/* Lets each of the @n @leaders past the first @n_fixed, with its followers, follow an earlier one
 * that alone has at least three times their rows, where it looks like a damaged copy of that name.
 * @counts has each name's own rows. The work grows with the square of @n. */
void cw_join_rare_names (const CwNames *names, const CwWordRoles *roles, const guint64 *counts,
                         guint n, guint n_fixed, guint32 *leaders);
