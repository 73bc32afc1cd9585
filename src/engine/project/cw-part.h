#pragma once

#include <gio/gio.h>

/* A project, or a node, port or field of one. Each key of the project file is the property of the
 * same name, which notifies only on a real change.
 *
 * A string that is unset reads as its default ("0", "UTF-8") or, where it has none, as NULL.
 * Setting NULL unsets it, and so does "" but for the keys with CW_KEY_KEEPS_EMPTY.
 *
 * The signal "changed" follows every edit of the part or of anything in it, undo included. */
#define CW_TYPE_PART (cw_part_get_type ())
G_DECLARE_DERIVABLE_TYPE (CwPart, cw_part, CW, PART, GObject)

typedef struct _CwEdit CwEdit;

struct _CwPartClass
{
  GObjectClass parent_class;

  /*< private >*/
  GPtrArray *keys;
  void (*edited) (CwPart *self, const CwEdit *edit);
};

/* Returns: (transfer none) (nullable): a field's or port's node, a node's project; NULL once the
 * part has been removed */
CwPart *cw_part_get_owner (CwPart *self);

/* Appends a text that differs whenever a key that can alter a result does, but for the keys in
 * @except. Manual rules count by their address: keep them alive as long as the text.
 * @except: (nullable) (array zero-terminated=1) */
void cw_part_append_fingerprint (CwPart *self, GString *out, const char *const *except);
