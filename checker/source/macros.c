#include "checker/source/macros.h"

#include "checker/source/outline.h"

MacroIndex *macros_new(void) {
  MacroIndex index = {.files = map_new(), .by_name = map_new()};
  return COPY(index);
}

static Macro *ensure(MacroIndex *index, Str name) {
  if (!map_has(index->by_name, name))
    map_set(index->by_name, name, NEW(Macro));
  return map_get(index->by_name, name);
}

static void add_derived(MacroIndex *index, const Directive *from, guint first, Str name) {
  for (guint i = first; i < from->count; i++) {
    Macro *macro = from->tokens[i].kind == TOKEN_WORD ? ensure(index, from->tokens[i].text) : NULL;
    if (macro && list_last(macro->derived) != name)
      list_add(macro->derived ? macro->derived : (macro->derived = list_new()), name);
  }
}

void macros_add_file(MacroIndex *index, Str path) {
  if (!map_add(index->files, path))
    return;
  Text *text = text_get(path);
  EACH (const Directive *, directive, text->directives) {
    EACH (const Token *, token, directive_tested(directive)) {
      Macro *macro = ensure(index, token->text);
      MacroSite site = {.text = text, .directive = directive, .token = token};
      FACTS_ADD(macro->tests, site);
    }
    if (!directive->name ||
        (directive->kind != DIRECTIVE_DEFINE && directive->kind != DIRECTIVE_UNDEF))
      continue;
    Macro *macro = ensure(index, directive->name);
    MacroSite site = {.text = text, .directive = directive, .token = directive->tokens};
    FACTS_ADD(macro->changes, site);
    add_derived(index, directive, MAX(directive->body, 1), directive->name);
    for (const Directive *test = directive_condition(text, directive); test;
         test = directive_next_condition(text, test))
      add_derived(index, test, 0, directive->name);
  }
}

const Macro *macros_get(const MacroIndex *index, Str name) {
  static const Macro unknown;
  const Macro *macro = map_get(index->by_name, name);
  return macro ? macro : &unknown;
}

const MacroSite *macros_definition(const MacroIndex *index, Str name) {
  EACH (const MacroSite *, site, macros_get(index, name)->changes)
    if (site->directive->kind == DIRECTIVE_DEFINE)
      return site;
  return NULL;
}

List *macros_derived(const MacroIndex *index, Str name) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  List *names = list_of(name, NULL);
  EACH (Str, each, names)
    EACH (Str, derived, macros_get(index, each)->derived)
      if (derived != name && map_add(seen, derived))
        list_add(names, derived);
  return names;
}

bool macros_lead_to(const MacroIndex *index, Str name, DefineTest *test) {
  if (!macros_get(index, name)->changes)
    return false;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  list_add(names, name);
  EACH (Str, each, names)
    EACH (const MacroSite *, site, macros_get(index, each)->changes) {
      if (test(site->directive))
        return true;
      for (guint i = MAX(site->directive->body, 1); i < site->directive->count; i++)
        if (macros_get(index, site->directive->tokens[i].text)->changes)
          list_add_once(names, site->directive->tokens[i].text);
    }
  return false;
}

static int count_braces(const Directive *define) {
  int count = 0;
  for (guint i = define->body; i < define->count; i++)
    count += token_is(&define->tokens[i], "{") - token_is(&define->tokens[i], "}");
  return count;
}

static bool opens_brace(const Directive *define) { return count_braces(define) > 0; }

static bool closes_brace(const Directive *define) { return count_braces(define) < 0; }

int macros_brace_of(const MacroIndex *index, Str name) {
  return macros_lead_to(index, name, opens_brace) - macros_lead_to(index, name, closes_brace);
}

static bool names_namespace(const Directive *define) {
  return directive_mentions(define, str("namespace"));
}

bool macros_scope_holds(const MacroIndex *index, Text *text, const Directive *directive) {
  if (!directive->code_before)
    return false;
  const Token *code = text_code(text);
  guint opened = 0;
  for (const Token *token = code; token < code + directive->code_before; token++) {
    int brace = macros_brace_of(index, token->text);
    if (brace > 0 && (opened || macros_lead_to(index, token->text, names_namespace)))
      opened++;
    else if (brace < 0 && opened)
      opened--;
  }
  return opened || *(Str)map_get(outline_get(text)->directive_scopes, directive);
}

Place macro_site_place(const MacroSite *site) { return text_place(site->text, site->token); }
