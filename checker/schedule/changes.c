#include "checker/schedule/changes.h"

#include "checker/project/decisions.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/files.h"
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
    if (!strstr(lexer.text, "include"))
      continue;
    EACH (Str, piece, list_split(str_take(g_strdelimit(g_strdup(lexer.text), "\"<>/", ' ')), " "))
      map_add(words, piece);
  }
}

struct Changes {
  const Project *project;
  Str top, base;
  Map *paths;    /* changed files */
  Map *vouched;  /* the files that git watches */
  List *folders; /* changed submodules and links */
  Map *names;    /* of files that came or went, which can redirect an #include */
  Map *words;    /* on changed lines, with the names of the files that they include */
  /* What the project's decisions differ in. */
  Map *features, *definitions; /* macros */
  Map *included; /* files that are included in another way, and all that they include */
  Map *verdicts; /* remembers is_affected */
};

/* Files that git is told not to look at have another tag. */
static void add_vouched(Changes *changes, const char *listing) {
  EACH (Str, line, list_split(listing, "\n"))
    if (*line == 'H')
      add_paths(changes->top, line + 2, changes->vouched);
}

static bool ask_git(Changes *changes, GError **error) {
  List *diff = list_of("diff", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color",
                       "--ignore-submodules=none", changes->base, NULL);
  enum { ALL, MOVED, UNTRACKED, LINES, TRACKED, ANSWERS };
  const List *questions[ANSWERS] = {
      [ALL] = list_concat(diff, list_of("--name-only", NULL)),
      [MOVED] = list_concat(diff, list_of("--name-only", "--diff-filter=ADT", NULL)),
      [UNTRACKED] = list_of("ls-files", "--others", "--exclude-standard", NULL),
      [LINES] = list_concat(diff, list_of("--unified=0", NULL)),
      [TRACKED] = list_of("ls-files", "-v", "--recurse-submodules", NULL)};
  char *answers[ANSWERS];
  for (int i = 0; i < ANSWERS; i++)
    if (!(answers[i] = keep(git(changes->top, questions[i], error), g_free)))
      return false;
  Map *come_or_gone = map_new();
  add_paths(changes->top, answers[MOVED], come_or_gone);
  add_paths(changes->top, answers[UNTRACKED], come_or_gone);
  add_paths(changes->top, answers[ALL], changes->paths);
  add_paths(changes->top, answers[UNTRACKED], changes->paths);
  add_words(answers[LINES], changes->words);
  add_vouched(changes, answers[TRACKED]);
  EACH (Str, path, map_keys(come_or_gone))
    map_add(changes->names, str(path_name(path)));
  EACH (Str, path, map_keys(changes->paths))
    if (path_is_folder(path))
      list_add(changes->folders, path);
  return true;
}

Changes *changes_read(const Project *project, GError **error) {
  Str first = list_first(project->checked_paths);
  Str top = str_take(git(path_is_folder(first) ? first : path_folder(first),
                         list_of("rev-parse", "--show-toplevel", NULL), error));
  Str base = top ? merge_base(top, project->settings->changed_since, error) : NULL;
  Changes changes = {.project = project,
                     .top = top,
                     .base = base,
                     .paths = map_new(),
                     .vouched = map_new(),
                     .folders = list_new(),
                     .names = map_new(),
                     .words = map_new(),
                     .verdicts = map_new()};
  return base && ask_git(&changes, error) ? COPY(changes) : NULL;
}

/* Git knows nothing of a file that it ignores, such as a generated one, nor of one outside the
   repository. Of those, only the system's and the toolkits' are taken to be as they were. */
static bool may_have_changed(const Changes *changes, Str path) {
  const Project *project = changes->project;
  if (map_has(changes->paths, path) || path_below_any(path, changes->folders))
    return true;
  return !map_has(changes->vouched, path) &&
         (path_below(path, changes->top) || project_ships(project, path) ||
          !path_below_any(path, project->foreign_folders));
}

static bool seeks_a_moved_file(const Changes *changes, const List *names, const Text *text,
                               const List *search_path) {
  EACH (Str, name, names) {
    Str beside = text ? text_find_in(path_folder(text->path), name) : NULL,
        found = graph_find(name, search_path);
    if (map_has(changes->names, str(path_name(name))) ||
        (beside && !map_has(changes->vouched, beside) && may_have_changed(changes, beside)) ||
        (found && !map_has(changes->vouched, found) && may_have_changed(changes, found)))
      return true;
  }
  return false;
}

static bool is_affected(const Changes *changes, Str path, const List *search_path) {
  Map *verdicts = map_map(changes->verdicts, search_path);
  if (!map_has(verdicts, path)) {
    const Text *text = text_get(path);
    g_autoptr(GPtrArray) sought = g_ptr_array_new();
    bool affected = may_have_changed(changes, path),
         is_near = path_below(path, changes->top) || project_ships(changes->project, path);
    EACH (const Directive *, directive, text->directives) {
      graph_add_sought(text, directive, sought);
      bool is_opaque = graph_hides_input(directive) ||
                       (directive->kind == DIRECTIVE_INCLUDE && !directive->name);
      affected |= is_opaque && g_hash_table_size(is_near ? changes->paths : changes->names);
      EACH (const Token *, token, directive_tested(directive))
        affected |= map_has(changes->features, token->text) ||
                    (is_near && map_has(changes->definitions, token->text));
    }
    map_set(verdicts, path,
            affected || seeks_a_moved_file(changes, sought, text, search_path) ? path : NULL);
  }
  return map_get(verdicts, path);
}

static bool reaches_change(const Changes *changes, const List *paths, const List *search_path) {
  EACH (Str, path, graph_reach(paths, search_path, NULL, NULL))
    if (is_affected(changes, path, search_path))
      return true;
  return false;
}

static bool affects(const Changes *changes, const Compilation *compilation) {
  const Unit *unit = compilation->unit;
  const List *search_path = unit->search_path;
  g_autoptr(GPtrArray) read = g_ptr_array_new(), sought = g_ptr_array_new();
  EACH (const Entry *, entry, compilation->trace->entries)
    list_add(read, entry->path);
  EACH (Str, flag,
        list_concat(
            list_concat(compilation->job->flags, variant_macro_flags(compilation->job->variant)),
            unit->after))
    if (str_starts_with_any(flag, "-include -imacros"))
      list_add(sought, str(flag + strlen("-include")));
    else if (*flag != '-' || g_str_has_prefix(flag, "-D"))
      graph_add_sought_in(flag, strlen(flag), sought);

  /* Under a macro, it may read what its other branches name. */
  return compilation->trace->failure || seeks_a_moved_file(changes, sought, NULL, search_path) ||
         reaches_change(changes, read, search_path);
}

/* A compilation database is made from files that it does not name. */
static bool may_shape_the_build(const Project *project, Str path) {
  Str cache = project->settings->cache_dir;
  return !(cache && path_below(path, cache)) && !files_is_source(path) && !files_is_header(path) &&
         !project_checks(project, path) &&
         !str_in(path_extension(path), "md rst adoc png jpg svg pdf html");
}

/* A change to one of these can alter any parse. */
static bool changes_everything(const Changes *changes) {
  const Project *project = changes->project;
  const Settings *settings = project->settings;
  EACH (Str, path, map_keys(changes->paths))
    if (path == settings->config_file || str_in(path_name(path), ".hdrcheck.yaml") ||
        path == settings->baseline || list_has(project->flag_files, path) ||
        (settings->compile_commands && may_shape_the_build(project, path)))
      return true;
  EACH (Str, path, settings->flag_files)
    if (may_have_changed(changes, path))
      return true;
  const List *search_path = toolchain_search_path(project->toolchain, NULL);
  List *vendors = list_new();
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_VENDOR)
      list_add(vendors, unit->path);
  return reaches_change(changes, vendors, search_path);
}

/* With the outside files that the changed ones can include, which no parse may enter any longer. */
static MacroIndex *index_outside(const Evidence *evidence, const List *changed) {
  const Project *project = evidence->project;
  const List *reached =
      graph_reach(changed, toolchain_search_path(project->toolchain, NULL), NULL, NULL);
  MacroIndex *outside = macros_new();
  EACH (Str, path, list_concat(map_keys(evidence->outside->files), reached))
    if (!project_ships(project, path))
      macros_add_file(outside, path);
  return outside;
}

/* The files of the project that git lists as changed, the deleted ones among them. */
static List *find_changed_code(const Changes *changes) {
  const Project *project = changes->project;
  List *paths = list_new();
  EACH (Str, path, map_keys(changes->paths))
    if (path_below(path, changes->top) &&
        (map_has(project->macros->files, path) || (files_is_code(path) && !path_real(path))))
      list_add(paths, path);
  return paths;
}

/* Decides once more, while the changed files have the text that they had at the merge base. */
static Decisions decide_at_base(const Changes *changes, const Evidence *evidence,
                                const List *changed) {
  const Project *project = changes->project;
  Map *files = map_new();
  EACH (Str, path, map_keys(project->files))
    map_set(files, path, map_get(project->files, path));
  List *current = list_new();
  EACH (Str, path, changed) {
    Str object = str_f("%s:%s", changes->base, path_below(path, changes->top));
    const char *old =
        keep(git(changes->top, list_of("cat-file", "blob", object, NULL), NULL), g_free);
    if (!old)
      g_hash_table_remove(files, path);
    else if (!path_real(path) && path_below_any(path, project->checked_paths) &&
             !project_excludes(project, path))
      map_set(files, path, path);
    list_add(current, text_get(path));
    text_provide(text_scan(path, old ? old : ""));
  }
  Decisions decisions = decisions_make(project, files, index_outside(evidence, changed));
  EACH (Text *, text, current)
    text_provide(text);
  return decisions;
}

/* The keys whose values differ. */
static Map *find_differences(const Map *a, const Map *b) {
  Map *keys = map_new();
  EACH (Str, key, list_concat(map_keys(a), map_keys(b)))
    if (map_get(a, key) != map_get(b, key))
      map_add(keys, key);
  return keys;
}

/* Notes what the project's decisions differ in. Returns whether that can alter any parse. */
static bool compare_decisions(Changes *changes, const Evidence *evidence) {
  const Project *project = changes->project;
  const List *changed = find_changed_code(changes);
  if (!changed->len)
    return false;
  Decisions then = decide_at_base(changes, evidence, changed),
            now = decisions_make(project, project->files, index_outside(evidence, changed));
  changes->features = find_differences(then.by_feature, now.by_feature);
  changes->definitions = find_differences(then.defined, now.defined);
  changes->included = map_new();
  EACH (Str, path, map_keys(find_differences(then.by_file, now.by_file)))
    EACH (Str, reached,
          project_reach(project, path, toolchain_search_path(project->toolchain, NULL)))
      map_add(changes->included, reached);
  return then.for_all != now.for_all;
}

/* Git gives no lines for a file that it does not know. */
static void note_changed_files(Changes *changes) {
  EACH (Str, path, map_keys(changes->project->macros->files)) {
    if (!may_have_changed(changes, path))
      continue;
    map_add(changes->paths, path);
    if (map_has(changes->vouched, path) && !map_has(changes->names, str(path_name(path))))
      continue;
    EACH (Str, word, map_keys(text_words(text_get(path))))
      map_add(changes->words, word);
    EACH (const Directive *, include, text_get(path)->directives)
      if (include->kind == DIRECTIVE_INCLUDE && include->name)
        map_add(changes->words, str(path_name(include->name)));
  }
}

/* Any one of its includers can decide whether a header must compile alone. One without a guard may
   be a stretch of its includer, and is judged with the files that are included around it. */
static bool may_have_lost_its_role(const Changes *changes, const Evidence *evidence,
                                   const Unit *unit) {
  if (map_has(changes->words, str(path_name(unit->path))))
    return true;
  if (text_is_guarded(text_get(unit->path)))
    return false;
  EACH (const Inclusion *, each, map_get(evidence->inclusions, unit->path))
    if (reaches_change(changes, list_of(each->text->path, NULL), unit->search_path))
      return true;
  return false;
}

static bool is_in_scope(const Changes *changes, const Evidence *evidence, const Unit *unit) {
  const Subject *subject = subject_of(evidence, unit);
  if (unit->kind == UNIT_VENDOR || map_has(changes->included, unit->path))
    return true;
  EACH (const Compilation *, each, subject->compilations) {
    bool fails_alone = !each->clean || subject->added->len;
    if (affects(changes, each) || (fails_alone && may_have_lost_its_role(changes, evidence, unit)))
      return true;
  }
  return !list_length(subject->compilations) &&
         reaches_change(changes, list_of(unit->path, NULL), unit->search_path);
}

void changes_apply(Changes *changes, Evidence *evidence) {
  if (compare_decisions(changes, evidence) || changes_everything(changes))
    return;
  note_changed_files(changes);
  EACH (const Unit *, unit, evidence->project->units)
    subject_edit(evidence, unit)->out_of_scope = !is_in_scope(changes, evidence, unit);
  evidence->touched_words = changes->words;
  evidence->touched_files = changes->paths;
}

void changes_waive(Evidence *evidence) {
  if (!evidence->touched_files)
    return;
  EACH (Obligation *, each, evidence->ledger->obligations) {
    const Unit *unit = project_unit(evidence->project, each->file);
    bool is_undone = each->outcome.state == STATE_BLOCKED || each->outcome.state == STATE_OPEN;
    /* The pairs on record each have a header that is in scope. */
    bool is_pair = each->check == CHECK_PAIRS && each->configuration &&
                   alone_default(evidence, unit) && alone_default(evidence, unit)->clean;
    if (is_undone && unit && subject_of(evidence, unit)->out_of_scope && !is_pair)
      each->outcome = WAIVED(WAIVER_UNCHANGED, str("no change can affect it"));
  }
}
