#include "match/patterns/cw-program.h"

#include "table/cw-text-key.h"

/* A program has no loops, so this also bounds how deep it recurses. */
#define MAX_STEPS 256

/* Beyond so many tries, and on text so long that the call hardly counts, PCRE2 is the faster. */
#define TRIES 400
#define MAX_UNANCHORED 160

#define WIDE_ANSWERS 512

/* Asks GRegex about each character the first time it comes up. Threads that race store the same
 * answer. */
typedef struct
{
  GRegex *regex;
  guint8 ascii[128];          /* 0 until asked, then 2 or, if it is held, 3 */
  guint32 wide[WIDE_ANSWERS]; /* the latest characters, each with its answer in the lowest bit */
} Class;

typedef enum
{
  STEP_CHARS,
  STEP_FORK, /* go on, or else from target */
  STEP_JUMP,
  STEP_OPEN,
  STEP_CLOSE,
  STEP_START,
  STEP_END,
  STEP_BOUNDARY,
  STEP_NO_BOUNDARY,
  STEP_MATCH,
} StepKind;

typedef struct
{
  guint8 kind;
  guint8 repeat;
  guint16 target; /* a step or a group */
  guint32 min, max;
  Class *class;
} Step;

struct _CwProgram
{
  Step *steps;
  guint n_groups;
  gboolean anchored;
  gboolean forks;
};

static void
class_free (gpointer class)
{
  g_regex_unref (((Class *) class)->regex);
  g_free (class);
}

GHashTable *
cw_program_classes_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, class_free);
}

G_GNUC_NO_INLINE static gboolean
class_ask (Class *class, gunichar c)
{
  char text[8] = { 0 };
  gboolean held =
      g_regex_match_full (class->regex, text, g_unichar_to_utf8 (c, text), 0, 0, NULL, NULL);
  if (c < 128)
    __atomic_store_n (&class->ascii[c], 2 | held, __ATOMIC_RELAXED);
  else
    __atomic_store_n (&class->wide[c % WIDE_ANSWERS], c << 1 | held, __ATOMIC_RELAXED);
  return held;
}

static inline gboolean
class_holds (Class *class, gunichar c)
{
  if (G_LIKELY (c < 128))
    {
      guint8 answer = __atomic_load_n (&class->ascii[c], __ATOMIC_RELAXED);
      return G_LIKELY (answer != 0) ? answer & 1 : class_ask (class, c);
    }
  guint32 answer = __atomic_load_n (&class->wide[c % WIDE_ANSWERS], __ATOMIC_RELAXED);
  return G_LIKELY (answer >> 1 == c) ? (gboolean) (answer & 1) : class_ask (class, c);
}

typedef struct
{
  const CwItem *items;
  GArray *steps;
  GHashTable *classes;
  gboolean caseless;
  CwProgram *program;
} Compiler;

static Class *
get_class (Compiler *compiler, CwText source)
{
  g_autofree char *pattern =
      g_strdup_printf ("%s%.*s", compiler->caseless ? "(?i)" : "", (int) source.len, source.data);
  Class *class = g_hash_table_lookup (compiler->classes, pattern);
  GRegex *regex = class == NULL ? g_regex_new (pattern, 0, 0, NULL) : NULL;
  if (regex != NULL)
    {
      class = g_new0 (Class, 1);
      class->regex = regex;
      g_hash_table_insert (compiler->classes, (gpointer) g_regex_get_pattern (regex), class);
    }
  return class;
}

static guint
emit (Compiler *compiler, Step step)
{
  compiler->program->forks |= step.kind == STEP_FORK;
  return g_array_append_val (compiler->steps, step)->len - 1;
}

static void
land_here (Compiler *compiler, guint step)
{
  g_array_index (compiler->steps, Step, step).target = compiler->steps->len;
}

static gboolean compile_group (Compiler *compiler, guint open);

static gboolean
compile_item (Compiler *compiler, guint i)
{
  const CwItem *item = &compiler->items[i];
  Step step = { STEP_CHARS, item->repeat, 0, item->min, item->max };
  switch (item->kind)
    {
    case CW_ITEM_OPEN:
      return compile_group (compiler, i);
    case CW_ITEM_START:
    case CW_ITEM_END:
      emit (compiler, (Step){ item->kind == CW_ITEM_START ? STEP_START : STEP_END });
      return TRUE;
    case CW_ITEM_BOUNDARY:
    case CW_ITEM_NO_BOUNDARY:
      step.kind = item->kind == CW_ITEM_BOUNDARY ? STEP_BOUNDARY : STEP_NO_BOUNDARY;
      step.class = get_class (compiler, cw_text ("\\w"));
      break;
    case CW_ITEM_CHAR:
    case CW_ITEM_CLASS:
      step.class = get_class (compiler, item->source);
      break;
    default:
      return FALSE;
    }
  emit (compiler, step);
  return step.class != NULL;
}

static gboolean
compile_branches (Compiler *compiler, guint first)
{
  guint end = cw_items_end_of_branch (compiler->items, first);
  gboolean last = compiler->items[end].kind == CW_ITEM_CLOSE;
  guint fork = last ? 0 : emit (compiler, (Step){ STEP_FORK });

  for (guint i = first; i < end; i = cw_items_next (compiler->items, i))
    if (!compile_item (compiler, i))
      return FALSE;
  if (last)
    return TRUE;

  guint jump = emit (compiler, (Step){ STEP_JUMP });
  land_here (compiler, fork);
  gboolean compiled = compile_branches (compiler, end + 1);
  land_here (compiler, jump);
  return compiled;
}

static gboolean
compile_group (Compiler *compiler, guint open)
{
  const CwItem *item = &compiler->items[open];
  if (item->max != 1 || item->repeat != CW_REPEAT_GREEDY)
    return FALSE;

  gboolean wanted = item->capture > 0 && item->capture < compiler->program->n_groups;
  guint fork = item->min == 0 ? emit (compiler, (Step){ STEP_FORK }) : 0;
  if (wanted)
    emit (compiler, (Step){ STEP_OPEN, .target = item->capture });
  if (!compile_branches (compiler, open + 1))
    return FALSE;
  if (wanted)
    emit (compiler, (Step){ STEP_CLOSE, .target = item->capture });
  if (item->min == 0)
    land_here (compiler, fork);
  return TRUE;
}

CwProgram *
cw_program_new (const CwOutline *outline, gboolean caseless, guint n_groups, GHashTable *classes)
{
  g_autofree CwProgram *program = g_new0 (CwProgram, 1);
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  Compiler compiler = { (const CwItem *) outline->items->data, steps, classes,
                        caseless || outline->caseless, program };

  program->n_groups = n_groups;
  program->anchored = cw_outline_is_anchored (outline);
  if (outline->items->len > MAX_STEPS || !compile_group (&compiler, 0))
    return NULL;
  emit (&compiler, (Step){ STEP_MATCH });
  program->steps = g_array_steal (steps, NULL);
  return g_steal_pointer (&program);
}

void
cw_program_free (CwProgram *program)
{
  g_free (program->steps);
  g_free (program);
}

typedef struct
{
  const CwProgram *program;
  const char *start, *end;
  CwGroup *groups;
  int tries;
} Run;

static CwSearch run_from (Run *run, const Step *step, const char *at);

/* Steps over up to @most characters of @class, and returns how many. */
static inline guint
take_chars (Class *class, const char **at, const char *end, guint most)
{
  guint count = 0;
  for (const char *next = *at;
       count < most && next < end && class_holds (class, cw_utf8_take (&next)); count++)
    *at = next;
  return count;
}

/* What an end of line means to an anchor is PCRE2's business. */
static inline gboolean
is_line_end (const char *at)
{
  gunichar c = cw_utf8_take (&at);
  return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

static gboolean
is_boundary (const Run *run, Class *word, const char *at)
{
  const char *before = at;
  return (at > run->start && class_holds (word, cw_utf8_take_back (&before))) !=
         (at < run->end && class_holds (word, cw_utf8_take (&at)));
}

/* Tries each count that a repeat allows but the last, which it leaves in *@at. */
static inline CwSearch
try_counts (Run *run, const Step *step, const char **at)
{
  CwSearch outcome = CW_SEARCH_ABSENT;
  guint spare = step->max - step->min;
  if (step->repeat == CW_REPEAT_LAZY)
    {
      for (const char *next = *at; spare-- > 0 && take_chars (step->class, &next, run->end, 1);
           *at = next)
        if ((outcome = run_from (run, step + 1, *at)) != CW_SEARCH_ABSENT)
          break;
      return outcome;
    }

  spare = take_chars (step->class, at, run->end, spare);
  run->tries -= (int) (spare / 8);
  for (; step->repeat == CW_REPEAT_GREEDY && spare > 0; spare--, cw_utf8_take_back (at))
    if ((outcome = run_from (run, step + 1, *at)) != CW_SEARCH_ABSENT)
      break;
  return outcome;
}

/* With forks, a group that a failed branch has set must be unset again. */
static CwSearch
try_group (Run *run, const Step *step, const char *at)
{
  CwGroup before = run->groups[step->target];
  run->groups[step->target].start = at - run->start;
  CwSearch outcome = run_from (run, step + 1, at);
  if (outcome == CW_SEARCH_ABSENT)
    run->groups[step->target] = before;
  return outcome;
}

static CwSearch
run_from (Run *run, const Step *step, const char *at)
{
  if (--run->tries < 0)
    return CW_SEARCH_UNSURE;

  for (CwSearch outcome;; step++)
    switch ((StepKind) step->kind)
      {
      case STEP_CHARS:
        if (take_chars (step->class, &at, run->end, step->min) < step->min)
          return CW_SEARCH_ABSENT;
        if (step->max > step->min && (outcome = try_counts (run, step, &at)) != CW_SEARCH_ABSENT)
          return outcome;
        break;
      case STEP_FORK:
        if ((outcome = run_from (run, step + 1, at)) != CW_SEARCH_ABSENT)
          return outcome;
        G_GNUC_FALLTHROUGH;
      case STEP_JUMP:
        step = run->program->steps + step->target - 1;
        break;
      case STEP_OPEN:
        if (run->program->forks)
          return try_group (run, step, at);
        run->groups[step->target].start = at - run->start;
        break;
      case STEP_CLOSE:
        run->groups[step->target].end = at - run->start;
        break;
      case STEP_START:
        if (at != run->start)
          return CW_SEARCH_ABSENT;
        break;
      case STEP_END:
        if (at != run->end)
          return is_line_end (at) ? CW_SEARCH_UNSURE : CW_SEARCH_ABSENT;
        break;
      case STEP_BOUNDARY:
      case STEP_NO_BOUNDARY:
        if (is_boundary (run, step->class, at) != (step->kind == STEP_BOUNDARY))
          return CW_SEARCH_ABSENT;
        break;
      case STEP_MATCH:
        run->groups[0].end = at - run->start;
        return CW_SEARCH_FOUND;
      }
}

CwSearch
cw_program_search (const CwProgram *program, CwText subject, gsize from, CwGroup *groups)
{
  Run run = { program, subject.data, subject.data + subject.len, groups, TRIES };
  const Step *first = program->steps;
  if (!program->anchored && subject.len - from > MAX_UNANCHORED)
    return CW_SEARCH_UNSURE;

  for (guint i = 0; i < program->n_groups; i++)
    groups[i] = (CwGroup){ -1, -1 };
  while (first->kind == STEP_OPEN)
    first++;
  gboolean needs_first = first->kind == STEP_CHARS && first->min > 0;

  for (const char *at = run.start + from, *next = at;; at = next)
    {
      gunichar c = at < run.end ? cw_utf8_take (&next) : 0;

      /* PCRE2 may not start between a carriage return and a line feed. */
      if (c == '\n' && at > run.start && at[-1] == '\r')
        return CW_SEARCH_UNSURE;
      if (!needs_first || (c != 0 && class_holds (first->class, c)))
        {
          CwSearch outcome = run_from (&run, program->steps, at);
          groups[0].start = at - run.start;
          if (outcome != CW_SEARCH_ABSENT || program->anchored)
            return outcome;
        }
      if (at == run.end)
        return CW_SEARCH_ABSENT;
    }
}
