/* The part of the context that finds the fields of the selected columns, and makes sets of them. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "editors/replace/cw-replace-context-private.h"
#include "project/cw-field-sets.h"
#include "suggest/cw-value-rule.h"

#define MAX_TITLE_BYTES 200

typedef struct
{
  CwField *field;
  const char *spelling; /* of the column in that field, which may differ in case or spaces */
} Owner;

/* Returns: (transfer full): the Owner of each column that has settings, by its name in the list */
static GHashTable *
index_owners (CwReplaceContext *self)
{
  GHashTable *owners = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  for (guint i = 0, n = cw_replace_node_get_n_fields (self->node); i < n; i++)
    {
      CwField *field = cw_replace_node_get_field (self->node, i);
      const CwFieldOptions *options = cw_field_get_options (field);
      for (guint k = 0; k < cw_field_count_columns (options); k++)
        {
          Owner owner = { field, cw_field_name_column (options, k) };
          int column = self->schema != NULL ? cw_schema_find (self->schema, owner.spelling) : -1;
          const char *name = column >= 0 ? self->schema->columns[column].name : owner.spelling;
          if (g_hash_table_contains (owners, name))
            name = owner.spelling;
          if (!g_hash_table_contains (owners, name))
            g_hash_table_insert (owners, (char *) name, g_memdup2 (&owner, sizeof owner));
        }
    }
  return owners;
}

CwField *
cw_replace_context_find_selection (CwReplaceContext *self)
{
  g_autoptr (GHashTable) owners = index_owners (self);
  g_autoptr (GStrvBuilder) joining = g_strv_builder_new ();
  g_autoptr (GPtrArray) before = self->selection;
  CwField *shown = NULL;
  self->selection = g_ptr_array_new_with_free_func (g_object_unref);
  self->n_sharing = self->n_differing = self->n_members = 0;
  for (char **name = self->names; *name != NULL; name++)
    {
      const Owner *owner = g_hash_table_lookup (owners, *name);
      if (shown == NULL)
        {
          shown = owner != NULL ? owner->field : cw_replace_node_ensure_named (self->node, *name);
          g_ptr_array_add (self->selection, g_object_ref (shown));
          g_strv_builder_add (joining, *name);
          self->n_sharing = cw_field_count_columns (cw_field_get_options (shown));
          self->n_members++;
        }
      else if (owner != NULL && owner->field == shown)
        self->n_members++;
      else if (owner == NULL || cw_field_could_join (owner->field, shown))
        {
          g_strv_builder_add (joining, owner != NULL ? owner->spelling : *name);
          self->n_sharing++;
        }
      else
        {
          if (!g_ptr_array_find (self->selection, owner->field, NULL))
            g_ptr_array_add (self->selection, g_object_ref (owner->field));
          self->n_differing++;
        }
    }
  g_strfreev (self->joining);
  self->joining = g_strv_builder_end (joining);
  return shown;
}

/* Returns: (transfer full): the selected columns as their fields spell them, or only those of the
 * (nullable) @field */
static GStrv
spell_selected (CwReplaceContext *self, CwField *field)
{
  g_autoptr (GHashTable) owners = index_owners (self);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (char **name = self->names; *name != NULL; name++)
    {
      const Owner *owner = g_hash_table_lookup (owners, *name);
      if (field == NULL || (owner != NULL && owner->field == field))
        g_strv_builder_add (names, owner != NULL ? owner->spelling : *name);
    }
  return g_strv_builder_end (names);
}

/* The areas are told only of the outcome of a regrouping, not of each of its edits. */
static void
end_regrouping (CwReplaceContext *self)
{
  self->regroups = FALSE;
  cw_replace_context_update (self);
}

void
cw_replace_context_join (CwReplaceContext *self)
{
  if (self->regroups)
    return;
  self->regroups = TRUE;
  if (self->joining[1] != NULL && !cw_field_is_blank (self->field))
    cw_field_add_columns (self->field, (const char *const *) self->joining + 1);
  end_regrouping (self);
}

void
cw_replace_context_share (CwReplaceContext *self)
{
  g_auto (GStrv) names = spell_selected (self, NULL);
  self->regroups = TRUE;
  cw_field_add_columns (self->field, (const char *const *) names);
  end_regrouping (self);
}

gboolean
cw_replace_context_can_take_out (CwReplaceContext *self)
{
  return self->field != NULL &&
         self->n_members < cw_field_count_columns (cw_field_get_options (self->field));
}

void
cw_replace_context_take_out (CwReplaceContext *self)
{
  g_auto (GStrv) names = spell_selected (self, self->field);
  self->regroups = TRUE;
  cw_field_take_out (self->field, (const char *const *) names);
  end_regrouping (self);
}

void
cw_replace_context_clear (CwReplaceContext *self)
{
  g_auto (GStrv) names = spell_selected (self, NULL);
  self->regroups = TRUE;
  cw_replace_node_release (self->node, (const char *const *) names);
  end_regrouping (self);
}

void
cw_replace_context_move (CwReplaceContext *self, const char *name)
{
  g_auto (GStrv) names = cw_field_dup_columns (self->field);
  for (char **own = names; *own != NULL; own++)
    if (g_str_equal (*own, self->names[0]))
      {
        g_free (*own);
        *own = g_strdup (name);
      }
  self->regroups = TRUE;
  cw_field_set_columns (self->field, (const char *const *) names);
  self->regroups = FALSE;
  cw_replace_context_select (self, (const char *const[]){ name, NULL });
}

static CwTable *
carry_over_for_column (CwReplaceContext *self, CwField *field, guint index)
{
  const CwFieldOptions own = cw_field_for_column (cw_field_get_options (field), index);
  int column = self->schema != NULL ? cw_schema_find (self->schema, own.name) : -1;
  return cw_manual_rules_carry_over (cw_field_get_rules (field), &own,
                                     column >= 0 ? self->schema->columns[column].type
                                                 : CW_VALUE_TEXT);
}

gboolean
cw_replace_context_carry_rules_over (CwReplaceContext *self, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  g_autoptr (CwTable) rules = carry_over_for_column (self, field, 0);
  g_autoptr (CwTable) second = options->also != NULL && options->match == CW_MATCH_CONDITIONS
                                   ? carry_over_for_column (self, field, 1)
                                   : NULL;
  if (second == NULL || cw_table_equal (rules, second))
    {
      cw_field_set_rules (field, rules);
      return FALSE;
    }

  self->regroups = TRUE;
  for (guint i = 1; i < cw_field_count_columns (options); i++)
    {
      g_autoptr (CwTable) own_rules = carry_over_for_column (self, field, i);
      CwField *own = cw_replace_node_ensure_named (self->node, cw_field_name_column (options, i));
      cw_field_copy_settings (own, field);
      cw_field_set_rules (own, own_rules);
    }
  g_object_set (field, "also", NULL, "rules", rules, NULL);
  end_regrouping (self);
  return TRUE;
}

char *
cw_replace_context_dup_title (CwReplaceContext *self)
{
  /* Columns that have yet to join a field with rules are not replaced by them so far. */
  const CwFieldOptions *options = cw_field_get_options (self->field);
  guint n = cw_field_count_columns (options), k = 0;
  g_autoptr (GString) names = g_string_new (self->names[0]);
  for (; k < n && names->len < MAX_TITLE_BYTES; k++)
    if (!g_str_equal (cw_field_name_column (options, k), self->names[0]))
      g_string_append_printf (names, ", %s", cw_field_name_column (options, k));
  g_string_append (names, k < n ? ", …" : "");
  return n > 1 ? cw_counts_printf (ngettext ("%'u field: %s", "%'u fields: %s", n), n, names->str)
               : g_strdup (self->names[0]);
}
