#include "checker/project/compdb.h"

#include "checker/project/flags.h"
#include "checker/project/toolkits.h"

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

/* CMake writes objects below NAME.dir, and Meson below NAME.p. */
static Str find_target(const json_t *entry, const List *arguments, Str folder) {
  const char *output = NULL;
  EACH (Str, argument, arguments)
    if (argument_index && strcmp(arguments->pdata[argument_index - 1], "-o") == 0)
      output = argument;
  if (!output)
    output = json_string_value(json_object_get(entry, "output"));
  const char *end = output ? strstr(output, ".dir/") : NULL;
  if (output && !end)
    end = strstr(output, ".p/");
  return end ? path_absolute(str_n(output, end - output), folder) : NULL;
}

/* What the compiler's own driver would add. */
static void add_implied(List *flags, Str compiler, Str file) {
  const char *name = path_name(compiler);
  bool is_c = g_str_has_suffix(file, ".c");
  if (str_starts_with_any(name, "dpcpp acpp syclcc"))
    list_add(flags, str("-fsycl"));
  if (g_str_has_prefix(name, "hipcc") && !is_c && !flags_language(flags))
    list_add(flags, str("-xhip"));
  if (is_c && str_contains_any(name, "++ icpx") && !flags_language(flags))
    list_add(flags, str("-xc++"));
  if (!g_path_is_absolute(compiler))
    return;
  EACH (Str, folder, list_has(flags, str("-fsycl")) ? toolkit_sycl_beside(compiler) : NULL)
    list_add(flags, str_f("-isystem%s", folder));
  Str cuda = g_str_has_prefix(name, "nvcc") ? toolkit_beside(compiler, "cuda_runtime.h") : NULL;
  if (cuda)
    list_add(flags, str_f("--cuda-path=%s", cuda));
}

static Command *read_command(const json_t *entry, Str database) {
  const char *file = json_string_value(json_object_get(entry, "file"));
  const char *directory = json_string_value(json_object_get(entry, "directory"));
  List *arguments = read_arguments(entry);
  if (!file || !directory || !arguments)
    return NULL;
  Str folder = path_absolute(directory, path_folder(database));
  Str path = path_absolute(file, folder), real = path_real(path);
  Str compiler = take_compiler(arguments, folder);
  FlagOrigin origin =
      g_str_has_prefix(path_name(compiler), "nvcc") ? FLAGS_FROM_NVCC : FLAGS_FROM_BUILD;
  g_autoptr(GError) error = NULL;
  List *flag_files = list_of(database, NULL),
       *flags = flags_translate(arguments, folder, origin, flag_files, &error);
  if (flags)
    add_implied(flags, compiler, path);
  Command command = {real ? real : path, flags ? list_intern(flags) : NULL, flag_files,
                     error ? str_f("its compile command is unusable: %s", error->message) : NULL,
                     find_target(entry, arguments, folder)};
  return COPY(command);
}

List *compdb_parse(const char *json, Str file, GError **error) {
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
    Command *command = read_command(json_array_get(entries, i), file);
    if (!command) {
      fail(error,
           "%s: entry %zu needs \"file\", \"directory\" and a well-formed \"arguments\" or "
           "\"command\"",
           shown, i + 1);
      return NULL;
    }
    list_add(commands, command);
  }
  return commands;
}

List *compdb_read(Str where, GError **error) {
  Str file = path_is_folder(where) ? path_join(where, "compile_commands.json") : where;
  g_autoptr(GString) text = file_read_text(file, DATABASE_LIMIT_MIB, error);
  if (!text)
    g_prefix_error(error, "%s ", path_relative(file, path_cwd()));
  return text ? compdb_parse(text->str, file, error) : NULL;
}

/* A forced include, such as a precompiled header, would hide what a header lacks. And the
   source's language is not the header's. */
static const List *flags_for_header(const List *flags) {
  List *kept = list_new();
  EACH (Str, flag, flags)
    if (!g_str_has_prefix(flag, "-x") &&
        !(g_str_has_prefix(flag, "-include") && str_contains_any(path_name(flag), "pch stdafx")))
      list_add(kept, flag);
  return list_intern(kept);
}

static void give_to_headers(Project *project, const Command *command) {
  const List *folders = list_intern(flags_values(command->flags, "-iquote -I -isystem"));
  EACH (Str, path, project_reach(project, command->file, folders)) {
    Unit *unit = project_unit(project, path);
    if (unit && unit->kind == UNIT_HEADER && !unit->flags)
      unit->flags = flags_for_header(command->flags);
  }
}

static size_t common_length(const char *a, const char *b) {
  size_t length = 0;
  while (a[length] && a[length] == b[length])
    length++;
  return length;
}

/* For a header that no source includes: a build that searches its folder, else a neighbour. */
static const Command *nearest_command(const Unit *unit, const List *commands) {
  const Command *best = NULL;
  size_t most = 0;
  EACH (const Command *, command, commands) {
    size_t score = 1 + common_length(command->file, unit->path);
    EACH (Str, flag, command->flags)
      if (g_str_has_prefix(flag, "-I") && path_below(unit->path, flag + 2))
        score |= (size_t)1 << 20;
    if (command->flags && score > most) {
      most = score;
      best = command;
    }
  }
  return best;
}

static void drop_unit(Project *project, Unit *unit, List *remarks, Str reason) {
  list_add(remarks, remark_new(unit->path, reason));
  g_hash_table_remove(project->unit_by_path, unit->path);
}

void compdb_apply(Project *project, const List *commands) {
  Map *by_file = map_new();
  EACH (const Command *, command, commands) {
    list_add(map_list(by_file, command->file), command);
    list_add_all(project->flag_files, command->flag_files);
    if (command->flags)
      give_to_headers(project, command);
  }
  List *units = list_new();
  EACH (Unit *, unit, project->units) {
    const Command *own = list_first(map_get(by_file, unit->path));
    if (unit->kind == UNIT_HEADER) {
      const Command *near = unit->flags ? NULL : nearest_command(unit, commands);
      unit->flags = near ? flags_for_header(near->flags) : unit->flags;
    } else if (!own) {
      bool named = list_has(project->checked_paths, unit->path);
      drop_unit(project, unit, named ? project->unreadable : project->skipped,
                str("not in the compilation database"));
    } else if (own->problem) {
      drop_unit(project, unit, project->unreadable, own->problem);
    } else {
      unit->flags = own->flags;
      unit->targets = list_new();
      EACH (const Command *, command, map_get(by_file, unit->path))
        if (command->target)
          list_add_once(unit->targets, command->target);
    }
    unit->index = units->len;
    if (project_unit(project, unit->path))
      list_add(units, unit);
  }
  project->units = units;
}
