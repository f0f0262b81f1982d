#include "checker/project/toolchain/judges.h"

#include "checker/base/path.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/toolchain.h"

bool judges_find(Project *project, GError **error) {
  project->judges = list_new();
  EACH (Str, name, project->settings->compilers) {
    Str program = str_take(g_find_program_in_path(name));
    if (!program)
      return fail(error, "--compiler %s: no such program was found", name);
    program = path_absolute(program, path_cwd());
    const CompilerTable *table = compilers_identify(program);
    Judge judge = {
        .name = str(path_name(name)), .program = program, .table = table ? table : &compiler_gcc};
    list_add(project->judges, COPY(judge));
  }
  return true;
}

bool judge_takes(const Judge *judge, Language language) {
  if (judge->table == &compiler_nvcc || judge->table == &compiler_hipcc)
    return language == LANGUAGE_CXX ||
           language == (judge->table == &compiler_nvcc ? LANGUAGE_CUDA : LANGUAGE_HIP);
  return language <= LANGUAGE_SYCL;
}

static List *opening_words(const Judge *judge, Language language) {
  if (judge->table == &compiler_nvcc)
    return list_split("-x cu -c -o /dev/null", " ");
  if (judge->table == &compiler_hipcc)
    return list_split("-fsyntax-only -x hip", " ");
  if (language == LANGUAGE_SYCL && judge->table == &compiler_icpx)
    return list_split("-fsyntax-only -fsycl -x c++", " ");
  return list_split(language == LANGUAGE_C ? "-fsyntax-only -x c" : "-fsyntax-only -x c++", " ");
}

/* Spells the standard by the name that older releases know too. */
static Str spell_standard(const Judge *judge, Str flag) {
  g_autoptr(GString) text = g_string_new(flag);
  g_string_replace(text, "++23", "++2b", 0);
  g_string_replace(text, "23", "2x", 0);
  if (judge->table == &compiler_nvcc)
    g_string_replace(text, "gnu", "c", 0);
  return str(text->str);
}

/* What stands in for a compiler's own macros and folders is left out. */
static void add_flag(const Judge *judge, const List *given, Str flag, List *words) {
  bool is_nvcc = judge->table == &compiler_nvcc;
  EACH (Str, prefix, list_split("-I -iquote -isystem -idirafter -include", " "))
    if (g_str_has_prefix(flag, prefix) && !g_str_has_suffix(flag, "/stl_wrappers") &&
        (!is_nvcc || !str_in(prefix, "-idirafter") || list_has(given, flag)))
      list_add_all(words, list_of(is_nvcc && str_in(prefix, "-iquote -idirafter") ? "-I" : prefix,
                                  str(flag + strlen(prefix)), NULL));
  const FlagRow *row = compilers_find_flag(judge->table, flag).row;
  if (g_str_has_prefix(flag, "-std="))
    list_add(words, spell_standard(judge, flag));
  else if (g_str_has_prefix(flag, "-D__HIP_PLATFORM") ||
           (list_has(given, flag) &&
            (str_starts_with_any(flag, "-D -U") ||
             (!is_nvcc && row &&
              (row->effect == FLAG_KEPT || str_starts_with_any(flag, "-imacros --sysroot=")) &&
              !g_str_has_prefix(flag, "-fconstexpr-steps")))))
    list_add(words, flag);
}

static List *architectures_of(const Project *project, const Unit *unit, Language language) {
  List *stated = toolchain_architectures(project->toolchain, language, unit->flags);
  return stated->len ? stated : list_of(architecture_default(language), NULL);
}

List *judge_command(const Project *project, const Judge *judge, const Unit *unit, const Job *job) {
  const List *given = list_concat(unit->flags, project->settings->flags);
  List *words = list_concat(list_of(judge->program, NULL), opening_words(judge, job->language));
  EACH (Str, flag, job->flags)
    add_flag(judge, given, flag, words);
  EACH (Str, flag, given) {
    FlagMatch match = compilers_find_flag(judge->table, flag);
    if (match.row && match.row->effect == FLAG_SCOPED && match.table == judge->table)
      list_add(words, flag);
  }
  if (judge->table == &compiler_hipcc)
    EACH (Str, name, architectures_of(project, unit, LANGUAGE_HIP))
      list_add(words, str_f("--offload-arch=%s", name));
  if (judge->table == &compiler_nvcc)
    EACH (Str, name, architectures_of(project, unit, LANGUAGE_CUDA))
      list_add(words, str_f("-gencode=arch=compute%s,code=compute%s", strchr(name, '_'),
                            strchr(name, '_')));
  list_add_all(words, variant_macro_flags(job->variant));
  EACH (Str, operand, job->includes) {
    Str name = str_n(operand + 1, strlen(operand) - 2);
    list_add_all(words, list_of("-include", operand == unit->operand ? unit->path : name, NULL));
  }
  list_add(words, "/dev/null");
  return words;
}
