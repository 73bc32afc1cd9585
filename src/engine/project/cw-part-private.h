#pragma once

#include "cw-key-labels.h"
#include "io/cw-file-options.h"
#include "project/cw-part.h"

typedef enum
{
  CW_KEY_TEXT,     /* char * */
  CW_KEY_BOOLEAN,  /* gboolean */
  CW_KEY_INT,      /* int */
  CW_KEY_PORT,     /* guint */
  CW_KEY_ENUM,     /* an enum */
  CW_KEY_POSITION, /* GVariant *, (dd) */
  CW_KEY_COLUMNS,  /* GVariant *, a{si}: column names with values of an enum */
  CW_KEY_NAMES,    /* GVariant *, a{ss}: column names with other names */
  CW_KEY_LIST,     /* GVariant *, as: column names */
  CW_KEY_RULES,    /* CwTable * */
} CwKeyKind;

typedef enum
{
  CW_KEY_IDENTITY = 1 << 0,    /* required, and never changes */
  CW_KEY_KEEPS_EMPTY = 1 << 1, /* "" differs from unset */
  CW_KEY_COSMETIC = 1 << 2,    /* alters no result */
  CW_KEY_PICKED = 1 << 3,      /* text that is chosen, not typed */
  CW_KEY_PATH = 1 << 4,        /* relative to the project file */
  CW_KEY_WIDTHS = 1 << 5,      /* text that the file has as a list of numbers, where it is one */
} CwKeyTraits;

/* One key of the project file. Its property, JSON, undo, label and part in the cache's keys all
 * follow from this. */
typedef struct
{
  const char *name;
  CwKeyKind kind;
  gssize offset; /* of its value in the instance */
  CwKeyTraits flags;
  GType enum_type;
  int default_number;
  const char *default_text;
  const char *const *choices;       /* the only texts allowed, or the only keys of a rule */
  const char *label;                /* the title of its control, untranslated */
  const CwValueLabel *value_labels; /* (nullable) */
  CwKeyGroups groups;               /* the formats that it applies to; 0 for all */
  GParamSpec *pspec;
} CwKey;

/* A change to a key of @part, or else a child that joined or left one of its lists. */
struct _CwEdit
{
  CwPart *part;

  const CwKey *key;
  GValue before;
  GValue after;

  GPtrArray *list;
  CwPart *child;
  guint position;
  gboolean inserted;
};

/* Adds @keys, in the order in which they are saved. They are all the properties of the class. */
void cw_part_class_install_keys (gpointer part_class, const CwKey *keys, guint n_keys);

/* Returns: (transfer none) (element-type CwKey) */
GPtrArray *cw_part_get_keys (CwPart *self);
const CwKey *cw_part_find_key (CwPart *self, const char *name);

/* Initialises @value. */
void cw_part_get_key (CwPart *self, const CwKey *key, GValue *value);
void cw_part_set_key (CwPart *self, const CwKey *key, const GValue *value);
gboolean cw_part_key_is_default (CwPart *self, const CwKey *key);
gboolean cw_key_values_equal (const CwKey *key, const GValue *a, const GValue *b);

/* Copies every key but the identity and the (nullable) @except. */
void cw_part_copy_keys (CwPart *self, CwPart *from, const char *const *except);

void cw_part_set_owner (CwPart *self, CwPart *owner);
void cw_part_insert_child (CwPart *self, GPtrArray *list, guint position, CwPart *child);
void cw_part_remove_child (CwPart *self, GPtrArray *list, guint position);

/* Disowns the children of a part that is being finalised, and releases @list. */
void cw_part_list_free (GPtrArray *list);

/* Makes the edit again, or its opposite. Until that and its notifications are done, nothing else
 * can change @root or what is in it. */
void cw_edit_replay (const CwEdit *edit, gboolean backwards, CwPart *root);
