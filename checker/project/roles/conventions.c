#include "checker/project/roles/conventions.h"

#include "checker/source/branches.h"

typedef enum { WHOLE_NAME, WHOLE_WORD, FIRST_SIGN } Match;

static const struct {
  Match match;
  const char *words;
} conventions[] = {
#define CONVENTION(id, title, match, effect, words) [CONVENTION_##id] = {match, words},
#include "checker/project/roles/conventions.def"
#undef CONVENTION
};

bool convention_matches(Convention convention, const char *name) {
  const char *words = conventions[convention].words;
  if (conventions[convention].match == WHOLE_NAME)
    return str_in(name, words);
  if (conventions[convention].match == FIRST_SIGN)
    return str_starts_with_any(name, words);
  g_autofree char *enclosed = g_strconcat("_", name, "_", NULL);
  EACH (Str, word, list_split(words, " "))
    if (strstr(enclosed, str_f("_%s_", word)))
      return true;
  return false;
}

bool macro_belongs_to_platform(Str name) {
  return convention_matches(CONVENTION_RESERVED_NAME, name) || macro_names_a_system(name) ||
         convention_matches(CONVENTION_PLATFORM_MACRO, name) ||
         convention_matches(CONVENTION_TOOL_MACRO, name);
}

bool macro_selects_library_features(Str name) {
  return *name == '_' && (g_str_has_suffix(name, "_SOURCE") || g_str_has_suffix(name, "_MACROS") ||
                          g_str_has_prefix(name, "__STDC_WANT_"));
}

bool macro_is_build_type(Str name) { return str_in(name, "NDEBUG _DEBUG"); }

bool macro_names_a_system(Str name) { return convention_matches(CONVENTION_SYSTEM_MACRO, name); }

bool macro_is_meant_as_guard(const Text *text) {
  if (text->guard || !text->wrapper)
    return text->guard != NULL;
  Str tested = directive_absent_macro(text->wrapper);
  const Directive *define = macro_guard_define(text);
  /* Clang's -Wheader-guard takes two names for one by the same measure. */
  return tested && define && define->count == 1 &&
         2 * (size_t)str_distance(tested, define->name) < strlen(tested);
}
