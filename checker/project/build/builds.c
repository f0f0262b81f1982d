#include "checker/project/build/builds.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/roles/language.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/files.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"

enum { TRACES_FOR_EQUAL_FLAGS = 4 };

static const List *folders_of(const Command *command) {
  return list_intern(flags_values(command->flags, "-iquote -I -isystem"));
}

/* For a unity build's file, which only includes sources: those. Else the command's own file. */
static List *sources_of(const Command *command) {
  const Text *text = text_get(command->file);
  List *sources = list_of(command->file, NULL);
  EACH (const Directive *, directive, text->directives) {
    Str target = graph_target(text, directive, folders_of(command));
    if (target && !text->code_count && files_is_source(target))
      list_add(sources, target);
  }
  return sources;
}

static void drop_unit(Project *project, Unit *unit, List *remarks, Str reason) {
  list_add(remarks, remark_new(unit->path, reason));
  g_hash_table_remove(project->unit_by_path, unit->path);
}

static void add_builds(Unit *unit, const List *commands, List *units) {
  Map *by_flags = map_new();
  EACH (const Command *, command, commands) {
    Unit *built = map_get(by_flags, command->flags);
    if (!built) {
      built = command_index ? COPY(*unit) : unit;
      built->flags = command->flags;
      built->targets = list_new();
      map_set(by_flags, command->flags, built);
      list_add(units, built);
    }
    if (command->target)
      list_add_once(built->targets, command->target);
  }
}

void builds_give_to_sources(Project *project, const List *commands) {
  Map *by_file = map_new();
  bool covers_any = false;
  EACH (const Command *, command, commands) {
    list_add_all(project->flag_files, command->flag_files);
    EACH (Str, source, sources_of(command)) {
      list_add(map_list(by_file, source), command);
      covers_any |=
          project_unit(project, source) && project_unit(project, source)->kind == UNIT_SOURCE;
    }
  }
  List *units = list_new();
  EACH (Unit *, unit, project->units) {
    if (unit->kind == UNIT_HEADER) {
      list_add(units, unit);
      continue;
    }
    const List *own = map_get(by_file, unit->path);
    Str problem = NULL;
    EACH (const Command *, command, own) {
      problem = problem ? problem : command->problem;
      EACH (Str, flag, command->lost_flags)
        list_add_once(project->lost_flags, flag);
    }
    if (!own)
      drop_unit(project, unit,
                !covers_any || list_has(project->checked_paths, unit->path) ? project->unreadable
                                                                            : project->skipped,
                str("not in the compilation database"));
    else if (problem)
      drop_unit(project, unit, project->unreadable, problem);
    else
      add_builds(unit, own, units);
  }
  EACH (Unit *, unit, units)
    unit->index = unit_index;
  project->units = units;
}

/* A precompiled header would hide what a header lacks. And the source's language is only a hint. */
static const List *flags_for_header(const List *flags) {
  List *kept = list_new(), *precompiled = flags_values(flags, HINT_PRECOMPILED);
  EACH (Str, flag, flags) {
    bool is_precompiled =
        g_str_has_prefix(flag, "-include") &&
        (list_has(precompiled, str(flag + strlen("-include"))) ||
         convention_matches(CONVENTION_PRECOMPILED_HEADER, path_name(flag + strlen("-include"))));
    if (!is_precompiled && !str_starts_with_any(flag, "-x " HINT_PRECOMPILED))
      list_add(kept, flag);
  }
  if (flags_language(flags) >= LANGUAGE_CUDA)
    list_add(kept, str_f(HINT_INCLUDER "%s", language_id(flags_language(flags))));
  return list_intern(kept);
}

/* A command whose source names a header. */
typedef struct {
  const Command *command;
  bool is_sure; /* no condition is on the way */
} Includer;

/* Lists of includers, by header. */
static Map *find_includers(const Project *project, const List *commands) {
  Map *includers = map_new();
  EACH (const Command *, command, commands) {
    g_autoptr(GHashTable) sure = g_hash_table_new(NULL, NULL);
    EACH (Str, path, project_sure_reach(project, command->file, folders_of(command)))
      map_add(sure, path);
    EACH (Str, path, project_reach(project, command->file, folders_of(command))) {
      Includer includer = {.command = command, .is_sure = map_has(sure, path)};
      if (project_unit(project, path))
        list_add(map_list(includers, path), COPY(includer));
    }
  }
  return includers;
}

/* GPU code goes with a GPU compiler's flags, and other code with another's. */
static bool suits(const Project *project, const Unit *header, const Command *command) {
  bool is_for_gpu =
      signs_in_any(project_reach(project, header->path, folders_of(command))) & SIGN_GPU;
  return is_for_gpu == (flags_language(command->flags) >= LANGUAGE_CUDA);
}

/* Ranks the includers, the best first. The list ends with the first one that is sure. */
static List *rank_includers(const Project *project, const Unit *header, const List *includers) {
  enum { RANKS = 4 };
  List *ranks[RANKS] = {list_new(), list_new(), list_new(), list_new()}, *ranked = list_new();
  g_autoptr(GHashTable) alike = g_hash_table_new(NULL, NULL);
  EACH (const Includer *, includer, includers) {
    List *earlier = map_list(alike, includer->command->flags);
    list_add(earlier, includer);
    const Includer *first = list_first(earlier);
    if (earlier->len <= TRACES_FOR_EQUAL_FLAGS || (includer->is_sure && !first->is_sure))
      list_add(ranks[2 * !suits(project, header, includer->command) + !includer->is_sure],
               includer);
  }
  for (int rank = 0; rank < RANKS; rank++)
    EACH (const Includer *, includer, ranks[rank]) {
      list_add(ranked, includer);
      if (includer->is_sure)
        return ranked;
    }
  return ranked;
}

/* Returns the trace of each source, by its command. */
static Map *trace_commands(const Project *project, const List *commands) {
  List *jobs = list_new();
  EACH (const Command *, command, commands) {
    Unit source = {.kind = UNIT_SOURCE,
                   .path = command->file,
                   .flags = command->flags,
                   .toolkits = SIGN_CUDA_TOOLKIT | SIGN_HIP_TOOLKIT};
    Language language = language_of_source(project, &source);
    Job job = {.language = language,
               .flags = toolchain_flags(project->toolchain, language, list_of(&source, NULL), NULL),
               .includes = list_of(str_f("\"%s\"", command->file), NULL),
               .wants = WANT_TRACE};
    list_add(jobs, COPY(job));
  }
  Map *traces = map_new();
  EACH (const Facts *, trace, project->toolchain->parser.run(project->toolchain->parser.data, jobs))
    map_set(traces, commands->pdata[trace_index], trace);
  return traces;
}

static size_t count_common_folders(const char *a, const char *b) {
  size_t count = 0;
  for (; *a && *a == *b; a++, b++)
    count += *a == '/';
  return count;
}

/* For a header that no source includes: a build that suits it and searches its folder, else a
 * neighbour. */
static const Command *nearest_command(const Project *project, const Unit *header,
                                      const List *commands) {
  enum { SUITS = 1 << 21, SEARCHES = 1 << 20 };
  const Command *best = NULL;
  size_t most = 0;
  g_autoptr(GHashTable) by_flags = g_hash_table_new(NULL, NULL);
  EACH (const Command *, command, commands) {
    size_t score = GPOINTER_TO_SIZE(map_get(by_flags, command->flags));
    if (!score) {
      score = 1 + SUITS * suits(project, header, command) +
              SEARCHES * path_below_any(header->path, flags_values(command->flags, "-I"));
      map_set(by_flags, command->flags, GSIZE_TO_POINTER(score));
    }
    score += count_common_folders(command->file, header->path);
    if (score > most) {
      most = score;
      best = command;
    }
  }
  return best;
}

static Language language_of_command(const Project *project, const Command *command) {
  Unit source = {.kind = UNIT_SOURCE, .path = command->file, .flags = command->flags};
  return language_of_source(project, &source);
}

/* A header must compile for the GPUs of all its includers, and link as the strictest one does. */
static void learn_from_includers(const Project *project, Unit *header, const List *includers) {
  List *flags = list_copy(header->flags);
  EACH (const Includer *, includer, includers) {
    if (!includer->is_sure)
      continue;
    header->includers |= 1U << language_of_command(project, includer->command);
    EACH (Str, flag, includer->command->flags)
      if (str_starts_with_any(flag, HINT_ARCHITECTURE " -fgpu-rdc"))
        list_add_once(flags, flag);
  }
  header->flags = list_intern(flags);
}

static void give_to_header(Project *project, Unit *header, const Command *command) {
  header->flags = flags_for_header(command->flags);
  EACH (Str, flag, command->lost_flags)
    list_add_once(project->lost_flags, flag);
  EACH (Str, name, flags_defined(header->flags))
    map_add(project->build_defines, name);
}

void builds_give_to_headers(Project *project, const List *commands) {
  List *usable = list_new(), *unsure = list_new();
  EACH (const Command *, command, commands)
    if (command->flags && !files_is_header(command->file))
      list_add(usable, command);
  Map *includers = find_includers(project, usable), *ranked = map_new(), *seen = map_new();
  EACH (const Unit *, unit, project->units) {
    if (unit->kind != UNIT_HEADER)
      continue;
    map_set(ranked, unit->path, rank_includers(project, unit, map_get(includers, unit->path)));
    EACH (const Includer *, includer, map_get(ranked, unit->path))
      if (!includer->is_sure && map_add(seen, includer->command))
        list_add(unsure, includer->command);
  }
  const Map *traces = trace_commands(project, unsure);
  EACH (Unit *, unit, project->units) {
    if (unit->kind != UNIT_HEADER)
      continue;
    const Command *chosen = NULL;
    EACH (const Includer *, includer, map_get(ranked, unit->path))
      if (!chosen &&
          (includer->is_sure || facts_entry(map_get(traces, includer->command), unit->path)))
        chosen = includer->command;
    if (!chosen)
      chosen = nearest_command(project, unit, usable);
    if (chosen) {
      give_to_header(project, unit, chosen);
      learn_from_includers(project, unit, map_get(includers, unit->path));
    }
  }
}

static bool reads_gcc_version(const Text *text) {
  EACH (const Directive *, directive, text->directives)
    for (guint i = 0; i < directive->count; i++)
      if (token_is(&directive->tokens[i], "__GNUC__") &&
          !macro_is_tested_for_presence(directive, &directive->tokens[i]))
        return true;
  return false;
}

/* Code that knows clang expects it to pass for GCC 4.2, and would else use what only GCC has. */
static bool needs_gcc_version(const Unit *unit) {
  bool needs = false;
  EACH (Str, path, unit->own_files) {
    Text *text = text_get(path);
    if (text_mentions(text, str("__clang__")) || text_mentions(text, str("__clang_major__")))
      return false;
    needs = needs || reads_gcc_version(text);
  }
  return needs;
}

void builds_give_gcc_version(Unit *unit) {
  Str program = list_first(flags_values(unit->flags, HINT_COMPILER));
  if (program && compilers_identify(program) == &compiler_gcc && needs_gcc_version(unit))
    unit->flags = list_intern(list_concat(unit->flags, list_of(str(HINT_GCC_VERSION), NULL)));
}
