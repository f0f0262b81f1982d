#include "checker/schedule/replay.h"

#include "checker/project/vendors.h"
#include "checker/source/conventions.h"
#include "checker/source/graph.h"
#include "checker/source/intrusions.h"

typedef enum { STEP_INCLUDE, STEP_TEST, STEP_USE, STEP_DEFINE, STEP_UNDEF } StepKind;

typedef struct Node Node;

typedef struct {
  StepKind kind;
  bool conditional;
  bool unlikely; /* an include for another target */
  bool own;
  bool disruptive; /* a macro with a name that outside code uses for something else */
  bool standard; /* a feature-test macro, which is the same whichever standard header defines it */
  guint macro;
  Node *target;
} Step;

struct Node {
  Text *text;
  GArray *steps; /* NULL until read */
  bool own, computes, leaks_packing, open;
  bool examined, disturbs; /* see disturbs_outside */
  guint visit;
  List *closure;
  guint64 weight;
  bool opaque;
};

struct Replay {
  const Project *project;
  const List *search_path;
  Map *nodes;
  Map *macros; /* those that the project defines or tests, to a number from 1 */
  Map *defined;
  List *outside;      /* texts: the outside headers that the project can include */
  Map *named_outside; /* by word */
  guint visit;
};

typedef struct {
  Replay *replay;
  bool takes_branches;
  const Step **definitions;
  guint64 signature, disruptive, packing;
} Run;

static void add_macro(Replay *replay, Str name) {
  if (!map_has(replay->macros, name))
    map_set(replay->macros, name, GUINT_TO_POINTER(g_hash_table_size(replay->macros) + 1));
}

Replay *replay_new(const Project *project, const List *search_path) {
  Replay *replay = NEW(Replay);
  *replay = (Replay){project, search_path, map_new(), map_new(), map_new(), NULL, map_new(), 0};
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    EACH (Str, path, unit->own_files)
      EACH (const Directive *, directive, map_add(seen, path) ? text_get(path)->directives : NULL)
        if (directive->name &&
            (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF)) {
          add_macro(replay, directive->name);
          map_add(replay->defined, directive->name);
        } else {
          EACH (const Token *, token,
                directive_is_test(directive) ? directive_tested(directive) : NULL)
            add_macro(replay, token->text);
        }
  return replay;
}

static Node *node_of(Replay *replay, Str path) {
  if (!map_has(replay->nodes, path)) {
    Node node = {.text = text_get(path), .own = project_owns(replay->project, path)};
    map_set(replay->nodes, path, COPY(node));
  }
  return map_get(replay->nodes, path);
}

static const List *outside_texts(Replay *replay) {
  if (replay->outside)
    return replay->outside;
  replay->outside = list_new();
  List *paths = list_new();
  EACH (const Unit *, unit, replay->project->units)
    list_add(paths, unit->path);
  EACH (Str, path, includes_reachable_from_any(paths, replay->search_path, NULL))
    if (!project_owns(replay->project, path))
      list_add(replay->outside, text_get(path));
  return replay->outside;
}

static bool is_named_outside(Replay *replay, Str word) {
  if (!map_has(replay->named_outside, word)) {
    bool named = false;
    EACH (const Text *, text, outside_texts(replay))
      named = named || lexer_holds_word(text->bytes, word);
    map_set(replay->named_outside, word, named ? word : NULL);
  }
  return map_get(replay->named_outside, word);
}

static void add_macro_step(Replay *replay, Node *node, StepKind kind, Str name) {
  Step step = {
      .kind = kind, .own = node->own, .macro = GPOINTER_TO_UINT(map_get(replay->macros, name))};
  step.disruptive = node->own && kind == STEP_DEFINE && step.macro &&
                    (!strchr(name, '_') || g_ascii_islower(*name)) &&
                    is_named_outside(replay, name);
  step.standard =
      !node->own && kind == STEP_DEFINE && step.macro && g_str_has_prefix(name, "__cpp_lib_");
  /* The compiler defines these, so a fallback for them is never read. */
  if (step.macro && !str_starts_with_any(name, "__has_"))
    g_array_append_val(node->steps, step);
}

static bool is_for_another_target(const Text *text, const Directive *include) {
  for (const Directive *test = directive_condition(text, include); test;
       test = directive_condition(text, test)) {
    const Token *first = list_first(directive_tested(test));
    if (first && !strstr(test->keyword, "ndef") && !token_is(test->tokens, "!") &&
        str_in(first->text, "__SYCL_DEVICE_ONLY__ __NVPTX__ __AMDGCN__ __SPIR__ _WIN32 _MSC_VER"))
      return true;
  }
  return false;
}

static void read_directive(Replay *replay, Node *node, const Directive *directive) {
  if (directive->kind == DIRECTIVE_INCLUDE) {
    Str target = includes_resolve(node->text, directive, replay->search_path);
    Step step = {.kind = STEP_INCLUDE, .target = target ? node_of(replay, target) : NULL};
    step.conditional = node->own && directive_condition(node->text, directive) &&
                       !(target && !project_owns(replay->project, target) &&
                         (!strpbrk(directive->name, "./") ||
                          list_has(vendor_standard_headers(), directive->name)));
    step.unlikely = is_for_another_target(node->text, directive);
    node->computes |= !directive->name;
    if (target)
      g_array_append_val(node->steps, step);
  } else if (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF) {
    add_macro_step(replay, node, directive->kind == DIRECTIVE_DEFINE ? STEP_DEFINE : STEP_UNDEF,
                   directive->name);
  } else if (directive_is_test(directive)) {
    for (guint i = 0; i < directive->count; i++)
      add_macro_step(replay, node, STEP_TEST, directive->tokens[i].text);
  }
}

static void read_node(Replay *replay, Node *node) {
  if (node->steps)
    return;
  node->steps = keep(g_array_new(FALSE, FALSE, sizeof(Step)), (GDestroyNotify)g_array_unref);
  const Token *code = node->own ? text_code(node->text) : NULL;
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  guint done = 0;
  for (guint i = 0; i <= node->text->directives->len; i++) {
    const Directive *directive =
        i < node->text->directives->len ? node->text->directives->pdata[i] : NULL;
    for (; code && done < (directive ? directive->code_before : node->text->code_count); done++)
      if (code[done].kind == TOKEN_WORD && map_has(replay->defined, code[done].text) &&
          map_add(used, code[done].text))
        add_macro_step(replay, node, STEP_USE, code[done].text);
    if (directive)
      read_directive(replay, node, directive);
  }
  node->leaks_packing =
      node->own && (macro_leaked_packing(node->text) ||
                    (strstr(node->text->bytes, "_Pragma") && strstr(node->text->bytes, "pack(")));
}

static Node *with_closure(Replay *replay, Str path) {
  Node *top = node_of(replay, path);
  if (top->closure)
    return top;
  top->closure = list_new();
  g_autoptr(GPtrArray) reached = g_ptr_array_new();
  list_add(reached, top);
  top->visit = ++replay->visit;
  EACH (Node *, node, reached) {
    read_node(replay, node);
    list_add(top->closure, node->text->path);
    top->opaque |= node->computes;
    for (guint i = 0; i < node->steps->len; i++) {
      Node *target = g_array_index(node->steps, Step, i).target;
      if (target && target->visit != replay->visit) {
        target->visit = replay->visit;
        list_add(reached, target);
      }
    }
  }
  return top;
}

const List *replay_closure(Replay *replay, Str path) { return with_closure(replay, path)->closure; }

static void weigh(Replay *replay, Node *node, guint64 *weight) {
  node->visit = replay->visit;
  *weight += node->text->size;
  read_node(replay, node);
  for (guint i = 0; i < node->steps->len; i++) {
    const Step *step = &g_array_index(node->steps, Step, i);
    if (step->target && !step->unlikely && step->target->visit != replay->visit)
      weigh(replay, step->target, weight);
  }
}

guint64 replay_weight(Replay *replay, Str path) {
  Node *node = node_of(replay, path);
  if (!node->weight) {
    replay->visit++;
    weigh(replay, node, &node->weight);
  }
  return node->weight;
}

bool replay_is_opaque(Replay *replay, Str path) { return with_closure(replay, path)->opaque; }

/* Sums of these tell sets of pairs apart, whatever their order. */
static guint64 mix(const void *what, guint64 under) {
  guint64 value = ((guint64)(uintptr_t)what * 0x9e3779b97f4a7c15U) ^ (under * 0xc2b2ae3d27d4eb4fU);
  value = (value ^ value >> 29) * 0xbf58476d1ce4e5b9U;
  return under ? value ^ value >> 32 : 0;
}

static guint64 identity(const Step *definition) {
  return definition && definition->standard ? 1 : (uintptr_t)definition;
}

static void take_step(Run *run, const Step *step) {
  const Step **current = &run->definitions[step->macro];
  /* Code that lacks an outside header's macro fails, and a parse shows that. */
  if (step->kind == STEP_USE && *current && !(*current)->own)
    return;
  if (!step->standard || identity(*current) != identity(step))
    run->signature += mix(step, identity(*current));
  if (step->kind == STEP_USE || step->kind == STEP_TEST)
    return;
  if (*current && (*current)->disruptive)
    run->disruptive -= mix(*current, 1);
  *current = step->kind == STEP_DEFINE ? step : NULL;
  if (*current && step->disruptive)
    run->disruptive += mix(step, 1);
}

static bool disturbs_outside(Replay *replay, Node *node) {
  EACH (Str, word, node->own && !node->examined ? intrusions_find(node->text) : NULL)
    node->disturbs = node->disturbs || is_named_outside(replay, word);
  node->examined = true;
  return node->disturbs;
}

static void enter(Run *run, Node *node, guint depth) {
  enum { CLANG_DEPTH_LIMIT = 200 };
  bool again = node->visit == run->replay->visit;
  /* Only a fragment is read anew; unguarded files that include others could take for ever. */
  bool rereads = node->own && !text_is_guarded(node->text) && !node->open;
  if ((again && !rereads) || depth > CLANG_DEPTH_LIMIT)
    return;
  read_node(run->replay, node);
  node->visit = run->replay->visit;
  node->open = true;
  run->signature += mix(node, run->packing + (node->own ? 0 : run->disruptive));
  for (guint i = 0; i < node->steps->len; i++) {
    const Step *step = &g_array_index(node->steps, Step, i);
    if (step->kind != STEP_INCLUDE)
      take_step(run, step);
    else if (!again && (run->takes_branches || !step->conditional))
      enter(run, step->target, depth + 1);
  }
  node->open = false;
  run->disruptive += !again && disturbs_outside(run->replay, node) ? mix(node, 1) : 0;
  run->packing += node->leaks_packing ? mix(node, run->packing + 1) : 0;
}

guint64 replay_signature(Replay *replay, const List *paths) {
  guint64 signature = 0;
  /* Which conditional includes are taken is not known, so both extremes count. */
  for (int takes_branches = 0; takes_branches <= 1; takes_branches++) {
    g_autofree const Step **definitions =
        g_new0(const Step *, g_hash_table_size(replay->macros) + 1);
    Run run = {replay, takes_branches, definitions, 0, 0, 0};
    replay->visit++;
    EACH (Str, path, paths)
      enter(&run, node_of(replay, path), 0);
    for (guint macro = 1; macro <= g_hash_table_size(replay->macros); macro++)
      run.signature += mix(GUINT_TO_POINTER(macro), identity(definitions[macro]));
    signature = signature * 3 + run.signature;
  }
  return signature;
}

bool replay_tests(Replay *replay, Str path, Str macro) {
  Node *node = node_of(replay, path);
  guint number = GPOINTER_TO_UINT(map_get(replay->macros, macro));
  read_node(replay, node);
  for (guint i = 0; number && i < node->steps->len; i++)
    if (g_array_index(node->steps, Step, i).macro == number)
      return true;
  return false;
}
