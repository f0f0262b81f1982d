#include "checker/schedule/variants/variants.h"

#include "checker/diagnose/errors.h"
#include "checker/diagnose/providers.h"
#include "checker/ledger/faults.h"
#include "checker/project/build/flags.h"
#include "checker/project/roles/language.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/alone/twice.h"
#include "checker/schedule/budgets.h"
#include "checker/schedule/variants/platforms.h"
#include "checker/schedule/variants/screens.h"
#include "checker/schedule/variants/settings.h"

/* Their precompiled headers are on disk until all have run. */
enum { AT_ONCE = 150 };

typedef struct {
  Evidence *evidence;
  Compiler *compiler;
  List *defaults; /* compilations, the lightest first */
  List *pending, *done;
  Map *asked; /* by unit, then by configuration */

  Map *partly_varied; /* features that not every header gets alone */
  Map *known;         /* by file: the settings that decide its branches */
  guint64 spent;      /* on single discovered macros */
} Variation;

/* NULL if the unit cannot have the defines. */
static const Configuration *configuration_for(const Evidence *evidence, const Compilation *usual,
                                              const List *defines) {
  const Project *project = evidence->project;
  const Unit *unit = usual->unit;
  const List *own = defines_without(project_complete(project, defines), unit->required);
  if (!own->len || !project_complete(project, unit_defines(unit, own)) ||
      !platform_suits(evidence, usual, own))
    return NULL;
  /* In a source, the build's own -D is a decision, not a switch to try. */
  const List *built = unit->flags ? flags_defined(unit->flags) : NULL;
  EACH (Str, define, own)
    if (list_has(built, define_name(define)) ? unit->kind == UNIT_SOURCE
                                             : define_unsets(define) && list_has(defines, define))
      return NULL;
  return configuration_get(usual->configuration->language, own);
}

/* Returns whether that is a new compilation. */
static bool ask(Variation *variation, const Compilation *usual, const List *defines) {
  const Configuration *configuration = configuration_for(variation->evidence, usual, defines);
  if (!configuration || !map_add(map_map(variation->asked, usual->unit), configuration))
    return false;
  Outcome obstacle = platform_obstacle(variation->evidence, usual, configuration->defines);
  if (obstacle.state) {
    ledger_note(variation->evidence->ledger,
                (Obligation){CHECK_ALONE, usual->unit->path, configuration, true, obstacle});
    return false;
  }
  alone_list(variation->evidence, usual->unit, configuration);
  list_add(variation->pending,
           alone_new(usual->unit, configuration->language, configuration->defines));
  return true;
}

static void waive(Variation *variation, const Compilation *usual, const List *defines,
                  Budget budget) {
  const Configuration *configuration = configuration_for(variation->evidence, usual, defines);
  Outcome outcome = subject_of(variation->evidence, usual->unit)->out_of_scope
                        ? WAIVED(WAIVER_UNCHANGED, str("no change can affect it"))
                        : budget_outcome(budget, false);
  if (configuration && !map_has(map_get(variation->asked, usual->unit), configuration))
    ledger_list(variation->evidence->ledger, CHECK_ALONE, usual->unit->path, configuration, false)
        ->outcome = outcome;
}

/* The errors that the unit does not have by default. After one that it has, only those on lines
   that the macros bring in are sure not to follow from it. */
static const List *new_errors(const Compilation *compilation, const Compilation *usual) {
  List *fresh = list_new();
  bool derailed = false;
  EACH (const Error *, error, compilation->errors) {
    FaultKind kind = error->diag->kind;
    bool known = errors_have(usual->errors, error);
    derailed |= known && kind != FAULT_REDEFINITION &&
                (kind != FAULT_MISSING_NAME || usual->errors->len > 1);
    if (!known && (!derailed || !compilation_reads(usual, error->diag->at) ||
                   (kind == FAULT_REDEFINITION && error->other.file != error->diag->at.file)))
      list_add(fresh, error);
  }
  return fresh;
}

static void close_all(Evidence *evidence, const Compilation *compilation, Outcome outcome) {
  for (Check check = CHECK_ALONE; check <= CHECK_TWICE; check++)
    ledger_close(evidence->ledger, check, compilation->unit->path, compilation->configuration,
                 outcome);
}

static void keep_variant(Evidence *evidence, Compilation *compilation) {
  evidence_add_compilation(evidence, compilation);
  if (compilation->unit->kind != UNIT_HEADER)
    return;
  if ((compilation->excuse = platform_excuse(evidence, compilation)).state) {
    close_all(evidence, compilation, compilation->excuse);
    return;
  }
  const Compilation *usual =
      alone_find(evidence, compilation->unit, compilation->configuration->language, NULL);
  if (!compilation->same_as) {
    Fault *first = list_first(alone_record(evidence, compilation, new_errors(compilation, usual)));
    compilation->blocker = first ? first : compilation->clean ? NULL : usual->blocker;
    if (compilation->clean ||
        !project_guesses(evidence->project, compilation->configuration->defines))
      alone_record(evidence, compilation, compilation->clashes);
  }
  alone_close(evidence, compilation);
}

/* Returns whether the macros turn CUDA code into its port to HIP. */
static bool waive_other_port(Evidence *evidence, const Compilation *compilation) {
  const Unit *unit = compilation->unit;
  Language language = compilation->configuration->language;
  if (language_host_pass(language) != LANGUAGE_CUDA ||
      !language_takes_hip(evidence->project, unit, compilation->trace) ||
      language_takes_hip(evidence->project, unit,
                         alone_find(evidence, unit, language, NULL)->trace))
    return false;
  Str reason = str_f("HIP%s, which takes a run with that build's flags",
                     defines_describe(compilation->configuration->defines));
  close_all(evidence, compilation, WAIVED(WAIVER_ROLE, reason));
  return true;
}

/* Returns how many ran. */
static guint run(Variation *variation) {
  List *compilations = variation->pending;
  variation->pending = list_new();
  alone_compile(variation->compiler, compilations);
  EACH (Compilation *, compilation, compilations)
    if (!waive_other_port(variation->evidence, compilation)) {
      keep_variant(variation->evidence, compilation);
      list_add_all(variation->done, compilation->excuse.state ? NULL : list_of(compilation, NULL));
    }
  return compilations->len;
}

static void run_if_many(Variation *variation) {
  if (variation->pending->len >= AT_ONCE)
    run(variation);
}

static List *reaching_focus(const Evidence *evidence, const Compilation *compilation) {
  List *features = list_new();
  EACH (Reading *, reading, readings_of(compilation->trace))
    EACH (const Feature *, feature, reach_reading(evidence->reach, reading))
      if (list_has(compilation->focus, reading->text->path))
        list_add_once(features, feature);
  return features;
}

/* A source has no kernels to gain from a macro that only outside headers test. */
static const List *reaching(const Evidence *evidence, const Compilation *compilation) {
  if (compilation->unit->kind != UNIT_SOURCE)
    return reach_trace(evidence->reach, compilation->trace);
  return compilation->configuration->language >= LANGUAGE_SYCL
             ? reaching_focus(evidence, compilation)
             : NULL;
}

/* Whether the feature comes within reach only with all of the compilation's macros. */
static bool is_newly_reached(const Evidence *evidence, const Compilation *compilation,
                             const Feature *feature) {
  const Configuration *configuration = compilation->configuration;
  EACH (Str, define, configuration->defines) {
    const List *fewer = defines_without(configuration->defines, list_of(define, NULL));
    if (list_has(reaching(evidence, alone_nearest(evidence, compilation->unit,
                                                  configuration->language, fewer)),
                 feature))
      return false;
  }
  return true;
}

/* The declared features behind each macro. */
static Map *find_declared(const Evidence *evidence) {
  Map *by_macro = map_new();
  EACH (const Feature *, feature, evidence->features)
    EACH (Str, name,
          feature->declared && feature->defines->len
              ? macros_derived(evidence->project->macros, feature->name)
              : NULL)
      list_add(map_list(by_macro, name), feature);
  return by_macro;
}

/* Where the features are too many for every combination: those that open a branch together. */
static void vary_by_branch(Variation *variation, const Map *by_macro, const Compilation *usual,
                           const Compilation *compilation) {
  const Evidence *evidence = variation->evidence;
  EACH (const Feature *, feature, reaching(evidence, compilation))
    EACH (Str, define,
          feature->declared && is_newly_reached(evidence, compilation, feature) ? feature->defines
                                                                                : NULL)
      ask(variation, usual,
          list_concat(compilation->configuration->defines, list_of(define, NULL)));
  EACH (Str, path, compilation == usual ? usual->unit->own_files : NULL) {
    if (!map_has(variation->known, path))
      map_set(variation->known, path, settings_deciding(evidence->project, by_macro, path));
    EACH (const List *, defines, map_get(variation->known, path))
      ask(variation, usual, defines);
  }
}

static void vary_declared(Variation *variation, const Map *by_macro, const Compilation *usual) {
  Evidence *evidence = variation->evidence;
  List *compilations = list_new(), *declared = list_new();
  g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
  EACH (const Compilation *, each, subject_of(evidence, usual->unit)->compilations)
    if (each->configuration->language == usual->configuration->language && !each->same_as)
      list_add(compilations, each);
  EACH (const Compilation *, each, compilations)
    EACH (const Feature *, feature, reaching(evidence, each))
      if (feature->declared &&
          (!str_in(feature->name, ARCHITECTURE_SWITCH) ||
           language_is_device(usual->configuration->language)) &&
          map_add(reached, feature))
        list_add(declared, feature);
  const List *settings = settings_combine(evidence->project, declared);
  if (!settings)
    ledger_close(evidence->ledger, CHECK_SETTINGS, usual->unit->path, NULL,
                 budget_outcome(BUDGET_DECLARED_SETTINGS, true));
  EACH (const List *, defines, settings)
    ask(variation, usual, defines);
  EACH (const Compilation *, each, settings && !settings_are_few(declared) ? compilations : NULL)
    vary_by_branch(variation, by_macro, usual, each);
}

static guint64 cost_of(const Variation *variation, const Compilation *usual) {
  return budget_cost_of(variation->evidence->project, usual);
}

typedef struct {
  const Feature *feature;
  List *reached; /* default compilations */
  guint64 cost;
} Discovered;

static int compare_cost(const void *a, const void *b) {
  return COMPARE(((const Discovered *)a)->cost, ((const Discovered *)b)->cost);
}

/* The cheapest first. */
static List *find_discovered(const Variation *variation) {
  List *all = list_new();
  Map *by_feature = map_new();
  EACH (const Feature *, feature, variation->evidence->features) {
    Discovered each = {feature, list_new(), 0};
    if (!feature->declared && !str_in(feature->name, STANDARD_SWITCH " " WITHOUT_SWITCH)) {
      list_add(all, COPY(each));
      map_set(by_feature, feature, list_last(all));
    }
  }
  EACH (const Compilation *, usual, all->len ? variation->defaults : NULL)
    EACH (const Feature *, feature, reaching(variation->evidence, usual)) {
      Discovered *each = map_get(by_feature, feature);
      if (each) {
        list_add(each->reached, usual);
        each->cost += cost_of(variation, usual) *
                      MIN(feature->defines->len, budget_amount(variation->evidence, BUDGET_VALUES));
      }
    }
  return list_sort(all, compare_cost);
}

/* The files that test the macro, or a macro whose definition depends on it. */
static Map *find_testers(const MacroIndex *macros, const Feature *feature) {
  Map *files = map_new();
  EACH (Str, name, feature->macros ? feature->macros : list_of(feature->name, NULL))
    EACH (Str, derived, macros_derived(macros, name))
      EACH (const MacroSite *, site, macros_get(macros, derived)->tests)
        map_add(files, site->text->path);
  return files;
}

static bool mentions(Text *text, const Feature *feature) {
  EACH (Str, name, feature->macros)
    if (text_mentions(text, name))
      return true;
  return text_mentions(text, feature->name);
}

static void vary_singly(Variation *variation, const Discovered *discovered, bool fully) {
  const Evidence *evidence = variation->evidence;
  const Feature *feature = discovered->feature;
  const Map *testers =
      fully && !evidence->touched_files ? NULL : find_testers(evidence->project->macros, feature);
  Map *served = map_new();
  EACH (const Compilation *, usual, discovered->reached) {
    bool wanted = fully && !subject_of(evidence, usual->unit)->out_of_scope;
    /* Where several have such a file as a part, the lightest that reads it so stands for all. */
    EACH (const Reading *, reading, wanted ? NULL : readings_of(usual->trace))
      if ((map_has(testers, reading->text->path) || mentions(reading->text, feature)) &&
          list_has(usual->focus, reading->text->path))
        wanted |= map_add(map_map(served, usual->configuration), reading) ||
                  usual->unit->kind == UNIT_SOURCE || reading->text->path == usual->unit->path;
    if (!wanted)
      map_add(variation->partly_varied, feature->name);
    EACH (Str, define, feature->defines)
      if (!wanted || (!feature->macros && define_index >= budget_amount(evidence, BUDGET_VALUES)))
        waive(variation, usual, list_of(define, NULL), wanted ? BUDGET_VALUES : BUDGET_VARIED_TEXT);
      else if (variation->spent > budget_amount(evidence, BUDGET_TESTED_TEXT))
        waive(variation, usual, list_of(define, NULL), BUDGET_TESTED_TEXT);
      else if (ask(variation, usual, list_of(define, NULL)))
        variation->spent += cost_of(variation, usual);
  }
}

static bool is_partly_varied(const Variation *variation, const Compilation *compilation) {
  EACH (Str, define, compilation->configuration->defines)
    if (map_has(variation->partly_varied, define_name(define)))
      return true;
  return false;
}

static bool loses_an_include(const Evidence *evidence, const Compilation *compilation) {
  g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
  EACH (const Entry *, entry, compilation->trace->entries)
    map_add(kept, entry->path);
  EACH (const Entry *, entry,
        alone_find(evidence, compilation->unit, compilation->configuration->language, NULL)
            ->trace->entries)
    if (!map_has(kept, entry->path))
      return true;
  return false;
}

static int compare_usual_cost(const void *left, const void *right, void *variation) {
  return COMPARE(cost_of(variation, *(const Compilation *const *)left),
                 cost_of(variation, *(const Compilation *const *)right));
}

static void vary_includers(Variation *variation, const Configuration *configuration,
                           const Map *losers, guint64 allowance) {
  guint64 spent = 0;
  EACH (const Compilation *, usual, variation->defaults) {
    bool includes_one = false;
    EACH (const Entry *, entry,
          usual->configuration->language == configuration->language ? usual->trace->entries : NULL)
      includes_one = includes_one || map_has(losers, entry->path);
    if (includes_one &&
        (spent >= allowance || subject_of(variation->evidence, usual->unit)->out_of_scope))
      waive(variation, usual, configuration->defines, BUDGET_LOST_INCLUDES);
    else if (includes_one && ask(variation, usual, configuration->defines))
      spent += cost_of(variation, usual);
  }
}

/* What a macro stops a header from including may be what another relied on. Whole-set parses
   would not show that, so those that include the header get parses of their own. The lightest
   come first: they have the fewest other ways to what was lost. */
static void follow_lost_includes(Variation *variation, const List *compilations) {
  Map *losers = map_new();
  List *configurations = list_new();
  EACH (const Compilation *, each, compilations)
    if (each->clean && is_partly_varied(variation, each) &&
        loses_an_include(variation->evidence, each)) {
      list_add_once(configurations, each->configuration);
      map_add(map_map(losers, each->configuration), each->unit->path);
    }

  EACH (const Configuration *, configuration, configurations) {
    vary_includers(variation, configuration, map_get(losers, configuration),
                   budget_amount(variation->evidence, BUDGET_LOST_INCLUDES) / configurations->len);
    run_if_many(variation);
  }
}

/* Whether the compilation reads a test of the feature that the file's own header does not. */
static bool reads_a_new_test(const Evidence *evidence, const Compilation *compilation,
                             const Feature *feature) {
  EACH (const MacroSite *, site, macros_get(evidence->project->macros, feature->name)->tests) {
    const Unit *unit = project_unit(evidence->project, site->text->path);
    const Compilation *usual =
        unit ? alone_find(evidence, unit, compilation->configuration->language, NULL) : NULL;
    Place at = macro_site_place(site);
    if (list_has(compilation->focus, at.file) && compilation_reads(compilation, at) &&
        !(usual && compilation_reads(usual, at)))
      return true;
  }
  return feature->macros;
}

/* One macro may switch on the lines that test another. */
static void follow_new_reach(Variation *variation, const Compilation *compilation) {
  const Evidence *evidence = variation->evidence;
  const Configuration *configuration = compilation->configuration;
  const Compilation *usual = alone_find(evidence, compilation->unit, configuration->language, NULL);
  if (!compilation->clean || configuration->defines->len > 1 ||
      compilation->unit->kind != UNIT_HEADER)
    return;
  const List *own = reaching_focus(evidence, compilation);
  EACH (const Feature *, feature, reaching(evidence, compilation))
    EACH (Str, define, list_has(reaching(evidence, usual), feature) ? NULL : feature->defines) {
      List *both = list_concat(configuration->defines, list_of(define, NULL));
      if (define_index >= budget_amount(variation->evidence, BUDGET_VALUES))
        waive(variation, usual, both, BUDGET_VALUES);
      else if ((list_has(own, feature) && reads_a_new_test(evidence, compilation, feature)) ||
               !(is_partly_varied(variation, compilation) ||
                 map_has(variation->partly_varied, feature->name)))
        ask(variation, usual, both);
      else
        waive(variation, usual, both, BUDGET_VARIED_TEXT);
    }
}

static void vary_in_pairs(Variation *variation, const Compilation *usual, guint64 *spent) {
  const Evidence *evidence = variation->evidence;
  EACH (Str, path, list_length(reaching(evidence, usual)) ? usual->focus : NULL) {
    EACH (const List *, defines,
          settings_deciding_in_pairs(evidence->project, evidence->features, path)) {
      /* What stops under one of them stops under both. */
      const Compilation *nearest =
          alone_nearest(evidence, usual->unit, usual->configuration->language, defines);
      if ((usual->clean && !nearest->clean) ||
          !reach_touches(evidence->reach, usual->trace, defines))
        continue;
      if (*spent >= budget_amount(evidence, BUDGET_BRANCH_PAIRS))
        waive(variation, usual, defines, BUDGET_BRANCH_PAIRS);
      else if (ask(variation, usual, defines))
        *spent += cost_of(variation, usual);
    }
  }
}

void variants_check(Evidence *evidence, Compiler *compiler) {
  Variation variation = {evidence,  compiler,  list_new(), list_new(), list_new(),
                         map_new(), map_new(), map_new(),  0};
  EACH (const Compilation *, compilation, evidence->compilations)
    if (compilation->blocker && compilation->blocker == evidence->main_blocker)
      ledger_close(
          evidence->ledger, CHECK_SETTINGS, compilation->unit->path, NULL,
          BLOCKED(fault_describe(evidence->project, "it does not compile", compilation->blocker),
                  compilation->blocker));
    else if (!compilation->facts->failure)
      list_add(variation.defaults, compilation);
  g_ptr_array_sort_with_data(variation.defaults, compare_usual_cost, &variation);
  const Map *by_macro = find_declared(evidence);
  do
    EACH (const Compilation *, usual, evidence->project->features->len ? variation.defaults : NULL)
      vary_declared(&variation, by_macro, usual);
  while (run(&variation));

  guint64 spent = 0;
  EACH (const Discovered *, discovered, find_discovered(&variation)) {
    vary_singly(&variation, discovered,
                (spent += discovered->cost) <= budget_amount(evidence, BUDGET_VARIED_TEXT));
    run_if_many(&variation);
  }
  run(&variation);
  List *singly = list_copy(variation.done);
  follow_lost_includes(&variation, singly);
  EACH (const Compilation *, compilation, singly)
    follow_new_reach(&variation, compilation);
  spent = 0;
  EACH (const Compilation *, usual, variation.defaults) {
    vary_in_pairs(&variation, usual, &spent);
    run_if_many(&variation);
  }
  EACH (const Suspect *, suspect, screens_run(evidence, compiler, variation.defaults))
    ask(&variation, suspect->usual, suspect->defines);
  run(&variation);
  providers_find(compiler, evidence->faults);
  twice_check(evidence, compiler, variation.done);
  EACH (const Compilation *, compilation, evidence->compilations)
    ledger_close(evidence->ledger, CHECK_SETTINGS, compilation->unit->path, NULL,
                 compilation->facts->failure && !compilation->configuration->defines->len
                     ? BLOCKED(compilation->facts->failure, NULL)
                     : PASSED);
}
