#include "checker/schedule/alone/languages.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/language.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/alone/includers.h"
#include "checker/schedule/alone/newer_standards.h"

typedef struct {
  const Unit *unit;
  const Variant *platform;
  Language choices[LANGUAGE_COUNT];
  Compilation *best, *pending;
  Str obstacle;
  bool obstacle_is_first, is_cuda, failed_as_c, has_clean_attempt, done;
} Search;

/* C++ forgives a C header that forgets a struct tag, or the header that gives C one of its words.
 */
static bool is_forgiven_by_cxx(const Error *error) {
  Place at = error->diag->at;
  if (at.file)
    EACH (Str, word, text_line_words(text_get(at.file), at.line))
      if (str_in(word, "static_assert alignas alignof thread_local"))
        return true;
  return error->diag->kind == FAULT_MISSING_NAME || error->diag->detail == DETAIL_MISSING_TAG ||
         error->diag->detail == DETAIL_UNTYPED;
}

/* Whether its errors are those of a header that is written in C, and not of one that is C++. */
static bool is_broken_c(const Project *project, const Compilation *compilation) {
  const Error *first = list_first(compilation->errors);
  if (compilation->configuration->language != LANGUAGE_C || !first ||
      first->diag->kind == FAULT_MISSING_INCLUDE)
    return false;
  if (compilation->unit->includers & 1U << LANGUAGE_C)
    return true;
  EACH (const Entry *, entry, compilation->trace->entries)
    if (project_ships(project, entry->path) && signs_in(entry->path) & SIGN_CXX)
      return false;
  CUsers users = language_c_users(project, compilation->unit);
  bool forgiven = true;
  EACH (const Error *, error, compilation->errors)
    forgiven &= is_forgiven_by_cxx(error);
  return users == C_USERS_CERTAIN || (users == C_USERS_LIKELY && forgiven);
}

/* An early stop leaves few errors, but says more against a language than many later ones. */
static guint badness(const Compilation *compilation) {
  enum { STOP = 10000 };
  guint count = 0;
  EACH (const Error *, error, compilation->errors)
    count +=
        error->diag->kind == FAULT_MISSING_INCLUDE || error->diag->kind == FAULT_ERROR_DIRECTIVE
            ? STOP
            : 1;
  return count;
}

/* A source for the host includes it, or all that fails is in branches for the host's compiler. */
static bool fails_for_the_host(const Compilation *plain, const Compilation *gpu) {
  bool is_in_own_branches = plain->configuration->language < LANGUAGE_CUDA;
  if (is_in_own_branches && plain->unit->includers & 1U << plain->configuration->language)
    return true;
  EACH (const Error *, error, plain->errors)
    is_in_own_branches &=
        error->diag->kind != FAULT_ERROR_DIRECTIVE && error->diag->kind != FAULT_MISSING_INCLUDE &&
        error->diag->at.file == plain->unit->path && !compilation_reads(gpu, error->diag->at);
  return is_in_own_branches;
}

static void judge(const Project *project, Search *search, Language next) {
  Compilation *tried = g_steal_pointer(&search->pending), *best = search->best;
  Language language = tried->configuration->language;
  /* Its branches may lead to HIP after all. */
  if (language == LANGUAGE_CUDA && next == LANGUAGE_HIP &&
      language_takes_hip(project, tried->unit, tried->trace))
    return;
  search->is_cuda |= language == LANGUAGE_CUDA;
  /* C is lax about much, so with errors in both it is not the likelier for having fewer. */
  bool better = !best || tried->facts->failure || language == flags_includer(tried->unit->flags) ||
                (badness(tried) < badness(best) && (tried->clean || language != LANGUAGE_C));
  if (better && (!best || !(language >= LANGUAGE_CUDA ? fails_for_the_host(best, tried)
                                                      : is_broken_c(project, best))))
    search->best = tried;
  search->failed_as_c |= language == LANGUAGE_C && !best && !tried->clean;
  const Error *first = list_first(tried->errors);
  /* Only C has fewer headers than the other languages. */
  bool lacks_file = first && first->diag->kind == FAULT_MISSING_INCLUDE &&
                    language == LANGUAGE_CXX && signs_in(tried->unit->path) & SIGN_CXX;
  search->has_clean_attempt |= tried->clean;
  search->done =
      tried->clean || tried->facts->failure || lacks_file || includers_are_demanded(project, tried);
}

static Compilation *next_choice(const Project *project, Search *search, guint choice) {
  Language language = search->choices[choice];
  search->done |= !language;
  if (language == LANGUAGE_HIP && search->is_cuda)
    return NULL;
  Str obstacle = search->done ? NULL
                              : toolchain_obstacle(project->toolchain, language, search->unit,
                                                   search->platform);
  if (obstacle && !search->obstacle) {
    search->obstacle = obstacle;
    search->obstacle_is_first = choice == 0;
  }
  return search->done || obstacle ? NULL : alone_new(search->unit, language, NULL);
}

/* Names that start with two underscores are the compiler's to declare. */
static bool misses_gpu_keywords(const Compilation *compilation) {
  const Error *first = list_first(compilation->errors);
  if (!first || first->diag->kind == FAULT_ERROR_DIRECTIVE)
    return first;
  return first->name && (g_str_has_prefix(first->name, "__") || signs_is_gpu_word(first->name) ||
                         signs_of_header(first->name) & ~SIGN_SYCL);
}

/* What this machine lacks, if that is why the unit does not compile. */
static Str obstacle_to(const Project *project, const Search *search) {
  const Compilation *best = search->best;
  if (!best || (!best->clean && search->obstacle &&
                (search->obstacle_is_first || misses_gpu_keywords(best))))
    return search->obstacle;
  /* With no CUDA to try, it got as far as HIP without being that. */
  if (search->obstacle && best->configuration->language == LANGUAGE_HIP &&
      !language_takes_hip(project, best->unit, best->trace))
    return search->obstacle;
  const Error *first = list_first(best->errors);
  return first && first->diag->kind == FAULT_MISSING_INCLUDE
             ? toolchain_lacks(project->toolchain, best->unit, first->diag)
             : NULL;
}

static void conclude(Evidence *evidence, const Search *search) {
  const Compilation *best = search->best;
  Str path = search->unit->path;
  Str obstacle = obstacle_to(evidence->project, search);
  if (obstacle) {
    ledger_close(evidence->ledger, CHECK_ALONE, path, NULL, BLOCKED(obstacle, NULL));
    return;
  }
  subject_edit(evidence, search->unit)->language = best->configuration->language;
  evidence_add_compilation(evidence, best);
  if (search->failed_as_c && best->clean && best->configuration->language != LANGUAGE_C)
    ledger_note(evidence->ledger,
                (Obligation){.check = CHECK_PAIRS,
                             .file = path,
                             .configuration = configuration_get(LANGUAGE_C, NULL),
                             .outcome = WAIVED(
                                 WAIVER_ROLE,
                                 str("read as C++ only, since nothing shows that C must work"))});
}

/* A header that C++ takes may have drifted from C by mistake. One that no language takes may be
 * C23. */
static void adopt_newer_c(Evidence *evidence, Compiler *compiler, const List *searches) {
  List *failing = list_new();
  EACH (const Search *, search, searches)
    if (search->best && search->best->configuration->language == LANGUAGE_C &&
        !search->has_clean_attempt)
      list_add(failing, search->best);
  newer_standards_adopt(evidence, compiler, failing);
}

void languages_choose(Evidence *evidence, Compiler *compiler, const List *units) {
  const Project *project = evidence->project;
  List *searches = list_new();
  EACH (const Unit *, unit, units) {
    Search search = {.unit = unit, .platform = subject_of(evidence, unit)->platform};
    if (unit->kind == UNIT_VENDOR || unit_is_internal(unit) ||
        (unit->kind == UNIT_SOURCE && !(evidence->needs & NEED_SOURCES)))
      continue;
    language_choices(project, unit, search.choices);
    list_add(searches, COPY(search));
  }
  for (guint choice = 0; choice + 1 < LANGUAGE_COUNT; choice++) {
    List *attempts = list_new(), *in_cxx = list_new();
    EACH (Search *, search, searches) {
      if (!(search->pending = next_choice(project, search, choice)))
        continue;
      list_add(attempts, search->pending);
      if (search->choices[choice] != LANGUAGE_C &&
          (!search->failed_as_c || signs_in_any(search->unit->own_files) & SIGN_CXX))
        list_add(in_cxx, search->pending);
    }
    alone_compile(compiler, attempts);
    newer_standards_adopt(evidence, compiler, in_cxx);
    EACH (Search *, search, searches)
      if (search->pending)
        judge(project, search, search->choices[choice + 1]);
  }
  adopt_newer_c(evidence, compiler, searches);
  EACH (const Search *, search, searches)
    conclude(evidence, search);
}
