#include "checker/project/roles/language.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

/* A function has C linkage for C++ users if a parse as C++ showed that. A C header whose own
   extern "C" happens to hold an include gives that linkage only to its own users. */
static Map *find_with_c_linkage(const Evidence *evidence) {
  Map *ids = map_new();
  EACH (const Compilation *, each, evidence->compilations) {
    if (each->configuration->language == LANGUAGE_C)
      continue;
    bool is_for_cxx = subject_of(evidence, each->unit)->language != LANGUAGE_C;
    EACH_FACT (Symbol, symbol, each->facts, symbols)
      if (!symbol->is_mangled && (is_for_cxx || list_has(each->focus, symbol->at.file)))
        map_add(ids, symbol->id);
  }
  return ids;
}

/* What does not compile has no sound parse as C++, so its text has to tell. */
static bool has_c_linkage(const Evidence *evidence, const Map *known, const Unit *unit,
                          const Symbol *symbol) {
  bool is_broken = false;
  EACH (const Compilation *, each, subject_of(evidence, unit)->compilations)
    is_broken |= !each->clean && !each->configuration->variant->count;
  return map_has(known, symbol->id) ||
         (is_broken && (symbol->at.file != unit->path ||
                        language_serves_cxx(evidence->project, evidence->outside, unit)));
}

static const Compilation *as_c_header(const Evidence *evidence, const Unit *unit) {
  const Compilation *usual =
      unit->kind == UNIT_HEADER && !unit->language ? alone_default(evidence, unit) : NULL;
  return usual && (usual->configuration->language == LANGUAGE_C ||
                   (!usual->clean && language_c_users(evidence->project, unit) >= C_USERS_LIKELY))
             ? usual
             : NULL;
}

static void check(const Evidence *evidence, List *findings) {
  const Map *known = find_with_c_linkage(evidence);
  Map *serving = map_new();
  List *blemishes = list_new();
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *usual = as_c_header(evidence, unit);
    if (!usual)
      continue;
    EACH_FACT (Symbol, symbol, usual->facts, symbols) {
      if (!symbol->is_function || symbol->is_definition ||
          !hygiene_is_subject(evidence, usual, symbol->at.file))
        continue;
      if (has_c_linkage(evidence, known, unit, symbol))
        map_add(serving, symbol->at.file);
      else
        blemish_add(blemishes, usual, symbol->at, symbol->name,
                    str_f("C++ users cannot link to '%s', which lacks extern \"C\"", symbol->name),
                    "put the declarations in an extern \"C\" block for C++, as the library's other "
                    "headers do");
    }
  }
  if (g_hash_table_size(serving) >= hygiene_by_file(blemishes)->len)
    hygiene_report_all(evidence, findings, blemishes);
}

const Rule rule_missing_extern_c = {
    {"missing-extern-c", SEVERITY_WARNING,
     "A C function has C++ linkage for C++ users, in a library that serves them.",
     "The header compiles as C++, and the program then fails to link.\n"
     "\n"
     "```c\n"
     "#pragma once\n"
     "int wire_hex_digit(int c);   /* the other headers have an extern \"C\" block */\n"
     "```\n"
     "\n"
     "It is reported if at least as many of the library's C headers give their functions C\n"
     "linkage. A header with `language: c` in the configuration is left alone.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_SYMBOLS,
    check};
