#include "config.h"

#include "values/cw-value-review.h"

#include <glib/gi18n-lib.h>

#include "values/cw-listing-display.h"
#include "values/cw-pick-list.h"
#include "values/cw-split-layout.h"
#include "widgets/cw-style.h"
#include "widgets/cw-task.h"

struct _CwValueReview
{
  GtkBox parent_instance;

  CwValueList *list;
  CwBaseline *baseline;
  CwSuggestions *suggestions;
  CwListingOrder order;
  char *search;
  CwListing *listing;
  GHashTable *skipped; /* a set of name_item() */
  gboolean stopped;
  CwTask *arranging;
  CwTask *suggesting;

  GtkWidget *headers;
  GtkLabel *value_title;
  GtkLabel *count_title;
  GtkLabel *result_title;
  GtkImage *value_arrow;
  GtkImage *count_arrow;
  GtkImage *amount_arrow;
  GtkWidget *amount_button;
  GtkLabel *amount_title;
  GtkImage *result_arrow;
  CwPickList *rows;
};

static void review_init (CwReviewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CwValueReview, cw_value_review, GTK_TYPE_BOX,
                               G_IMPLEMENT_INTERFACE (CW_TYPE_REVIEW, review_init))

typedef struct
{
  CwValueList *list;
  CwSuggestions *suggestions;
  CwBaseline *baseline;
  CwListingOrder order;
  char *search;
  CwListing *listing;
} Job;

static void suggest (CwValueReview *self);

static Job
make_job (CwValueReview *self)
{
  return (Job){ cw_value_list_ref (self->list),
                self->suggestions != NULL ? cw_suggestions_ref (self->suggestions) : NULL,
                self->baseline != NULL ? cw_baseline_ref (self->baseline) : NULL,
                self->order,
                g_strdup (self->search),
                self->listing != NULL ? cw_listing_ref (self->listing) : NULL };
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  cw_value_list_unref (job->list);
  g_clear_pointer (&job->suggestions, cw_suggestions_unref);
  g_clear_pointer (&job->baseline, cw_baseline_unref);
  g_clear_pointer (&job->listing, cw_listing_unref);
  g_free (job->search);
}

/* Returns: (transfer full): the same from one listing of the same counts to the next */
static char *
name_item (const CwListing *listing, guint item)
{
  return listing->phrases != NULL
             ? g_strconcat (" ", ((CwPhrase *) listing->phrases->pdata[item])->text, NULL)
             : g_strdup_printf ("%u", listing->list->outcomes[item].row);
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  CwValueReview *self = data;
  const CwListing *listing = self->listing;
  guint item = cw_listing_item_at (listing, position);
  g_autofree char *name = name_item (listing, item);
  gboolean is_open = listing->phrases != NULL || cw_value_list_is_unmatched (listing->list, item);

  cw_listing_show_row (listing, position, is_open && g_hash_table_contains (self->skipped, name),
                       row);
}

static guint
counted_row_at (const CwListing *listing, guint position)
{
  return listing->list->outcomes[cw_listing_item_at (listing, position)].row;
}

/* The cursor stays on its value or, where that has left the list, goes to the next that has not. */
static guint
carry_over (CwValueReview *self, const CwListing *old, GtkBitset *selection)
{
  const CwListing *listing = self->listing;
  guint cursor = cw_pick_list_get_cursor (self->rows), position;
  g_autofree guint *positions = cw_listing_dup_positions (listing);
  GtkBitsetIter iter;

  for (gboolean more =
           gtk_bitset_iter_init_first (&iter, cw_pick_list_get_selection (self->rows), &position);
       more; more = gtk_bitset_iter_next (&iter, &position))
    if (positions[counted_row_at (old, position)] > 0)
      gtk_bitset_add (selection, positions[counted_row_at (old, position)] - 1);

  for (position = cursor; position < old->shown->len; position++)
    if (positions[counted_row_at (old, position)] > 0)
      return positions[counted_row_at (old, position)] - 1;
  return cursor < old->shown->len ? listing->shown->len - 1 : 0;
}

static CwValueSort
get_sort (CwValueReview *self)
{
  return self->order.sort == CW_SORT_AMOUNT && cw_listing_get_measure (self->listing) == NULL
             ? CW_SORT_COUNT
             : self->order.sort;
}

static void
show_headers (CwValueReview *self)
{
  GtkImage *arrows[CW_N_SORTS] = { self->value_arrow, self->count_arrow, self->result_arrow,
                                   self->amount_arrow };
  const CwColumnInfo *measure = cw_listing_get_measure (self->listing);
  gboolean falls = (self->order.sort == CW_SORT_COUNT || self->order.sort == CW_SORT_AMOUNT) !=
                   self->order.reversed;

  gtk_widget_set_visible (self->amount_button, measure != NULL);
  gtk_label_set_text (self->amount_title, measure != NULL ? measure->name : "");
  if (self->listing != NULL)
    cw_widget_set_split (self->headers, cw_listing_get_result_percent (self->listing),
                         self->listing->result_chars);
  gtk_label_set_text (self->value_title, self->order.phrases ? _ ("Phrase") : _ ("Value"));
  gtk_label_set_text (self->count_title,
                      self->listing != NULL && self->listing->list->counts->n_pooled > 1
                          ? _ ("Cells")
                          : _ ("Rows"));
  gtk_label_set_text (self->result_title, self->order.phrases ? _ ("Found In") : _ ("Result"));
  for (CwValueSort sort = 0; sort < CW_N_SORTS; sort++)
    {
      gtk_image_set_from_icon_name (arrows[sort], falls ? "pan-down-symbolic" : "pan-up-symbolic");
      gtk_widget_set_visible (GTK_WIDGET (arrows[sort]), sort == get_sort (self));
    }
}

/* Takes over the (nullable) @listing. */
static void
show_listing (CwValueReview *self, CwListing *listing)
{
  g_autoptr (CwListing) old = self->listing;
  guint old_cursor = cw_pick_list_get_cursor (self->rows), cursor = 0;
  GtkBitset *selection = gtk_bitset_new_empty ();
  gboolean goes_on = !self->order.anew && old != NULL && listing != NULL &&
                     old->list->counts == listing->list->counts;

  if (old == NULL || listing == NULL || old->list->counts != listing->list->counts)
    g_hash_table_remove_all (self->skipped);
  self->listing = listing;
  self->order.anew = FALSE;
  if (goes_on && listing->phrases != NULL)
    cursor = MIN (old_cursor, listing->shown->len - 1);
  else if (goes_on)
    {
      int reopened = cw_listing_find_reopened (listing, old->list);
      cursor = reopened >= 0 ? (guint) reopened : carry_over (self, old, selection);
    }
  cw_pick_list_set_rows (self->rows, listing != NULL ? listing->shown->len : 0, cursor, selection);
  if (!goes_on || cursor != old_cursor)
    cw_pick_list_reveal (self->rows, cursor);
  show_headers (self);
  cw_review_emit_changed (self);
}

static void
make_listing (CwTask *task)
{
  Job *job = task->data;
  g_autoptr (CwListing) earlier = job->listing;

  job->listing = cw_listing_new (job->list, job->suggestions, job->baseline, &job->order,
                                 job->search, earlier, &task->monitor, &task->error);
}

static void
arranged_cb (gpointer self, CwTask *task)
{
  show_listing (self, g_steal_pointer (&((Job *) task->data)->listing));
}

static void
arrange (CwValueReview *self)
{
  static const CwTaskType type = { make_listing, arranged_cb, clear_job, sizeof (Job) };

  if (self->list == NULL)
    {
      cw_task_cancel (&self->arranging);
      show_listing (self, NULL);
      return;
    }
  Job job = make_job (self);
  cw_task_start (&self->arranging, &type, self, NULL, &job);
}

static void
find_suggestions (CwTask *task)
{
  Job *job = task->data;
  g_autoptr (CwSuggestions) earlier = job->suggestions;

  job->suggestions = cw_suggestions_new (job->list, earlier, &task->monitor, &task->error);
}

static void
suggested_cb (gpointer owner, CwTask *task)
{
  CwValueReview *self = owner;
  Job *job = task->data;
  g_autoptr (CwSuggestions) old = self->suggestions;

  self->suggestions = g_steal_pointer (&job->suggestions);
  if (job->list != self->list)
    suggest (self);
  if (self->suggestions != old)
    arrange (self);
  else
    cw_review_emit_changed (self);
}

/* A running search is not cancelled, because its answers still hold after most edits. */
static void
suggest (CwValueReview *self)
{
  static const CwTaskType type = { find_suggestions, suggested_cb, clear_job, sizeof (Job) };

  if (self->list == NULL || self->stopped || !cw_suggestions_suit (self->list))
    cw_task_cancel (&self->suggesting);
  else if (self->suggesting == NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      Job job = make_job (self);
      cw_task_start (&self->suggesting, &type, self, NULL, &job);
    }
}

static void
sort_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwValueReview *self = CW_VALUE_REVIEW (widget);
  CwValueSort sort = MIN (g_variant_get_uint32 (parameter), CW_N_SORTS - 1);

  self->order.reversed = sort == get_sort (self) && !self->order.reversed;
  self->order.sort = sort;
  self->order.anew = TRUE;
  arrange (self);
}

static CwSelectedValues *
dup_selected (CwReview *review)
{
  CwValueReview *self = CW_VALUE_REVIEW (review);
  GtkBitset *selection = cw_pick_list_get_selection (self->rows);

  return gtk_bitset_is_empty (selection) ? NULL
                                         : cw_listing_dup_selected (self->listing, selection);
}

static void
move_on (CwValueReview *self)
{
  CwPickList *rows = self->rows;

  cw_pick_list_move_to (rows, gtk_bitset_get_maximum (cw_pick_list_get_selection (rows)) + 1);
}

static void
skip (CwReview *review)
{
  CwValueReview *self = CW_VALUE_REVIEW (review);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more =
           gtk_bitset_iter_init_first (&iter, cw_pick_list_get_selection (self->rows), &position);
       more; more = gtk_bitset_iter_next (&iter, &position))
    g_hash_table_add (self->skipped,
                      name_item (self->listing, cw_listing_item_at (self->listing, position)));
  cw_pick_list_rebind (self->rows);
  move_on (self);
}

static CwDecisions *
decide (CwReview *review, CwVerdict verdict, const char *text)
{
  CwValueReview *self = CW_VALUE_REVIEW (review);
  const CwListing *listing = self->listing;
  CwDecisions *decisions = cw_decisions_new (listing->list);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more =
           gtk_bitset_iter_init_first (&iter, cw_pick_list_get_selection (self->rows), &position);
       more; more = gtk_bitset_iter_next (&iter, &position))
    {
      guint item = cw_listing_item_at (listing, position);
      if (listing->phrases != NULL)
        cw_decisions_add_keyword (decisions, ((CwPhrase *) listing->phrases->pdata[item])->text,
                                  verdict, cw_text (text));
      else
        cw_decisions_add (decisions, item, verdict, cw_text (text));
    }
  /* The phrases are found anew, and the next one comes to the cursor. */
  if (listing->phrases == NULL)
    move_on (self);
  return decisions;
}

static void
review_init (CwReviewInterface *iface)
{
  iface->dup_selected = dup_selected;
  iface->decide = decide;
  iface->skip = skip;
}

static gboolean
cw_value_review_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_VALUE_REVIEW (widget)->rows));
}

static void
cw_value_review_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cw_value_review_parent_class)->map (widget);
  suggest (CW_VALUE_REVIEW (widget));
}

static void
cw_value_review_dispose (GObject *object)
{
  CwValueReview *self = CW_VALUE_REVIEW (object);

  G_OBJECT_CLASS (cw_value_review_parent_class)->dispose (object);
  g_clear_pointer (&self->list, cw_value_list_unref);
  g_clear_pointer (&self->baseline, cw_baseline_unref);
  g_clear_pointer (&self->suggestions, cw_suggestions_unref);
  g_clear_pointer (&self->listing, cw_listing_unref);
  g_clear_pointer (&self->search, g_free);
  g_clear_pointer (&self->skipped, g_hash_table_unref);
}

static void
cw_value_review_class_init (CwValueReviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_value_review_dispose;
  widget_class->map = cw_value_review_map;
  widget_class->grab_focus = cw_value_review_grab_focus;
  g_type_ensure (CW_TYPE_PICK_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/values/cw-value-review.ui");
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, headers);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, value_title);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, count_title);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, result_title);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, value_arrow);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, count_arrow);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, amount_arrow);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, amount_button);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, amount_title);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, result_arrow);
  gtk_widget_class_bind_template_child (widget_class, CwValueReview, rows);
  gtk_widget_class_bind_template_callback (widget_class, cw_review_emit_changed);
  gtk_widget_class_bind_template_callback (widget_class, cw_review_emit_activated);
  gtk_widget_class_install_action (widget_class, "values.sort", "u", sort_action);
}

static void
cw_value_review_init (CwValueReview *self)
{
  self->order.sort = CW_SORT_AMOUNT;
  self->search = g_strdup ("");
  self->skipped = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_pick_list_set_up (self->rows, TRUE, bind_row, self);
  show_headers (self);
}

void
cw_value_review_set_list (CwValueReview *self, CwValueList *list, CwBaseline *baseline,
                          gboolean case_sensitive)
{
  if (list == self->list && baseline == self->baseline)
    return;
  g_autoptr (CwValueList) old_list = self->list;
  g_autoptr (CwBaseline) old_baseline = self->baseline;
  self->list = list != NULL ? cw_value_list_ref (list) : NULL;
  self->baseline = baseline != NULL ? cw_baseline_ref (baseline) : NULL;
  self->order.case_sensitive = case_sensitive;
  self->stopped &= list != NULL;
  suggest (self);
  arrange (self);
}

void
cw_value_review_narrow (CwValueReview *self, CwValueFilter filter, gboolean phrases,
                        const char *search)
{
  if (filter == self->order.filter && phrases == self->order.phrases &&
      g_str_equal (search, self->search))
    return;
  g_free (self->search);
  self->search = g_strdup (search);
  self->order.filter = filter;
  self->order.phrases = phrases;
  self->order.anew = TRUE;
  arrange (self);
}

CwListing *
cw_value_review_get_listing (CwValueReview *self)
{
  return self->listing;
}

gboolean
cw_value_review_is_busy (CwValueReview *self)
{
  return self->suggesting != NULL || self->arranging != NULL;
}

double
cw_value_review_get_fraction (CwValueReview *self)
{
  return cw_task_get_fraction (self->order.phrases ? self->arranging : self->suggesting);
}

void
cw_value_review_set_stopped (CwValueReview *self, gboolean stopped)
{
  self->stopped = stopped;
  suggest (self);
  cw_review_emit_changed (self);
}

gboolean
cw_value_review_get_stopped (CwValueReview *self)
{
  return self->stopped;
}
