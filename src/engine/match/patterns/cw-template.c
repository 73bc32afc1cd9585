#include "match/patterns/cw-template.h"

#include "table/cw-vector.h"

#define NO_GROUP (-1)

/* The name or number in the reference that starts at the dollar @at, and its end in @after.
 * Empty where there is none. */
static CwText
read_reference (const char *at, const char *end, const char **after)
{
  const char *name = at + 2, *close = name;
  *after = name;
  if (g_ascii_isdigit (at[1]))
    return (CwText){ at + 1, 1 };
  if (at[1] != '{')
    return cw_text (NULL);

  while (close < end && (g_ascii_isalnum (*close) || *close == '_' || (gint8) *close < 0))
    close++;
  *after = close + 1;
  return (CwText){ name, close < end && *close == '}' ? close - name : 0 };
}

static int
find_group (CwText reference, const CwRegex *regex)
{
  g_autofree char *name = cw_text_dup (reference);
  guint64 number;
  if (g_ascii_string_to_unsigned (name, 10, 0, regex != NULL ? cw_regex_count_groups (regex) : 1,
                                  &number, NULL))
    return (int) number;
  return regex != NULL ? cw_regex_find_group (regex, name) : NO_GROUP;
}

CwTemplate *
cw_template_new (CwText text, const CwRegex *regex, CwText *unknown)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (CwTemplatePart));
  const char *start = text.data, *end = start + text.len;
  int highest = NO_GROUP;

  for (const char *at = start; at + 1 < end; at++)
    {
      if (*at != '$')
        continue;

      const char *after;
      CwText reference = read_reference (at, end, &after);
      CwTemplatePart part = { { start, at - start }, NO_GROUP };
      if (at[1] == '$')
        part.text.len++;
      else if (reference.len == 0)
        continue;
      else if ((part.group = find_group (reference, regex)) < 0)
        {
          *unknown = (CwText){ at, after - at };
          return NULL;
        }
      highest = MAX (highest, part.group);
      g_array_append_val (parts, part);
      start = after;
      at = after - 1;
    }

  CwTemplatePart last = { { start, end - start }, NO_GROUP };
  g_array_append_val (parts, last);
  CwTemplate *self = g_malloc (sizeof *self + parts->len * sizeof last);
  *self = (CwTemplate){ highest + 1, parts->len };
  memcpy (self->parts, parts->data, parts->len * sizeof last);
  return self;
}

gsize
cw_template_measure (const CwTemplate *self, const CwCapture *groups)
{
  gsize len = 0;
  for (const CwTemplatePart *part = self->parts; part < self->parts + self->n_parts; part++)
    {
      len += part->text.len;
      if (part->group != NO_GROUP)
        len += groups[part->group].end - groups[part->group].start;
    }
  return len;
}

void
cw_template_expand (const CwTemplate *self, const char *subject, const CwCapture *groups, char *out)
{
  for (const CwTemplatePart *part = self->parts; part < self->parts + self->n_parts; part++)
    {
      out = cw_vector_copy (out, part->text.data, part->text.len);
      if (part->group != NO_GROUP && groups[part->group].start >= 0)
        out = cw_vector_copy (out, subject + groups[part->group].start,
                              groups[part->group].end - groups[part->group].start);
    }
}
