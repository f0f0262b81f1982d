#include "checker/project/build/compdb.h"

#include "checker/project/build/flags.h"
#include "checker/project/build/targets.h"
#include "checker/project/toolchain/toolkits.h"
#include "checker/project/tree/files.h"

#include <jansson.h>

enum { DATABASE_LIMIT_MIB = 512 };

static List *read_arguments(const json_t *entry) {
  List *arguments = list_new();
  const json_t *array = json_object_get(entry, "arguments");
  const char *command = json_string_value(json_object_get(entry, "command"));
  for (size_t i = 0; i < json_array_size(array); i++) {
    if (!json_is_string(json_array_get(array, i)))
      return NULL;
    list_add(arguments, str(json_string_value(json_array_get(array, i))));
  }
  g_auto(GStrv) words = NULL;
  if (!array && command && g_shell_parse_argv(command, NULL, &words, NULL))
    for (char **word = words; *word; word++)
      list_add(arguments, str(*word));
  return arguments->len ? arguments : NULL;
}

/* Removes the compiler and the launchers ahead of it, and returns the compiler. */
static Str take_compiler(List *arguments, Str folder) {
  Str compiler = NULL;
  do
    compiler = g_ptr_array_steal_index(arguments, 0);
  while (arguments->len && *(Str)list_first(arguments) != '-' &&
         (strchr(compiler, '=') ||
          str_in(path_name(compiler), "ccache sccache distcc icecc buildcache env time")));
  if (strchr(compiler, '/'))
    return path_absolute(compiler, folder);
  Str found = str_take(g_find_program_in_path(compiler));
  return found ? found : compiler;
}

static Str find_output(const json_t *entry, const List *arguments, Str folder) {
  const char *output = json_string_value(json_object_get(entry, "output"));
  EACH (Str, argument, arguments)
    if (argument_index && strcmp(arguments->pdata[argument_index - 1], "-o") == 0)
      output = argument;
  return output ? path_absolute(output, folder) : NULL;
}

/* Its libraries are below PREFIX/TARGET. Clang looks there by itself only for Linux. */
static void add_cross_flags(List *flags, Str compiler, Str target) {
  list_add(flags, str_f("--target=%s", target));
  Str real = g_path_is_absolute(compiler) ? path_real(compiler) : NULL;
  Str prefix = real ? path_folder(path_folder(real)) : NULL;
  if (!prefix)
    return;
  list_add(flags, str_f("--gcc-toolchain=%s", prefix));
  EACH (Str, below,
        list_of(str_f("%s/sysroot", target), str_f("%s/libc", target), str_f("lib/%s", target),
                target, NULL)) {
    Str root = path_join(prefix, below);
    bool is_sysroot = path_is_folder(path_join(root, "usr/include")) ||
                      (!strstr(target, "linux") && path_is_folder(path_join(root, "include")));
    if (is_sysroot && !flags_values(flags, "--sysroot=")->len)
      list_add(flags, str_f("--sysroot=%s", root));
  }
}

/* What the compiler's own driver would add. */
static void add_implied(List *flags, Str compiler, Str file) {
  const CompilerTable *table = compilers_identify(compiler);
  const char *name = path_name(compiler);
  bool is_c = g_str_has_suffix(file, ".c");
  if (table)
    list_add(flags, str_f(HINT_COMPILER "%s", compiler));
  if (str_starts_with_any(name, "dpcpp acpp syclcc"))
    list_add(flags, str("-fsycl"));
  if (!flags_language(flags) &&
      ((table == &compiler_hipcc && !is_c) || g_str_has_suffix(file, ".hip")))
    list_add(flags, str("-xhip"));
  if (!flags_language(flags) && g_str_has_suffix(file, ".cu"))
    list_add(flags, str("-xcuda"));
  if (!flags_language(flags) && is_c && (strstr(name, "++") || g_str_has_suffix(name, "icpx")))
    list_add(flags, str("-xc++"));
  if (compilers_cross_target(compiler) && !flags_values(flags, "--target=")->len)
    add_cross_flags(flags, compiler, compilers_cross_target(compiler));
  if (!g_path_is_absolute(compiler))
    return;
  if (list_has(flags, str("-fsycl")))
    EACH (Str, folder, toolkit_sycl_beside(compiler))
      list_add(flags, str_f("-isystem%s", folder));
  Str cuda = table == &compiler_nvcc ? toolkit_beside(compiler, "cuda_runtime.h") : NULL;
  if (cuda)
    list_add(flags, str_f("--cuda-path=%s", cuda));
}

/* Bear also records the steps that a compiler's driver runs. */
static bool is_inner_step(const List *arguments) {
  return list_has(arguments, str("-cc1")) || list_has(arguments, str("-E"));
}

/* Returns whether the entry is well-formed. */
static bool read_command(const json_t *entry, Str database, Targets *targets, List *commands) {
  const char *file = json_string_value(json_object_get(entry, "file"));
  const char *directory = json_string_value(json_object_get(entry, "directory"));
  List *arguments = read_arguments(entry);
  if (!file || !directory || !arguments || is_inner_step(arguments))
    return file && directory && arguments;
  Str folder = path_absolute(directory, path_folder(database));
  Str path = path_absolute(file, folder), real = path_real(path);
  Str compiler = take_compiler(arguments, folder), output = find_output(entry, arguments, folder);
  FlagSource source = {.folder = folder,
                       .compiler = compilers_identify(compiler),
                       .response_files = list_of(database, NULL),
                       .lost = list_new()};

  g_autoptr(GError) error = NULL;
  List *flags = flags_translate(arguments, &source, &error);
  if (flags)
    add_implied(flags, compiler, path);
  Command command = {.file = real ? real : path,
                     .flags = flags,
                     .flag_files = source.response_files,
                     .lost_flags = source.lost,
                     .problem = error ? str_f("its compile command is unusable: %s", error->message)
                                      : NULL,
                     .output = output,
                     .target = target_of_object(targets, output, folder)};
  list_add(commands, COPY(command));
  return true;
}

/* The header that a flag reads in its precompiled form, if some command makes that. */
static Str precompiled_header(const Map *by_output, const List *flags, Str flag) {
  if (g_str_has_prefix(flag, HINT_PRECOMPILED))
    return map_get(by_output, str(flag + strlen(HINT_PRECOMPILED)));
  if (!g_str_has_prefix(flag, "-include"))
    return NULL;
  EACH (Str, folder, flags_values(flags, "-iquote -I"))
    EACH (Str, suffix, list_of(".gch", ".pch", NULL)) {
      Str output = path_absolute(str_f("%s%s", flag + strlen("-include"), suffix), folder);
      if (map_has(by_output, output))
        return map_get(by_output, output);
    }
  return NULL;
}

/* Another compiler's precompiled header is of no use, and before a build there is none. */
static void replace_precompiled(const List *commands) {
  Map *by_output = map_new();
  EACH (const Command *, command, commands)
    if (command->output && files_is_header(command->file))
      map_set(by_output, command->output, command->file);
  EACH (Command *, command, commands) {
    List *flags = list_new();
    EACH (Str, flag, command->flags) {
      Str header =
          g_hash_table_size(by_output) ? precompiled_header(by_output, command->flags, flag) : NULL;
      if (header)
        list_add_all(flags, list_of(str_f("-include%s", header),
                                    str_f(HINT_PRECOMPILED "%s", header), NULL));
      else if (!g_str_has_prefix(flag, HINT_PRECOMPILED))
        list_add(flags, flag);
      else if (!flags_values(command->flags, "-include")->len)
        list_add(command->lost_flags, str_f("-include-pch %s", path_name(flag)));
    }
    command->flags = command->flags ? list_intern(flags) : NULL;
  }
}

List *compdb_parse(const char *json, Str file, GError **error) {
  Targets targets = {.by_folder = map_new(), .files = map_new()};
  Str shown = path_relative(file, path_cwd());
  json_error_t syntax;
  json_auto_t *entries = json_loads(json + text_mark_length(json), 0, &syntax);
  if (!entries) {
    fail(error, "%s:%d:%d: %s", shown, syntax.line, syntax.column, syntax.text);
    return NULL;
  }
  if (!json_array_size(entries)) {
    fail(error, "%s: expected an array of one or more compile commands", shown);
    return NULL;
  }
  List *commands = list_new();
  for (size_t i = 0; i < json_array_size(entries); i++) {
    if (!read_command(json_array_get(entries, i), file, &targets, commands)) {
      fail(error,
           "%s: entry %zu needs \"file\", \"directory\" and a well-formed \"arguments\" or "
           "\"command\"",
           shown, i + 1);
      return NULL;
    }
  }
  replace_precompiled(commands);
  return commands;
}

List *compdb_read(Str where, GError **error) {
  Str file = path_is_folder(where) ? path_join(where, "compile_commands.json") : where;
  g_autoptr(GString) text = file_read_text(file, DATABASE_LIMIT_MIB, error);
  if (!text)
    g_prefix_error(error, "%s ", path_relative(file, path_cwd()));
  return text ? compdb_parse(text->str, file, error) : NULL;
}
