#include "project/cw-part-private.h"

#include "match/cw-rule-table.h"

typedef struct
{
  CwPart *owner;
  gboolean locked;
} CwPartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (CwPart, cw_part, G_TYPE_OBJECT)

static guint changed_signal;
static GQuark key_quark;

#define SLOT(type, self, key) G_STRUCT_MEMBER (type, self, (key)->offset)

static CwPartPrivate *
private_of (CwPart *self)
{
  return cw_part_get_instance_private (self);
}

/**
 * cw_part_get_owner:
 * Returns: (transfer none) (nullable): the part that holds this one
 */
CwPart *
cw_part_get_owner (CwPart *self)
{
  g_return_val_if_fail (CW_IS_PART (self), NULL);
  return private_of (self)->owner;
}

void
cw_part_set_owner (CwPart *self, CwPart *owner)
{
  private_of (self)->owner = owner;
}

static gboolean
is_locked (CwPart *self)
{
  for (; self != NULL; self = private_of (self)->owner)
    if (private_of (self)->locked)
      return TRUE;
  return FALSE;
}

/* Comes before any signal, so that edits are recorded ahead of those that their handlers make. */
static void
record (const CwEdit *edit)
{
  for (CwPart *part = edit->part; part != NULL; part = private_of (part)->owner)
    if (CW_PART_GET_CLASS (part)->edited != NULL)
      CW_PART_GET_CLASS (part)->edited (part, edit);
}

static void
emit_changed (CwPart *self)
{
  g_autoptr (CwPart) kept = g_object_ref (self);
  g_signal_emit (kept, changed_signal, 0);
  if (private_of (kept)->owner != NULL)
    emit_changed (private_of (kept)->owner);
}

GPtrArray *
cw_part_get_keys (CwPart *self)
{
  return CW_PART_GET_CLASS (self)->keys;
}

const CwKey *
cw_part_find_key (CwPart *self, const char *name)
{
  GPtrArray *keys = cw_part_get_keys (self);
  for (guint i = 0; i < keys->len; i++)
    if (g_str_equal (((CwKey *) keys->pdata[i])->name, name))
      return keys->pdata[i];
  return NULL;
}

static gpointer
make_no_rules (gpointer unused)
{
  return cw_table_new (cw_manual_schema (), NULL, NULL);
}

static CwTable *
no_rules (void)
{
  static GOnce once = G_ONCE_INIT;
  return g_once (&once, make_no_rules, NULL);
}

static void
read_slot (CwPart *self, const CwKey *key, GValue *value)
{
  switch (key->kind)
    {
    case CW_KEY_TEXT:
      g_value_set_string (value, SLOT (char *, self, key) != NULL ? SLOT (char *, self, key)
                                                                  : key->default_text);
      break;
    case CW_KEY_BOOLEAN:
      g_value_set_boolean (value, SLOT (gboolean, self, key));
      break;
    case CW_KEY_INT:
      g_value_set_int (value, SLOT (int, self, key));
      break;
    case CW_KEY_PORT:
      g_value_set_uint (value, SLOT (guint, self, key));
      break;
    case CW_KEY_ENUM:
      g_value_set_enum (value, SLOT (int, self, key));
      break;
    case CW_KEY_POSITION:
    case CW_KEY_COLUMNS:
    case CW_KEY_NAMES:
    case CW_KEY_LIST:
      g_value_set_variant (value, SLOT (GVariant *, self, key));
      break;
    case CW_KEY_RULES:
      g_value_set_boxed (value, SLOT (CwTable *, self, key));
      break;
    }
}

static void
clear_slot (CwPart *self, const CwKey *key)
{
  if (key->kind == CW_KEY_TEXT)
    g_clear_pointer (&SLOT (char *, self, key), g_free);
  else if (G_IS_PARAM_SPEC_VARIANT (key->pspec))
    g_clear_pointer (&SLOT (GVariant *, self, key), g_variant_unref);
  else if (key->kind == CW_KEY_RULES)
    g_clear_pointer (&SLOT (CwTable *, self, key), cw_table_unref);
}

static void
write_slot (CwPart *self, const CwKey *key, const GValue *value)
{
  clear_slot (self, key);
  switch (key->kind)
    {
    case CW_KEY_TEXT:
      if (g_strcmp0 (g_value_get_string (value), key->default_text) != 0)
        SLOT (char *, self, key) = g_value_dup_string (value);
      break;
    case CW_KEY_BOOLEAN:
      SLOT (gboolean, self, key) = g_value_get_boolean (value);
      break;
    case CW_KEY_INT:
      SLOT (int, self, key) = g_value_get_int (value);
      break;
    case CW_KEY_PORT:
      SLOT (guint, self, key) = g_value_get_uint (value);
      break;
    case CW_KEY_ENUM:
      SLOT (int, self, key) = g_value_get_enum (value);
      break;
    case CW_KEY_POSITION:
    case CW_KEY_COLUMNS:
    case CW_KEY_NAMES:
    case CW_KEY_LIST:
      SLOT (GVariant *, self, key) = g_value_dup_variant (value);
      break;
    case CW_KEY_RULES:
      SLOT (CwTable *, self, key) = g_value_dup_boxed (value);
      break;
    }
}

/* Gives each default one spelling. */
static void
normalise (const CwKey *key, GValue *value)
{
  if (key->kind == CW_KEY_TEXT)
    {
      const char *text = g_value_get_string (value);
      if (text == NULL || (*text == '\0' && !(key->flags & CW_KEY_KEEPS_EMPTY)))
        g_value_set_static_string (value, key->default_text);
    }
  else if (key->kind == CW_KEY_COLUMNS || key->kind == CW_KEY_NAMES || key->kind == CW_KEY_LIST)
    {
      GVariant *columns = g_value_get_variant (value);
      if (columns != NULL && g_variant_n_children (columns) == 0)
        g_value_set_variant (value, NULL);
    }
  else if (key->kind == CW_KEY_RULES && g_value_get_boxed (value) == NULL)
    g_value_set_boxed (value, no_rules ());
}

gboolean
cw_key_values_equal (const CwKey *key, const GValue *a, const GValue *b)
{
  if (key->kind == CW_KEY_RULES)
    return cw_table_equal (g_value_get_boxed (a), g_value_get_boxed (b));
  if (!G_VALUE_HOLDS_VARIANT (a))
    return g_param_values_cmp (key->pspec, a, b) == 0;
  GVariant *first = g_value_get_variant (a), *second = g_value_get_variant (b);
  return first == second || (first != NULL && second != NULL && g_variant_equal (first, second));
}

void
cw_part_get_key (CwPart *self, const CwKey *key, GValue *value)
{
  read_slot (self, key, g_value_init (value, key->pspec->value_type));
}

static void
change_key (CwPart *self, const CwKey *key, const GValue *value)
{
  CwEdit edit = { .part = self, .key = key };
  cw_part_get_key (self, key, &edit.before);
  g_value_copy (value, g_value_init (&edit.after, key->pspec->value_type));
  normalise (key, &edit.after);
  if (!cw_key_values_equal (key, &edit.before, &edit.after))
    {
      g_autoptr (CwPart) kept = g_object_ref (self);
      write_slot (kept, key, &edit.after);
      record (&edit);
      g_object_notify_by_pspec (G_OBJECT (kept), key->pspec);
      emit_changed (kept);
    }
  g_value_unset (&edit.before);
  g_value_unset (&edit.after);
}

void
cw_part_set_key (CwPart *self, const CwKey *key, const GValue *value)
{
  if (!is_locked (self))
    change_key (self, key, value);
}

gboolean
cw_part_key_is_default (CwPart *self, const CwKey *key)
{
  switch (key->kind)
    {
    case CW_KEY_TEXT:
    case CW_KEY_POSITION:
    case CW_KEY_COLUMNS:
    case CW_KEY_NAMES:
    case CW_KEY_LIST:
      return SLOT (gpointer, self, key) == NULL;
    case CW_KEY_RULES:
      return SLOT (CwTable *, self, key)->n_rows == 0;
    default:
      return SLOT (int, self, key) == key->default_number;
    }
}

void
cw_part_copy_keys (CwPart *self, CwPart *from, const char *const *except)
{
  GPtrArray *keys = cw_part_get_keys (self);
  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      if (key->flags & CW_KEY_IDENTITY || (except != NULL && g_strv_contains (except, key->name)) ||
          (cw_part_key_is_default (self, key) && cw_part_key_is_default (from, key)))
        continue;
      g_auto (GValue) value = G_VALUE_INIT;
      cw_part_get_key (from, key, &value);
      cw_part_set_key (self, key, &value);
    }
}

void
cw_part_append_fingerprint (CwPart *self, GString *out, const char *const *except)
{
  GPtrArray *keys = cw_part_get_keys (self);
  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      if (key->flags & CW_KEY_COSMETIC || cw_part_key_is_default (self, key) ||
          (except != NULL && g_strv_contains (except, key->name)))
        continue;

      g_string_append_printf (out, "%s=", key->name);
      if (key->kind == CW_KEY_TEXT)
        g_string_append_printf (out, "%zu:%s", strlen (SLOT (char *, self, key)),
                                SLOT (char *, self, key));
      else if (key->kind == CW_KEY_RULES)
        g_string_append_printf (out, "%p", SLOT (gpointer, self, key));
      else if (G_IS_PARAM_SPEC_VARIANT (key->pspec))
        g_variant_print_string (SLOT (GVariant *, self, key), out, FALSE);
      else
        g_string_append_printf (out, "%d", SLOT (int, self, key));
      g_string_append_c (out, ';');
    }
}

void
cw_part_list_free (GPtrArray *list)
{
  for (guint i = 0; i < list->len; i++)
    cw_part_set_owner (list->pdata[i], NULL);
  g_ptr_array_unref (list);
}

static void
change_list (CwPart *self, GPtrArray *list, guint position, CwPart *child, gboolean insert)
{
  g_autoptr (CwPart) kept = g_object_ref (child);
  cw_part_set_owner (kept, insert ? self : NULL);
  record (&(CwEdit){
      .part = self, .list = list, .child = child, .position = position, .inserted = insert });
  if (insert)
    g_ptr_array_insert (list, (int) position, g_object_ref (child));
  else
    g_ptr_array_remove_index (list, position);
  emit_changed (self);
}

void
cw_part_insert_child (CwPart *self, GPtrArray *list, guint position, CwPart *child)
{
  g_return_if_fail (!is_locked (self));
  change_list (self, list, position, child, TRUE);
}

void
cw_part_remove_child (CwPart *self, GPtrArray *list, guint position)
{
  g_return_if_fail (!is_locked (self));
  change_list (self, list, position, list->pdata[position], FALSE);
}

void
cw_edit_replay (const CwEdit *edit, gboolean backwards, CwPart *root)
{
  private_of (root)->locked = TRUE;
  if (edit->key != NULL)
    change_key (edit->part, edit->key, backwards ? &edit->before : &edit->after);
  else
    {
      /* A child that leaves is out of the root's reach while its widgets let go of it. */
      private_of (edit->child)->locked = TRUE;
      change_list (edit->part, edit->list, edit->position, edit->child,
                   edit->inserted != backwards);
      private_of (edit->child)->locked = FALSE;
    }
  private_of (root)->locked = FALSE;
}

static void
get_key_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  read_slot (CW_PART (object), g_param_spec_get_qdata (pspec, key_quark), value);
}

static void
set_key_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  const CwKey *key = g_param_spec_get_qdata (pspec, key_quark);
  if (key->flags & CW_KEY_IDENTITY)
    write_slot (CW_PART (object), key, value);
  else
    cw_part_set_key (CW_PART (object), key, value);
}

static GParamSpec *
param_spec_for (const CwKey *key)
{
  g_autofree char *name = g_strdelimit (g_strdup (key->name), "_", '-');
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY |
                      (key->flags & CW_KEY_IDENTITY ? G_PARAM_CONSTRUCT_ONLY : 0);
  switch (key->kind)
    {
    case CW_KEY_TEXT:
      return g_param_spec_string (name, NULL, NULL, key->default_text, flags);
    case CW_KEY_BOOLEAN:
      return g_param_spec_boolean (name, NULL, NULL, key->default_number, flags);
    case CW_KEY_INT:
      return g_param_spec_int (name, NULL, NULL, -1, G_MAXINT, key->default_number, flags);
    case CW_KEY_PORT:
      return g_param_spec_uint (name, NULL, NULL, 0, G_MAXINT, 0, flags);
    case CW_KEY_ENUM:
      return g_param_spec_enum (name, NULL, NULL, key->enum_type, key->default_number, flags);
    case CW_KEY_POSITION:
      return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE ("(dd)"), NULL, flags);
    case CW_KEY_COLUMNS:
      return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE ("a{si}"), NULL, flags);
    case CW_KEY_LIST:
      return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE_STRING_ARRAY, NULL, flags);
    case CW_KEY_NAMES:
      return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE ("a{ss}"), NULL, flags);
    default:
      return g_param_spec_boxed (name, NULL, NULL, CW_TYPE_TABLE, flags);
    }
}

void
cw_part_class_install_keys (gpointer part_class, const CwKey *keys, guint n_keys)
{
  CwPartClass *klass = part_class;
  GObjectClass *object_class = part_class;
  object_class->set_property = set_key_property;
  object_class->get_property = get_key_property;

  /* The class starts with its parent's array. */
  if (klass->keys == CW_PART_CLASS (g_type_class_peek_parent (klass))->keys)
    klass->keys = g_ptr_array_copy (klass->keys, NULL, NULL);
  for (guint i = 0; i < n_keys; i++)
    {
      CwKey *key = g_memdup2 (&keys[i], sizeof *key);
      key->pspec = param_spec_for (key);
      g_param_spec_set_qdata (key->pspec, key_quark, key);
      g_object_class_install_property (object_class, klass->keys->len + 1, key->pspec);
      g_ptr_array_add (klass->keys, key);
      cw_key_labels_declare (key->name, key->label, key->value_labels);
    }
}

static void
cw_part_constructed (GObject *object)
{
  GPtrArray *keys = cw_part_get_keys (CW_PART (object));
  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      if (key->kind == CW_KEY_RULES)
        SLOT (CwTable *, object, key) = cw_table_ref (no_rules ());
      else if (key->default_number != 0)
        SLOT (int, object, key) = key->default_number;
    }
  G_OBJECT_CLASS (cw_part_parent_class)->constructed (object);
}

static void
cw_part_finalize (GObject *object)
{
  GPtrArray *keys = cw_part_get_keys (CW_PART (object));
  for (guint i = 0; i < keys->len; i++)
    clear_slot (CW_PART (object), keys->pdata[i]);
  G_OBJECT_CLASS (cw_part_parent_class)->finalize (object);
}

static void
cw_part_class_init (CwPartClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = cw_part_constructed;
  G_OBJECT_CLASS (klass)->finalize = cw_part_finalize;
  klass->keys = g_ptr_array_new ();
  key_quark = g_quark_from_static_string ("cw-key");
  changed_signal = g_signal_new ("changed", CW_TYPE_PART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
cw_part_init (CwPart *self)
{
}
