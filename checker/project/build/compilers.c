#include "checker/project/build/compilers.h"

#include "checker/base/path.h"

#include <sys/utsname.h>

/* Where names are equally long, the earlier table wins. */
static const CompilerTable *const tables[] = {&compiler_gcc, &compiler_clang, &compiler_icpx,
                                              &compiler_hipcc, &compiler_nvcc};

static const CompilerTable *table_named(const char *name) {
  for (size_t i = G_N_ELEMENTS(tables); i-- > 0;)
    EACH (Str, pattern, list_split(tables[i]->programs, " "))
      if (g_pattern_match_simple(pattern, name))
        return tables[i];
  return NULL;
}

const CompilerTable *compilers_identify(Str program) {
  const CompilerTable *table = table_named(path_name(program));
  Str real = table || !g_path_is_absolute(program) ? NULL : path_real(program);
  return real ? table_named(path_name(real)) : table;
}

Str compilers_cross_target(Str program) {
  g_autoptr(GRegex) prefixed = g_regex_new(
      "^(\\w+(?:-[\\w.]+)*?)-(?:gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+)(?:-[\\w.-]+)?$",
      G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(prefixed, path_name(program), 0, &match))
    return NULL;
  Str target = str_take(g_match_info_fetch(match, 1));
  struct utsname machine;
  bool is_native = uname(&machine) == 0 &&
                   g_pattern_match_simple(str_f("%s-*linux*", machine.machine), target) &&
                   !strstr(target, "musl") && !strstr(target, "android");
  return is_native || !(strchr(target, '-') || str_in(target, "avr")) ? NULL : target;
}

static bool fits(const FlagRow *row, const char *name, Str flag, const char **value) {
  *value = NULL;
  if (row->effect < VALUE_IGNORED)
    return g_pattern_match_simple(name, flag);
  if (!g_str_has_prefix(flag, name))
    return false;
  const char *rest = flag + strlen(name);
  bool joins = (strlen(name) == 2 && !str_in(name, "-t -u")) ||
               str_starts_with_any(name, "-i -M") || strchr(",-", rest[-1]);
  /* After -I and its kin, an equals sign stands for the sysroot. */
  bool keeps_equals = joins && row->effect == VALUE_FOLDER;
  if (*rest)
    *value = *rest == '=' && !keeps_equals ? rest + 1 : rest;
  return !*rest || *rest == '=' || joins;
}

static bool takes_flags_of(const CompilerTable *compiler, const CompilerTable *table) {
  return compiler == table || (compiler && takes_flags_of(compiler->parent, table));
}

FlagMatch compilers_find_flag(const CompilerTable *compiler, Str flag) {
  FlagMatch best = {0};
  size_t longest = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    if (compiler && !takes_flags_of(compiler, tables[i]))
      continue;
    for (const FlagRow *row = tables[i]->rows; row->names; row++)
      for (const char *at = row->names, *end, *value; *at; at = end + (*end == ' ')) {
        end = strchrnul(at, ' ');
        /* Most names are ruled out by their first letter. */
        if (at[1] != flag[1])
          continue;
        g_autofree char *name = g_strndup(at, end - at);
        /* A name in full goes before a glob. */
        size_t length = strlen(name) * (strcmp(name, flag) == 0 ? 2 : 1);
        if (length > longest && fits(row, name, flag, &value)) {
          longest = length;
          best = (FlagMatch){.row = row, .value = value, .table = tables[i]};
        }
      }
  }
  return best;
}

List *compilers_predefined(const CompilerTable *compiler, Language language, Version version) {
  g_autoptr(GString) flags = g_string_new(NULL);
  for (const Predefined *row = compiler ? compiler->predefined : NULL; row && row->flags; row++)
    if (row->languages & IN(language))
      g_string_append_printf(flags, " %s", row->flags);
  g_string_replace(flags, "{major}", str_f("%u", version.major), 0);
  g_string_replace(flags, "{minor}", str_f("%u", version.minor), 0);
  g_string_replace(flags, "{patch}", str_f("%u", version.patch), 0);
  g_string_replace(flags, "{packed}",
                   str_f("%u%02u%02u", version.major, version.minor, version.patch), 0);
  return list_split(flags->str, " ");
}
