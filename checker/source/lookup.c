#include "checker/source/lookup.h"

/* Bounds the work on aliases that name each other. */
enum { STEP_LIMIT = 2000 };

struct Lookup {
  const Map *known;
  Map *declared;   /* by qualified name */
  Map *directives; /* by scope */
  const List *texts;
  const MacroIndex *macros;
  guint steps;
  bool is_cut;
};

Lookup *lookup_new(const List *texts, const MacroIndex *macros, const Map *known) {
  Lookup lookup = {.known = known,
                   .declared = map_new(),
                   .directives = map_new(),
                   .texts = texts,
                   .macros = macros};
  EACH (Text *, text, texts)
    EACH (const Declaration *, each, outline_get(text)->declarations)
      if (each->name)
        map_set(lookup.declared, each->qualified, each);
      else
        list_add(map_list(lookup.directives, each->scope), each);
  return COPY(lookup);
}

bool lookup_is_cut(const Lookup *lookup) { return lookup->is_cut; }

const Token *lookup_name_end(const Token *first, const Token *end) {
  const Token *last = first + (first < end && token_is(first, "::"));
  if (last >= end || last->kind != TOKEN_WORD)
    return NULL;
  while (last + 2 < end && token_is(last + 1, "::") && last[2].kind == TOKEN_WORD)
    last += 2;
  return last;
}

static Str resolve(Lookup *lookup, Str scope, const Token *first, const Token *last);

static Str resolve_target(Lookup *lookup, const Declaration *alias) {
  const Token *first = alias->target, *end = text_code(alias->text) + alias->text->code_count;
  while (first < end && str_in(first->text, "typename enum const"))
    first++;
  const Token *last = lookup_name_end(first, end);
  return last ? resolve(lookup, alias->scope, first, last) : NULL;
}

/* NULL if the scope is not known to declare the name. */
static Str find_member(Lookup *lookup, Str scope, Str name) {
  Str full = scope_join(scope, name);
  const Declaration *declaration = map_get(lookup->declared, full);
  if (declaration && declaration->kind == OUTLINE_ALIAS && !map_has(lookup->known, full)) {
    /* `namespace sycl = cl::sycl;` must not find itself. */
    g_hash_table_remove(lookup->declared, full);
    Str target = resolve_target(lookup, declaration);
    map_set(lookup->declared, full, declaration);
    return target ? target : full;
  }
  if (declaration || map_has(lookup->known, full))
    return full;
  List *directives = map_get(lookup->directives, scope);
  Str found = NULL;
  g_hash_table_remove(lookup->directives, scope);
  EACH (const Declaration *, directive, directives) {
    Str used = found ? NULL : resolve_target(lookup, directive);
    found = used ? find_member(lookup, used, name) : found;
  }
  if (directives)
    map_set(lookup->directives, scope, directives);
  return found;
}

/* The visible definition of a macro that stands for a name, or NULL. */
static const Directive *find_macro(const Lookup *lookup, Str name) {
  EACH (const MacroSite *, site, macros_get(lookup->macros, name)->changes) {
    const Directive *define = site->directive;
    const Token *end = define->tokens + define->count;
    if (define->body == 1 && define->count > 1 && list_has(lookup->texts, site->text) &&
        lookup_name_end(define->tokens + 1, end) == end - 1)
      return define;
  }
  return NULL;
}

static Str find_outward(Lookup *lookup, Str scope, Str name) {
  const Directive *macro = find_macro(lookup, name);
  if (macro && macro->tokens[1].text != name)
    return resolve(lookup, scope, macro->tokens + 1, macro->tokens + macro->count - 1);
  for (; scope; scope = scope_parent(scope)) {
    Str found = find_member(lookup, scope, name);
    if (found)
      return found;
  }
  return name;
}

static Str resolve(Lookup *lookup, Str scope, const Token *first, const Token *last) {
  lookup->is_cut |= ++lookup->steps > STEP_LIMIT;
  if (lookup->steps > STEP_LIMIT)
    return NULL;
  bool global = token_is(first, "::");
  first += global;
  Str name = find_outward(lookup, global ? str("") : scope, first->text);
  for (const Token *part = first + 2; name && part <= last; part += 2) {
    Str member = find_member(lookup, name, part->text);
    name = member ? member : scope_join(name, part->text);
  }
  return name;
}

Str lookup_name(Lookup *lookup, Str scope, const Token *first, const Token *last) {
  lookup->steps = 0;
  return resolve(lookup, scope, first, last);
}
