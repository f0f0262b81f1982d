#include "checker/schedule/contacts/macro_contacts.h"

#include "checker/source/branches.h"

/* Each trace says which directives were obeyed, and in which order. Following them gives the state
   in which each file meets each macro, and the state that each member leaves. The two pragmas are
   followed as macros that every file uses. */
#define PACKING "#pragma pack"
#define DIAGNOSTICS "#pragma diagnostic"

enum { NEARBY_STEPS = 16 };

typedef struct {
  const Directive *directive; /* NULL for a macro that nothing has touched */
  Str file;
} Setter;

typedef struct {
  Str name;
  Setter current;
  List *saved;          /* by push pragmas: setters */
  List *states, *views; /* that members leave it in, and that files see it in */
  guint member;         /* from 1: the one that `current` is about */
  Str only_file;        /* that names it, while there is just one */
  bool is_watched;
} Tracked;

typedef enum {
  STEP_USE,
  STEP_TEST,
  STEP_TEST_PRESENCE,
  STEP_DEFINE,
  STEP_UNDEF,
  STEP_PUSH,
  STEP_POP,
  STEP_SET,
  STEP_RESET
} StepKind;

typedef struct {
  StepKind kind;
  guint line;
  Tracked *macro;
  const Directive *directive;
  struct View *views;
  const Directive *then; /* for an #undef: the #define that is its next step, if that is nearby */
} Step;

/* One step, in one state of its macro. */
typedef struct View {
  const Step *step;
  Str file, home; /* `home` is the nearest guarded file at or above `file`, or NULL */
  Setter setter;
  Bits *members;
  struct View *next;
} View;

typedef struct {
  Setter setter;
  Bits *members;
} FinalState;

typedef struct {
  Contacts *contacts;
  Map *macros;
  List *in_order; /* of their first definitions */
  Map *steps;     /* by reading */
  Map *bodies;    /* by macro: the directives that define it outside the standard library */
  Map *expansions;
  guint member;
  List *touched;
} Walk;

static Tracked *track(Walk *walk, Str name, Str file) {
  if (!map_has(walk->macros, name)) {
    Tracked macro = {.name = name, .only_file = file};
    list_add(walk->in_order, COPY(macro));
    map_set(walk->macros, name, list_last(walk->in_order));
  }
  return map_get(walk->macros, name);
}

/* A macro is watched if two files name it, and one of them is not the standard library's. */
static void find_watched(Walk *walk) {
  const Contacts *contacts = walk->contacts;
  EACH (const Reading *, reading, contacts->readings)
    EACH (const Directive *, directive, reading->directives)
      if (directive->name &&
          (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF)) {
        track(walk, directive->name, reading->text->path);
        if (!map_has(contacts->standard, reading->text->path))
          list_add_once(map_list(walk->bodies, directive->name), directive);
      } else if (directive->kind == DIRECTIVE_PRAGMA) {
        for (guint i = 2; i < directive->count && token_is(directive->tokens + 1, "poison"); i++)
          track(walk, directive->tokens[i].text, NULL)->is_watched = true;
      }
  EACH (Reading *, reading, contacts->readings) {
    reading_items(reading);
    bool is_standard = map_has(contacts->standard, reading->text->path);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, reading->words);
    for (void *word; g_hash_table_iter_next(&iter, &word, NULL);) {
      Tracked *macro = map_get(walk->macros, word);
      if (macro && macro->only_file != reading->text->path &&
          (!is_standard || map_has(walk->bodies, word)))
        macro->is_watched = true;
    }
  }
  track(walk, str(PACKING), NULL)->is_watched = track(walk, str(DIAGNOSTICS), NULL)->is_watched =
      true;
}

/* The word, and the macros that its expansion can hold. */
static const List *expansion_of(Walk *walk, Str word) {
  if (map_has(walk->macros, word) && !map_has(walk->expansions, word)) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    List *names = map_list(walk->expansions, word);
    list_add(names, word);
    EACH (Str, name, names)
      EACH (const Directive *, define, map_get(walk->bodies, name))
        for (guint i = MAX(define->body, 1); i < define->count; i++) {
          Str inner = define->tokens[i].text;
          if (inner != word && map_has(walk->macros, inner) &&
              !directive_has_parameter(define, inner) && map_add(seen, inner))
            list_add(names, inner);
        }
  }
  return map_get(walk->expansions, word);
}

static void add_step(Walk *walk, GArray *steps, StepKind kind, Str name, const ReadItem *item) {
  Step step = {.kind = kind,
               .line = item->line,
               .macro = map_get(walk->macros, name),
               .directive = item->directive};
  if (!step.macro || !step.macro->is_watched)
    return;
  for (guint i = steps->len; kind == STEP_DEFINE && i-- > 0;) {
    Step *before = &g_array_index(steps, Step, i);
    if (before->macro == step.macro && before->kind == STEP_UNDEF)
      before->then = item->directive;
    if (before->macro == step.macro || i + NEARBY_STEPS < steps->len)
      break;
  }
  g_array_append_val(steps, step);
}

static void add_pragma(Walk *walk, GArray *steps, const ReadItem *item) {
  const Directive *pragma = item->directive;
  bool pushes = directive_mentions(pragma, str("push")),
       pops = directive_mentions(pragma, str("pop")), sets = false;
  Str name = NULL;
  if (str_in(pragma->name, "push_macro pop_macro") && pragma->count > 2 &&
      pragma->tokens[2].length > 2) {
    name = str_n(pragma->tokens[2].text + 1, pragma->tokens[2].length - 2);
    pops = !(pushes = str_in(pragma->name, "push_macro"));
  } else if (str_in(pragma->name, "pack")) {
    name = str(PACKING);
    sets = !pops && pragma->count > 3U + pushes;
    if (pragma->count <= 3)
      add_step(walk, steps, STEP_RESET, name, item);
  } else if (pragma->count > 2 && token_is(pragma->tokens + 1, "diagnostic")) {
    name = str(DIAGNOSTICS);
    sets = str_in(pragma->tokens[2].text, "error fatal");
  }
  if (pushes || pops)
    add_step(walk, steps, pushes ? STEP_PUSH : STEP_POP, name, item);
  if (sets)
    add_step(walk, steps, STEP_SET, name, item);
  for (guint i = 2; i < pragma->count && token_is(pragma->tokens + 1, "poison"); i++)
    add_step(walk, steps, STEP_SET, pragma->tokens[i].text, item);
}

static void add_directive(Walk *walk, GArray *steps, const ReadItem *item) {
  const Directive *directive = item->directive;
  if (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF)
    add_step(walk, steps, directive->kind == DIRECTIVE_DEFINE ? STEP_DEFINE : STEP_UNDEF,
             directive->name, item);
  else if (directive->kind == DIRECTIVE_PRAGMA)
    add_pragma(walk, steps, item);
  for (guint i = 0; i < directive->count &&
                    (directive_is_test(directive) || directive->kind == DIRECTIVE_INCLUDE);
       i++) {
    const Token *token = &directive->tokens[i];
    if (directive->kind != DIRECTIVE_INCLUDE && macro_is_tested_for_presence(directive, token))
      add_step(walk, steps, STEP_TEST_PRESENCE, token->text, item);
    else
      EACH (Str, name, expansion_of(walk, token->text))
        add_step(walk, steps, STEP_TEST, name, item);
  }
}

static GArray *steps_of(Walk *walk, Reading *reading) {
  if (map_has(walk->steps, reading))
    return map_get(walk->steps, reading);
  GArray *steps = keep(g_array_new(FALSE, FALSE, sizeof(Step)), (GDestroyNotify)g_array_unref);
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  const GArray *items = reading_items(reading);
  for (guint i = 0; i < items->len; i++) {
    const ReadItem *item = &g_array_index(items, ReadItem, i);
    if (item->directive) {
      add_directive(walk, steps, item);
      if (item->directive->kind == DIRECTIVE_INCLUDE)
        g_hash_table_remove_all(used);
      continue;
    }
    if (map_add(used, NULL)) {
      add_step(walk, steps, STEP_USE, str(PACKING), item);
      add_step(walk, steps, STEP_USE, str(DIAGNOSTICS), item);
    }
    EACH (Str, name, expansion_of(walk, item->word))
      if (map_add(used, name))
        add_step(walk, steps, STEP_USE, name, item);
  }
  map_set(walk->steps, reading, steps);
  return steps;
}

/* A file that is being read. */
typedef struct {
  long entry;
  Str file, home;
  GArray *steps;
  guint next;
} Frame;

static void note_view(Walk *walk, Step *step, const Frame *frame) {
  Tracked *macro = step->macro;
  View *view = step->views;
  while (view && (view->setter.directive != macro->current.directive || view->home != frame->home))
    view = view->next;
  if (!view) {
    View fresh = {.step = step,
                  .file = frame->file,
                  .home = frame->home,
                  .setter = macro->current,
                  .members = contacts_new_set(walk->contacts),
                  .next = step->views};
    step->views = view = COPY(fresh);
    list_add(macro->views ? macro->views : (macro->views = list_new()), view);
  }
  bits_add(view->members, walk->member);
}

static void take_step(Walk *walk, Step *step, const Frame *frame) {
  Tracked *macro = step->macro;
  if (macro->member != walk->member + 1) {
    macro->member = walk->member + 1;
    macro->current = (Setter){0};
    macro->saved = NULL;
    list_add(walk->touched, macro);
  }
  /* What a file has set for itself is the same in any order. */
  if (step->kind <= STEP_UNDEF && (macro->current.file != frame->file || !macro->current.directive))
    note_view(walk, step, frame);
  Setter here = {.directive = step->directive, .file = frame->file};
  /* An #undef of what no file defined is for a macro of the compiler's, or of its flags. */
  bool removes_predefined = step->kind == STEP_UNDEF && !macro->current.directive &&
                            project_ships(walk->contacts->project, frame->file);
  if (step->kind == STEP_PUSH)
    list_add(macro->saved ? macro->saved : (macro->saved = list_new()), COPY(macro->current));
  else if (step->kind == STEP_POP && list_length(macro->saved))
    macro->current = *(Setter *)g_ptr_array_steal_index(macro->saved, macro->saved->len - 1);
  else if (step->kind == STEP_DEFINE || step->kind == STEP_SET || removes_predefined)
    macro->current = here;
  else if (step->kind == STEP_UNDEF || step->kind == STEP_RESET)
    macro->current = (Setter){.file = frame->file};
}

static void read_up_to(Walk *walk, Frame *frame, long line) {
  for (; frame->next < frame->steps->len &&
         g_array_index(frame->steps, Step, frame->next).line <= line;
       frame->next++)
    take_step(walk, &g_array_index(frame->steps, Step, frame->next), frame);
}

static void note_final_state(Walk *walk, Tracked *macro) {
  FinalState *same = NULL;
  EACH (FinalState *, state, macro->states)
    if (state->setter.directive == macro->current.directive &&
        state->setter.file == macro->current.file)
      same = state;
  if (!same) {
    FinalState state = {.setter = macro->current, .members = contacts_new_set(walk->contacts)};
    FACTS_ADD(macro->states, state);
    same = list_last(macro->states);
  }
  bits_add(same->members, walk->member);
}

static void follow_trace(Walk *walk, const Facts *trace) {
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Frame));
  const List *readings = readings_of(trace);
  for (guint i = 0; i <= readings->len; i++) {
    const Entry *entry = i < readings->len ? trace->entries->pdata[i] : NULL;
    while (open->len &&
           (!entry || g_array_index(open, Frame, open->len - 1).entry != entry->parent)) {
      read_up_to(walk, &g_array_index(open, Frame, open->len - 1), G_MAXUINT);
      g_array_set_size(open, open->len - 1);
    }
    if (!entry)
      break;
    Frame *parent = open->len ? &g_array_index(open, Frame, open->len - 1) : NULL;
    if (parent)
      read_up_to(walk, parent, entry->line);
    Reading *reading = readings->pdata[i];
    Frame frame = {.entry = i,
                   .file = entry->path,
                   .home = reading->is_guarded ? entry->path
                           : parent            ? parent->home
                                               : NULL,
                   .steps = steps_of(walk, reading)};
    g_array_append_val(open, frame);
  }
  while (walk->touched->len) {
    Tracked *macro = g_ptr_array_steal_index(walk->touched, walk->touched->len - 1);
    if (macro->current.file)
      note_final_state(walk, macro);
  }
}

static bool is_defined(const Setter *setter) {
  return setter->directive && setter->directive->kind != DIRECTIVE_UNDEF;
}

/* Whether the step can tell the one state from the other. */
static bool tells_apart(const Contacts *contacts, const View *view, const Setter *other) {
  const Setter *own = &view->setter;
  const Map *standard = contacts->standard;
  if (map_has(standard, view->file) && (!own->file || map_has(standard, own->file)) &&
      (!other->file || map_has(standard, other->file)))
    return false;
  /* Two files with one guard are copies, alternatives, or a fault that needs no parse. */
  if (other->file && text_get(other->file)->guard == view->step->macro->name &&
      text_get(view->file)->guard == view->step->macro->name)
    return false;
  if (view->step->kind == STEP_DEFINE)
    return is_defined(other) && !directives_equal(other->directive, view->step->directive) &&
           !(is_defined(own) && directives_equal(own->directive, other->directive));
  if (view->step->kind == STEP_UNDEF)
    return is_defined(other) && !is_defined(own) &&
           !(view->step->then && directives_equal(view->step->then, other->directive));
  if (!own->directive || !other->directive)
    return own->directive != other->directive;
  return view->step->kind == STEP_TEST_PRESENCE
             ? is_defined(own) != is_defined(other)
             : !directives_equal(own->directive, other->directive);
}

static void add_contact(Contacts *contacts, const View *view, Bits *firsts, const Setter *other,
                        bool is_shared) {
  const Project *project = contacts->project;
  StepKind kind = view->step->kind;
  /* A member misses what it undefines only if it would have got it from the same file later. */
  g_autofree Bits *seconds = bits_copy(view->members, contacts->count);
  if (kind == STEP_UNDEF)
    bits_keep_common(seconds, contacts_readers(contacts, other->file), contacts->count);
  Contact contact = {.firsts = firsts,
                     .seconds = seconds,
                     .removed = kind == STEP_UNDEF ? view->step->macro->name : NULL,
                     .files = {other->file, view->file},
                     .spreads = kind != STEP_USE && kind != STEP_DEFINE,
                     .is_shared = is_shared,
                     .is_latent = is_shared && kind == STEP_USE && !is_defined(other) &&
                                  project_ships(project, view->file) &&
                                  lexer_is_identifier(view->step->macro->name),
                     .first_is_outside = !project_ships(project, other->file),
                     .second_is_outside = !project_ships(project, view->file) &&
                                          !project_ships(project, view->setter.file)};
  contacts_add(contacts, &contact);
}

static int compare_views(const void *left, const void *right) {
  const View *a = left, *b = right;
  int order = a->file == b->file ? COMPARE(a->step->line, b->step->line) : strcmp(a->file, b->file);
  return order ? order : g_strcmp0(a->home, b->home);
}

/* The first header has read the file already, in another state. */
static void compare_readings(Contacts *contacts, List *views) {
  guint start = 0;
  EACH (const View *, view, list_sort(views, compare_views)) {
    if (compare_views(views->pdata[start], view) != 0)
      start = view_index;
    for (guint i = start; view->home && i < views->len && compare_views(views->pdata[i], view) == 0;
         i++) {
      const View *other = views->pdata[i];
      if (other == view || view->step->kind >= STEP_DEFINE ||
          !tells_apart(contacts, view, &other->setter))
        continue;
      g_autofree Bits *firsts = bits_without(other->members, view->members, contacts->count);
      add_contact(contacts, view, firsts, &other->setter, true);
    }
  }
}

/* The first header leaves a state that the second does not replace before it reads the file. */
static void compare_final_states(Contacts *contacts, const Tracked *macro) {
  EACH (const View *, view, macro->views)
    EACH (const FinalState *, state, macro->states) {
      if (!tells_apart(contacts, view, &state->setter))
        continue;
      g_autofree Bits *firsts =
          bits_without(state->members, contacts_readers(contacts, view->home), contacts->count);
      if (view->setter.file)
        bits_keep_common(firsts, contacts_readers(contacts, view->setter.file), contacts->count);
      add_contact(contacts, view, firsts, &state->setter, view->setter.file != NULL);
    }
}

void macro_contacts_find(Contacts *contacts) {
  Walk walk = {.contacts = contacts,
               .macros = map_new(),
               .in_order = list_new(),
               .steps = map_new(),
               .bodies = map_new(),
               .expansions = map_new(),
               .touched = list_new()};
  find_watched(&walk);
  for (; walk.member < contacts->count; walk.member++)
    follow_trace(&walk, ((const Compilation *)contacts->members->pdata[walk.member])->trace);
  EACH (const Tracked *, macro, walk.in_order)
    if (macro->views) {
      compare_readings(contacts, macro->views);
      compare_final_states(contacts, macro);
    }
  contacts->has_macro_contacts = true;
}
