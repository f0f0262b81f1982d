#include "checker/schedule/share/bases.h"

#include "checker/project/toolchain/vendors.h"

/* A base that shows an error without a pragma that silences is not used. */
static bool is_harmless(const Directive *directive) {
  return directive->kind != DIRECTIVE_PRAGMA || str_in(directive->name, "once") ||
         directive_mentions(directive, str("system_header")) ||
         (directive->count > 2 && token_is(directive->tokens + 1, "diagnostic") &&
          str_in(directive->tokens[2].text, "push ignored"));
}

/* The unit's directives before any code, or any pragma that would apply to an include. */
static List *head_of(const Compilation *compilation) {
  const Entry *entry = facts_entry(compilation->trace, compilation->unit->path);
  List *head = list_new();
  if (entry && entry->parent < 0)
    EACH (const Directive *, directive, reading_get(entry)->directives) {
      if (directive->code_before || !is_harmless(directive))
        break;
      list_add(head, directive);
    }
  return head;
}

List *bases_leading(const Project *project, const Compilation *compilation) {
  const Facts *trace = compilation->trace;
  const Entry *own = facts_entry(trace, compilation->unit->path);
  List *head = head_of(compilation), *all = list_new();
  guint64 weight = 0;
  EACH (const Entry *, entry, trace->entries) {
    const Directive *include = NULL;
    if (own && facts_parent(trace, entry) == own)
      EACH (const Directive *, directive, head)
        include = directive->line == entry->line && str_in(directive->keyword, "include") &&
                          directive->name
                      ? directive
                      : include;
    if (own && facts_parent(trace, entry) == own && !include)
      break;
    if (include) {
      bool is_outside = !project_ships(project, entry->path) && *include->tokens->text == '<';
      Leading leading = {.path = entry->path,
                         .is_standard = is_outside && vendor_is_standard_header(include->name)};
      leading.operand = leading.is_standard || (is_outside && reading_get(entry)->is_guarded)
                            ? str_f("<%s>", include->name)
                            : NULL;
      list_add(all, COPY(leading));
    }
    weight += text_get(entry->path)->size;
    Leading *last = list_last(all);
    if (last) {
      last->end = entry_index + 1;
      last->weight = weight;
    }
  }
  return all;
}

bool bases_use(const Compilation *compilation, guint end, const Variant *variant) {
  EACH (Reading *, reading, readings_of(compilation->trace))
    if (reading_index < end && reading->text->path != compilation->unit->path)
      EACH (const Choice *, choice, variant->macros)
        if (reading_uses(reading, choice->name))
          return true;
  return false;
}

List *bases_defined_ahead(const Compilation *compilation) {
  List *defined = list_new(), *ahead = NULL;
  EACH (const Directive *, directive, head_of(compilation))
    if (directive->name &&
        (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF))
      list_add(defined, directive->name);
    else if (directive->kind == DIRECTIVE_INCLUDE && defined->len > list_length(ahead))
      ahead = list_copy(defined);
  return ahead;
}
