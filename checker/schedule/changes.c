#include "checker/schedule/changes.h"

#include "checker/source/graph.h"

/* Runs git in `folder`, and returns its output without the last line end. NULL on failure. */
static char *git(Str folder, const List *arguments, GError **error) {
  /* A repository's configuration could otherwise name a program for git to run. */
  List *command =
      list_concat(list_of("git", "-c", "core.fsmonitor=false", "-c", "core.quotePath=true",
                          "--no-optional-locks", "-C", folder, NULL),
                  arguments);
  list_add(command, NULL);
  g_autofree char *output = NULL, *complaint = NULL;
  g_autoptr(GError) failure = NULL;
  int status = 0;
  if (!g_spawn_sync(NULL, (char **)command->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                    &complaint, &status, &failure)) {
    fail(error, "--changed-since needs git: %s", failure->message);
    return NULL;
  }
  if (status) {
    fail(error, "--changed-since: git says: %.*s", (int)strcspn(complaint, "\n"), complaint);
    return NULL;
  }
  if (g_str_has_suffix(output, "\n"))
    output[strlen(output) - 1] = '\0';
  return g_steal_pointer(&output);
}

static Str merge_base(Str top, Str ref, GError **error) {
  bool shallow = str_in(
      str_take(git(top, list_of("rev-parse", "--is-shallow-repository", NULL), NULL)), "true");
  Str commit = str_take(git(top,
                            list_of("rev-parse", "--verify", "--quiet", "--end-of-options",
                                    str_f("%s^{commit}", ref), NULL),
                            NULL));
  if (!commit) {
    fail(error,
         "--changed-since: git knows no commit '%s'; fetch it first (git fetch origin BRANCH)%s",
         ref,
         shallow ? ", and the history too, since the clone is shallow (git fetch --unshallow)"
                 : "");
    return NULL;
  }
  Str base = str_take(git(top, list_of("merge-base", commit, "HEAD", NULL), NULL));
  if (!base)
    fail(error, "--changed-since: '%s' and HEAD have no common commit%s", ref,
         shallow
             ? " in this shallow clone; run git fetch --unshallow, or check out with fetch-depth: 0"
             : "; name a branch that this one started from");
  return base;
}

/* Git quotes a name that has unusual bytes, as C does. */
static void add_paths(Str top, const char *lines, Map *changed) {
  EACH (Str, line, list_split(lines, "\n")) {
    Str path = path_join(
        top, *line == '"' ? str_take(g_strcompress(str_n(line + 1, strlen(line) - 2))) : line);
    map_add(changed, path);
    if (path_real(path))
      map_add(changed, path_real(path));
  }
}

static void add_words(const char *diff, Map *words) {
  g_auto(GStrv) lines = g_strsplit(diff, "\n", -1);
  for (char **line = lines; *line; line++) {
    Lexer lexer = lexer_new(**line == '+' || **line == '-' ? *line + 1 : "");
    for (Token token; (token = lexer_next(&lexer)).kind;)
      if (token.kind == TOKEN_WORD)
        map_add(words, str_n(lexer.text + token.offset, token.length));
  }
}

typedef struct {
  Map *paths;    /* changed files */
  List *folders; /* changed submodules and links */
  Map *names;    /* of files that were added or deleted, which can redirect an #include */
  Map *verdicts;
} Changes;

static bool may_be_redirected(const Changes *changes, const Text *text,
                              const Directive *directive) {
  if (directive->kind == DIRECTIVE_INCLUDE)
    return !directive->name || map_has(changes->names, str(path_name(directive->name)));
  if (!directive_mentions(directive, str("__has_include")))
    return false;
  EACH (Str, name, map_keys(changes->names))
    if (strstr(text->bytes, name))
      return true;
  return false;
}

static bool is_affected(Changes *changes, Str path) {
  if (!map_has(changes->verdicts, path)) {
    const Text *text = text_get(path);
    bool affected = map_has(changes->paths, path) || path_below_any(path, changes->folders);
    EACH (const Directive *, directive, g_hash_table_size(changes->paths) ? text->directives : NULL)
      affected = affected || may_be_redirected(changes, text, directive);
    map_set(changes->verdicts, path, affected ? path : NULL);
  }
  return map_get(changes->verdicts, path);
}

static void mark_scope(Project *project, const Toolchain *toolchain, Changes *changes) {
  EACH (Unit *, unit, project->units) {
    const List *folders = toolchain_folders(toolchain, unit->flags);
    List *starts = list_of(unit->path, NULL);
    EACH (Str, operand, unit->after)
      if (includes_find(str_n(operand + 1, strlen(operand) - 2), folders))
        list_add(starts, includes_find(str_n(operand + 1, strlen(operand) - 2), folders));
    bool affected = false;
    EACH (Str, path, includes_reachable_from_any(starts, folders, NULL))
      affected = affected || is_affected(changes, path);
    unit->out_of_scope = unit->kind != UNIT_VENDOR && !affected;
  }
}

/* A change to one of these can alter any parse. */
static bool changes_everything(const Project *project, const Toolchain *toolchain,
                               Changes *changes) {
  const Settings *settings = project->settings;
  EACH (Str, path, map_keys(changes->paths))
    if (path == settings->config_file || str_in(path_name(path), ".hdrcheck.yaml") ||
        path == settings->baseline ||
        (settings->compile_commands &&
         (str_in(path_name(path), "CMakeLists.txt compile_commands.json meson.build Makefile") ||
          str_in(path_extension(path), "cmake"))))
      return true;
  const List *folders = toolchain_folders(toolchain, NULL);
  List *forced = list_new();
  EACH (Str, flag, settings->flags)
    if (str_starts_with_any(flag, "-include -imacros") &&
        includes_find(str(flag + strlen("-include")), folders))
      list_add(forced, includes_find(str(flag + strlen("-include")), folders));
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_VENDOR && project_owns(project, unit->path))
      list_add(forced, unit->path);
  EACH (Str, path, includes_reachable_from_any(forced, folders, NULL))
    if (map_has(changes->paths, path))
      return true;
  return false;
}

static bool read_changes(Str top, Str base, Changes *changes, Map *words, GError **error) {
  List *diff =
      list_of("diff", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", base, NULL);
  g_autofree char *all = git(top, list_concat(diff, list_of("--name-only", NULL)), error);
  g_autofree char *moved =
      all ? git(top, list_concat(diff, list_of("--name-only", "--diff-filter=ADT", NULL)), error)
          : NULL;
  g_autofree char *untracked =
      moved ? git(top, list_of("ls-files", "--others", "--exclude-standard", NULL), error) : NULL;
  g_autofree char *lines =
      untracked ? git(top, list_concat(diff, list_of("--unified=0", NULL)), error) : NULL;
  if (!lines)
    return false;
  Map *come_or_gone = map_new();
  add_paths(top, moved, come_or_gone);
  add_paths(top, untracked, come_or_gone);
  add_paths(top, all, changes->paths);
  add_paths(top, untracked, changes->paths);
  add_words(lines, words);
  EACH (Str, path, map_keys(come_or_gone))
    map_add(changes->names, str(path_name(path)));
  EACH (Str, path, map_keys(changes->paths))
    if (path_is_folder(path))
      list_add(changes->folders, path);
  return true;
}

bool changes_apply(Project *project, const Toolchain *toolchain, GError **error) {
  Str first = list_first(project->checked_paths);
  Str top = str_take(git(path_is_folder(first) ? first : path_folder(first),
                         list_of("rev-parse", "--show-toplevel", NULL), error));
  Str base = top ? merge_base(top, project->settings->changed_since, error) : NULL;
  Map *words = map_new();
  Changes changes = {map_new(), list_new(), map_new(), map_new()};
  if (!base || !read_changes(top, base, &changes, words, error))
    return false;
  /* Git can say nothing of files in another repository, or in none. */
  EACH (Str, path, project->checked_paths)
    if (!path_below(path, top))
      list_add(changes.folders, path);
  if (changes_everything(project, toolchain, &changes))
    return true;
  EACH (Str, path, map_keys(changes.paths))
    EACH (Str, word,
          project_checks(project, path) && map_has(changes.names, str(path_name(path)))
              ? map_keys(text_words(text_get(path)))
              : NULL)
      map_add(words, word);
  mark_scope(project, toolchain, &changes);
  project->touched_words = words;
  project->touched_files = changes.paths;
  return true;
}
