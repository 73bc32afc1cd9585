#include "config.h"

#include "run/workbench/cw-html.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "table/cw-text-key.h"

#define MOST_CHARACTERS 1000
#define CONTROL_PICTURES 0x2400

void
cw_html_append_text (GString *html, CwText text)
{
  const char *at = text.data, *end = at + text.len;
  for (guint i = 0; at < end && i < MOST_CHARACTERS; i++)
    {
      gunichar c = cw_utf8_take (&at);
      if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'')
        g_string_append_printf (html, "&#%u;", c);
      else
        g_string_append_unichar (html,
                                 c < ' ' && c != '\n' && c != '\t' ? CONTROL_PICTURES + c : c);
    }
  if (at < end)
    g_string_append (html, "…");
}

void
cw_html_append (GString *html, const char *markup, ...)
{
  va_list texts;
  va_start (texts, markup);
  for (const char *gap; (gap = strstr (markup, "%s")) != NULL; markup = gap + 2)
    {
      g_autofree char *text = g_utf8_make_valid (va_arg (texts, const char *), -1);
      g_string_append_len (html, markup, gap - markup);
      cw_html_append_text (html, cw_text (text));
    }
  va_end (texts);
  g_string_append (html, markup);
}

void
cw_html_append_cell (GString *html, CwText text)
{
  if (text.len == 0)
    cw_html_append (html, "<i>%s</i>", _ ("empty"));
  else
    {
      g_string_append (html, "<bdi>");
      cw_html_append_text (html, text);
      g_string_append (html, "</bdi>");
    }
}

void
cw_html_append_count (GString *html, const char *before, guint64 count, const char *after)
{
  cw_counts_append (html, "%s%'" G_GUINT64_FORMAT "%s", before, count, after);
}

void
cw_html_append_figure (GString *html, const char *label, guint64 count)
{
  cw_html_append (html, "<div><dt>%s</dt>", label);
  cw_html_append_count (html, "<dd>", count, "</dd></div>");
}
